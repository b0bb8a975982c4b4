package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTableHasMediansAndLoneFigures(t *testing.T) {
	var r results
	for _, ns := range [][sides]int{{300, 100}, {200, 100}, {900, 300}} {
		r.read(base, fmt.Sprintf("goos: linux\nBenchmarkStep/beam-clear  10  %d ns/op  0 B/op\nPASS\n", ns[base]))
		r.read(now, fmt.Sprintf("BenchmarkStep/beam-clear-%d  10  %d ns/op  0 B/op\nBenchmarkNew  1  2.5 ms\n", runtime.GOMAXPROCS(0), ns[now]))
	}
	var table strings.Builder
	require.NoError(t, r.print(&table))
	require.Equal(t, `benchmark        unit   base  now  base/now  range
Step/beam-clear  ns/op  300   100  3.00      2.00-3.00
New              ms     -     2.5  -         -
`, table.String())
}

func TestPatternSelectsOneBenchmark(t *testing.T) {
	require.Equal(t, `^BenchmarkScale$/^1\.5x$`, exactly("Scale/1.5x"))
}

func TestOnlyBenchmarksAreBlamed(t *testing.T) {
	require.Equal(t, []string{"bench/grid_test.go", "bench/level_test.go"}, blamed(`# example.com/bench_test
bench/level_test.go:9:2: no required module provides package example.com/collide/level
bench/grid_test.go:20:17: undefined: shapes.NewGrid
bench/grid_test.go:31:9: undefined: shapes.Grid
	bench/helpers_test.go:14:6: other declaration of game
collide/world.go:3:1: syntax error
`))
}
