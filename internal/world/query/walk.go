package query

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/store"
)

// This file walks the index. On a torus a walk may come to one body several times.

// Box returns the padded bounds of the probe where it starts.
func (q *Query) Box() geom.Rect {
	if q.Probe.Shape == nil {
		return q.Tester.Pad(geom.Rect{Min: q.Probe.Pos, Max: q.Probe.Pos}, q.Delta)
	}
	return q.Tester.Box(&q.Probe, q.Delta)
}

// images calls visit with each shift that brings something in the index to
// the box, as it moves by delta.
func (q *Query) images(box geom.Rect, delta geom.Vec, visit func(trees *broad.Index, shift geom.Vec)) {
	trees := q.Index.Trees()
	if !q.Tester.Wraps() {
		visit(trees, geom.Vec{})
	} else if all, ok := trees.Bounds(q.groups()); ok {
		for shift := range q.Tester.Images(box, delta, all) {
			visit(trees, shift)
		}
	}
}

// Within visits the candidates that are, or for a swept one have been since the last Step, near a box.
func (q *Query) Within(box geom.Rect, visit func(slot uint32, b *store.Body)) {
	q.images(box, geom.Vec{}, func(trees *broad.Index, shift geom.Vec) {
		trees.Overlap(box.Shift(shift.Neg()), q.groups(), func(slot uint32) {
			if b := q.Candidate(slot); b != nil {
				visit(slot, b)
			}
		})
	})
}

// Along visits the candidates on the way of a box that moves by delta, roughly
// from the nearest on, as far as the fraction in limit, which a visit may lower.
func (q *Query) Along(box geom.Rect, delta geom.Vec, limit *float64, visit func(slot uint32, b *store.Body)) {
	q.images(box, delta, func(trees *broad.Index, shift geom.Vec) {
		trees.Sweep(box.Shift(shift.Neg()), delta, *limit, q.groups(), func(slot uint32) float64 {
			if b := q.Candidate(slot); b != nil {
				visit(slot, b)
			}
			return *limit
		})
	})
}
