package level_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
)

var probed = os.DirFS("testdata/probed")

// probes.json has points [x, y, solid] that were read off Tiled's own rendering of
// each map, and variants.json says which maps are exports of another.
func TestProbedMapsAgreeWithTiled(t *testing.T) {
	probes := readJSON[map[string][][3]float64](t, probed, "probes.json")
	for variant, original := range readJSON[map[string]string](t, probed, "variants.json") {
		probes[variant] = probes[original]
	}
	for name, points := range probes {
		for _, merge := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s merged %v", name, merge), func(t *testing.T) {
				w := collide.NewWorld()
				_, err := mustLoad(t, probed, name).AddTo(w, func(it level.Item) level.Choice {
					if it.Cell && it.Drawn || !it.Cell && it.Class == "Wall" {
						return allSolid(merge)(it)
					}
					return level.Choice{}
				})
				require.NoError(t, err)
				require.NotEmpty(t, points)
				for _, p := range points {
					assert.Equal(t, p[2] == 1, solidAt(w, mgl64.Vec2{p[0], p[1]}), "at (%g, %g)", p[0], p[1])
				}
			})
		}
	}
}
