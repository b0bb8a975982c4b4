package query

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/store"
)

// This file walks the index. A walk comes to each body at most once, and its
// visitor must not start another walk of the same Query.

// box returns the padded bounds of the probe where it starts.
func (q *Query) box() geom.Rect {
	if q.isPoint {
		return q.Tester.Pad(geom.Rect{Min: q.probe.Pos, Max: q.probe.Pos}, q.delta)
	}
	return q.Tester.Box(&q.probe, q.delta)
}

// eachShift starts a walk of the index. On a torus it calls visit with the offset of each copy of the
// world that the box may meet as it moves by delta. In a plain world the only offset is zero.
func (q *Query) eachShift(box geom.Rect, delta geom.Vec, opts []Option, visit func(shift geom.Vec)) {
	q.trees, q.groups = q.Index.Trees(), q.groupsFor(opts)
	if !q.Tester.Wraps() {
		visit(geom.Vec{})
		return
	}
	q.visited.reset()
	if all, ok := q.trees.Bounds(q.groups); ok {
		for shift := range q.Tester.Images(box, delta, all) {
			if !q.abandoned {
				visit(shift)
			}
		}
	}
}

// isNew reports whether the walk comes to a slot for the first time.
func (q *Query) isNew(slot uint32) bool { return !q.Tester.Wraps() || q.visited.add(slot) }

// unlessAbandoned returns the limit that a walk is to go on with.
func (q *Query) unlessAbandoned(limit float64) float64 {
	if q.abandoned {
		return broad.Stop
	}
	return limit
}

// Within visits the candidates that are, or for a swept one have been since the last Step, near a box.
func (q *Query) Within(box geom.Rect, opts []Option, visit func(slot uint32, b *store.Body)) {
	if q.withinFew(box, opts, visit) {
		return
	}
	q.nearby = q.nearby[:0]
	q.eachShift(box, geom.Vec{}, opts, func(shift geom.Vec) {
		q.trees.Overlap(box.Shift(shift.Neg()), q.groups, q.note)
	})
	q.visitNearby(opts, visit)
}

// allAlong visits all the candidates on the way of a box that moves by delta.
func (q *Query) allAlong(box geom.Rect, delta geom.Vec, opts []Option, visit func(slot uint32, b *store.Body)) {
	q.nearby = q.nearby[:0]
	q.eachShift(box, delta, opts, func(shift geom.Vec) {
		q.trees.Sweep(box.Shift(shift.Neg()), delta, 1, q.groups, func(slot uint32) float64 {
			q.note(slot)
			return 1
		})
	})
	q.visitNearby(opts, visit)
}

// note lists a slot for visitNearby.
func (q *Query) note(slot uint32) {
	if q.isNew(slot) {
		q.nearby = append(q.nearby, slot)
	}
}

// visitNearby fetches the listed bodies a block at a time, which halves the time
// of an overlap in a large world.
func (q *Query) visitNearby(opts []Option, visit func(slot uint32, b *store.Body)) {
	const block = 64
	for i, slot := range q.nearby {
		if i%block == 0 && q.Store.Large() {
			q.Store.LoadPoses(q.nearby[i:min(i+block, len(q.nearby))])
		}
		if b := q.candidate(slot, opts); b != nil {
			visit(slot, b)
		}
	}
}

// Along visits the candidates on the way of a box that moves by delta, roughly
// from the nearest on, as far as the fraction in limit, which a visit may lower.
func (q *Query) Along(box geom.Rect, delta geom.Vec, limit *float64, opts []Option, visit func(slot uint32, b *store.Body)) {
	q.eachShift(box, delta, opts, func(shift geom.Vec) {
		q.trees.Sweep(box.Shift(shift.Neg()), delta, *limit, q.groups, func(slot uint32) float64 {
			if !q.isNew(slot) {
				return *limit
			}
			if b := q.candidate(slot, opts); b != nil {
				visit(slot, b)
			}
			return q.unlessAbandoned(*limit)
		})
	})
}

// An image is a body, or on a torus one of its copies.
type image struct {
	at    narrow.Placed
	added uint64
	slot  uint32
}

// eachImage visits the images of a body that a box may meet as it moves by
// delta. Each is good until the next.
func (q *Query) eachImage(b *store.Body, box geom.Rect, delta geom.Vec, visit func(at *narrow.Placed)) {
	if !q.Tester.Wraps() {
		visit(b.At())
		return
	}
	for shift := range q.Tester.Images(box, delta, q.Tester.Box(b.At(), geom.Vec{})) {
		q.shifted = *b.At()
		q.shifted.Pos = q.shifted.Pos.Add(shift)
		visit(&q.shifted)
	}
}

func (q *Query) imageOf(slot uint32, at *narrow.Placed) image {
	return image{*at, q.Store.Entry(slot).Added(), slot}
}
