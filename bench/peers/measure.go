package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/carom/carom/bench/internal/rounds"
	"github.com/carom/carom/bench/internal/scene"
)

// warmSteps lets buffers grow, and trees and still bodies settle.
const warmSteps = 10

// A run is one engine's part in a trial.
type run struct {
	engine      string
	approximate bool
	tallies     []scene.Tally // of every step, timed or not
	err         error
	ms          float64 // the median time of a step
}

// A result is a trial with the runs of the engines that took part.
type result struct {
	trial
	runs   []*run
	excuse string // of those that did not
}

// measure plays a scene in the engines, all through the same steps.
func measure(t trial, s *scene.Scene, engines []string, roundCount int, progress io.Writer) (result, error) {
	res := result{trial: t}
	var steps []func()
	for _, engine := range engines {
		if why := excuse(engine, t, s); why != "" {
			res.excuse = why
			continue
		}
		g, err := start(engine, t, s)
		if err != nil {
			return res, err
		}
		if c, ok := g.(interface{ Close() }); ok {
			defer c.Close()
		}
		r := &run{engine: engine, approximate: approximates(engine, s)}
		res.runs, steps = append(res.runs, r), append(steps, r.warm(g, t, s))
	}

	round := 0
	more := func() bool {
		round++
		if round > roundCount {
			return false
		}
		// Box2D's garbage must not be collected on another engine's time. Within
		// a round it runs last, so this is enough.
		runtime.GC()
		_, _ = fmt.Fprint(progress, ".")
		return true
	}
	for i, ns := range rounds.Medians(more, stepsPerTurn(s), steps...) {
		res.runs[i].ms = ns / 1e6
	}
	return res, res.check()
}

// stepsPerTurn gives a small scene enough steps to time, and a large one few enough to wait for.
func stepsPerTurn(s *scene.Scene) int { return min(max(50_000/max(s.Moving(), 1), 2), 30) }

// warm readies g for timing, and returns the function to time.
func (r *run) warm(g game, t trial, s *scene.Scene) func() {
	step := func() {
		tally, err := g.Step()
		r.tallies, r.err = append(r.tallies, tally), cmp.Or(r.err, err)
	}
	for range warmSteps {
		step()
	}
	if t.rays == 0 {
		return step
	}
	rays, c := scene.Rays(s, t.rays), g.(caster)
	r.tallies = nil
	return func() { r.tallies = append(r.tallies, c.Cast(rays)) }
}

// fastest returns the best run among the engines, or nil if none took part.
func (res result) fastest(engines ...string) (best *run) {
	for _, r := range res.runs {
		if slices.Contains(engines, r.engine) && (best == nil || r.ms < best.ms) {
			best = r
		}
	}
	return best
}

// meanPairs is the number of pairs in a step, on average.
func (r *run) meanPairs() float64 {
	total := 0
	for _, tally := range r.tallies {
		total += tally.Pairs
	}
	return float64(total) / float64(len(r.tallies))
}
