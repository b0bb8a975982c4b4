package wire_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
)

func repeat(n int, item func(i int) any) (l list) {
	for i := range n {
		l = append(l, item(i))
	}
	return l
}

// doublings returns a circle, and then n compounds that each hold the shape before twice.
func doublings(n int) list {
	return append(list{circles[0]}, repeat(n, func(i int) any {
		return record{byte(8), list{record{i, 0.0, 0.0, 0.0}, record{i, 0.0, 0.0, 0.0}}}
	})...)
}

func grid(cols, rows int, runs ...any) record {
	return record{byte(9), 1.0, 1.0, cols, rows, list(runs)}
}

// onPlane returns a state with an object for each of the last few of some shapes.
func onPlane(shapes list, used int) []byte {
	objects := repeat(used, func(i int) any { return record{i + 1, 0, byte(0), len(shapes) - 1 - i, 0.0, 0.0, 0.0, 0, 0, 0} })
	return frame(2, encode(0.0, 0.0, used, 0, 0, list{"wall"}, shapes, objects, list{}, list{}))
}

// A few bytes can describe a huge shape. Loading may cost what the world then holds, and little more.
func TestLoadingCostsWhatIsBuilt(t *testing.T) {
	row := list{circles[0], grid(1<<30, 1, record{0, 200_000, 0})}
	for name, c := range map[string]struct {
		data      []byte
		megabytes uint64
	}{
		"a long row":          {onPlane(row, 1), 20},
		"a long column":       {onPlane(list{circles[0], grid(1, 1<<30, record{0, 200_000, 0})}, 1), 20},
		"huge, empty grids":   {onPlane(repeat(1000, func(int) any { return grid(1<<16, 1<<15) }), 1000), 4},
		"an unused row":       {onPlane(row, 0), 1},
		"an unused full grid": {onPlane(list{circles[0], grid(10_000, 10_000, record{0, 100_000_000, 0}), circles[0]}, 1), 1},
		"unused compounds":    {onPlane(append(doublings(17), circles[0]), 1), 1},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		require.NoError(t, collide.NewWorld().LoadState(c.data, makeEntity), name)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, c.megabytes<<20, name)
	}
}
