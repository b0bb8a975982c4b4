package level_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Peers that load one file must get the same bits, whatever their processors.
func TestPinnedShapes(t *testing.T) {
	hash := sha256.New()
	for _, name := range []string{"objects.tmx", "tileobjects.tmx", "isometric.tmx", "hexagonal.tmx", "modern.tmx"} {
		for it := range mustLoad(t, probed, name).Items() {
			_, _ = fmt.Fprintf(hash, "%x %x", it.Pose, it.Shape.Bounds(it.Pose)) // a hash takes all that it is given
		}
	}
	assert.Equal(t, "b07922c55a195e9f", fmt.Sprintf("%.8x", hash.Sum(nil)))
}
