// Package rounds times contenders in turn, so that a machine whose speed
// drifts is equally unkind to each.
package rounds

import (
	"slices"
	"time"
)

// Medians runs a round for as long as more says so, which must be at least
// once, and returns each contender's median time in nanoseconds. A turn is one
// untimed run, so that none pays for the cache that another left behind, and
// then that many timed ones.
func Medians(more func() bool, runs int, contenders ...func()) []float64 {
	times := make([][]float64, len(contenders))
	for more() {
		for i, run := range contenders {
			run()
			start := time.Now()
			for range runs {
				run()
			}
			// The mean of a turn counts the work that is done only every few runs.
			times[i] = append(times[i], float64(time.Since(start))/float64(runs))
		}
	}
	medians := make([]float64, len(times))
	for i, t := range times {
		medians[i] = Median(t)
	}
	return medians
}

// Median sorts times, which must not be empty, and returns the middle.
func Median(times []float64) float64 {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
