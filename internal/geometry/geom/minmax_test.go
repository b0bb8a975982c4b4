package geom

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMinAndMaxHaveTheBitsOfTheBuiltIns(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 1, -1, 1.5, 5e-324, -5e-324, math.Inf(1), math.Inf(-1)}
	for _, a := range values {
		for _, b := range values {
			require.Equal(t, math.Float64bits(min(a, b)), math.Float64bits(Min(a, b)), "min of %v and %v", a, b)
			require.Equal(t, math.Float64bits(max(a, b)), math.Float64bits(Max(a, b)), "max of %v and %v", a, b)
		}
		require.True(t, math.IsNaN(Min(a, math.NaN())) && math.IsNaN(Max(math.NaN(), a)))
	}
}
