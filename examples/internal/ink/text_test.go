package ink

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGlyphsAreWholePointsOnTheGrid(t *testing.T) {
	for letter, strokes := range glyphs {
		assert.Regexp(t, `^(([0-4][0-7]){2,}( |$))+$`, strokes, "%c", letter)
	}
}
