package main

import (
	"fmt"
	"math"
)

// capsuleSlack is the share of extra pairs that Box2D's square-ended stand-in
// for a capsule may find. The table shows how many it did.
const capsuleSlack = 0.05

// check holds every run to the first, step by step.
func (res result) check() error {
	for _, r := range res.runs {
		if r.err != nil {
			return fmt.Errorf("%s in %s: %w", res.Name, r.engine, r.err)
		}
		if err := res.compare(r, res.runs[0]); err != nil {
			return fmt.Errorf("%s: %s and %s disagree: %w", res.Name, r.engine, res.runs[0].engine, err)
		}
	}
	return nil
}

func (res result) compare(r, first *run) error {
	if r.approximate {
		if math.Abs(r.excess(first)) > capsuleSlack {
			return fmt.Errorf("%.1f and %.1f pairs on average", r.meanPairs(), first.meanPairs())
		}
		return nil
	}
	for step, want := range first.tallies {
		got := r.tallies[step]
		if got.Pairs != want.Pairs {
			return fmt.Errorf("%d and %d pairs in step %d", got.Pairs, want.Pairs, step+1)
		}
		// Nearly every ray hits something, so the count alone would say little.
		if res.rays > 0 && math.Abs(got.Sum-want.Sum) > 1e-9*want.Sum {
			return fmt.Errorf("the fractions add up to %v and %v", got.Sum, want.Sum)
		}
	}
	return nil
}

// excess is the share by which r found more pairs than another run.
func (r *run) excess(other *run) float64 { return r.meanPairs()/other.meanPairs() - 1 }
