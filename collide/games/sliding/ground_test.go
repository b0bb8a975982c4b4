package sliding

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
)

func TestPointTouchesAnUpturnedChainOnATorus(t *testing.T) {
	proptest.Check(t, 1, func(t *rapid.T) {
		l := append(slices.Repeat(level{"          "}, rows-1), " #### ####")
		for _, scale := range []float64{0.01, 0.32, 16} {
			for _, x := range []float64{1.25, 3.25, 4.75, 6.5} {
				g := newGame(t, l, "chains", view{scale: scale, angle: math.Pi, torus: true}, bodies["point"])
				g.place(vec{x, 1.4})
				r := g.slide(vec{0.125, -1})
				g.step()
				require.True(t, r.Floor)
				require.Contains(t, g.touched, r.Ground)
			}
		}
	})
}
