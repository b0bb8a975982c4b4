package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type tally struct{ runs []int }

func (t *tally) count(task int) { t.runs[task]++ }

func TestEachTaskRunsOnce(t *testing.T) {
	var w Workers
	for size := range 5 {
		w.Start(size)
		for tasks := range 200 {
			got := &tally{make([]int, tasks)}
			Do(&w, tasks, got, (*tally).count)
			require.Equal(t, slices.Repeat([]int{1}, tasks), got.runs)
		}
		w.Stop()
	}
}

func TestStartingAgainAllocatesNothing(t *testing.T) {
	var w Workers
	got := &tally{make([]int, 8)}
	require.Zero(t, testing.AllocsPerRun(100, func() {
		w.Start(3)
		Do(&w, len(got.runs), got, (*tally).count)
		w.Stop()
	}))
}
