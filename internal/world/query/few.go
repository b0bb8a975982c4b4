package query

import (
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// A level is often one grid, or one for each layer. A query for so few bodies takes
// them from the store, and spares both the walk of the index and bringing that up
// to date. This file changes no result.

// few is how many bodies it pays to try one by one.
const few = 4

// fewBodies holds the slots of a few bodies.
type fewBodies struct {
	slots [few]uint32
	count int
}

// listFew lists all the bodies of the selected kinds, and reports true, if they are few. It declines where
// the game's own code would run, as a custom shape or a predicate, since that must be called only for
// nearby bodies. It also leaves a bad option to the plain path, which reports it.
func (q *Query) listFew(opts []Option, h *fewBodies) bool {
	s := q.Store
	if !h.add(s, q.Selected) || len(q.Pushed) > 0 || q.Tester.Wraps() || s.HasCustomShapes() {
		return false
	}
	for _, also := range q.Also {
		if !h.add(s, also) {
			return false
		}
	}
	for i := range opts {
		if opts[i].Where.fn != nil || opts[i].check() != nil {
			return false
		}
	}
	return true
}

// add takes the bodies of a selection that h does not have yet, and reports whether they fit.
func (h *fewBodies) add(s *store.Store, selected *rules.Selection) bool {
	kinds := selected.Kinds()
	if len(kinds) > few {
		return false
	}
	for _, kind := range kinds {
		count := s.Count(kind)
		if count == 0 || slices.ContainsFunc(h.slots[:h.count], func(slot uint32) bool { return s.Entry(slot).Kind() == kind }) {
			continue
		}
		if h.count+count > few {
			return false
		}
		for _, ref := range s.Bucket(kind) {
			if s.Live(ref) {
				h.slots[h.count] = ref.Index
				h.count++
			}
		}
	}
	return true
}

// withinFew is the fast path of Within, and reports whether it applies.
func (q *Query) withinFew(box geom.Rect, opts []Option, visit func(slot uint32, b *store.Body)) bool {
	var h fewBodies
	if !q.listFew(opts, &h) {
		return false
	}
	for _, slot := range h.slots[:h.count] {
		if b := q.candidate(slot, opts); b != nil && !b.Disabled() && q.Index.Box(b).Overlaps(box) {
			visit(slot, b)
		}
	}
	return true
}

// firstOfFew is the fast path of FirstHit for a ray. It is sure if the ray is clear
// of every corner and seam, so that no body's answer depends on its neighbours.
func (q *Query) firstOfFew(opts []Option) (slot uint32, first *geom.Hit, sure bool) {
	var h fewBodies
	if !q.isRay || !q.listFew(opts, &h) || skipsTouching(opts) {
		return 0, nil, false
	}
	trial, spare := &q.trials[0], &q.trials[1]
	for _, next := range h.slots[:h.count] {
		b := q.candidate(next, opts)
		if b == nil || b.Disabled() {
			continue
		}
		switch hit, sure := narrow.FastRay(b.At(), q.probe.Pos, q.delta, trial); {
		case !sure || hit && first != nil && trial.Fraction == first.Fraction:
			return 0, nil, false
		case hit && (first == nil || trial.Fraction < first.Fraction):
			slot, first, trial, spare = next, trial, spare, trial
		}
	}
	return slot, first, true
}
