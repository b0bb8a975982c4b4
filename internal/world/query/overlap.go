package query

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/store"
)

// A Touch is an object that the probe touches where it stands.
type Touch struct {
	Ref      slots.Ref
	added    uint64
	manifold int // its place in the query's list
}

// Manifold returns how the probe touches an object that AllContacts found.
func (q *Query) Manifold(t *Touch) *geom.Manifold { return &q.manifolds[t.manifold] }

// AllTouched returns all that the probe touches, oldest first. The list is the query's.
func (q *Query) AllTouched(opts []Option) []Touch { return q.gatherTouches(opts, false) }

// AllContacts is AllTouched, and also works out each manifold.
func (q *Query) AllContacts(opts []Option) []Touch { return q.gatherTouches(opts, true) }

func (q *Query) gatherTouches(opts []Option, manifolds bool) []Touch {
	q.skipTouching, q.missed = skipsTouching(opts), q.missed[:0]
	q.touches, q.manifolds = q.touches[:0], q.manifolds[:0]
	found := func(slot uint32) {
		q.touches = append(q.touches, Touch{q.Store.Ref(slot), q.Store.Entry(slot).Added(), len(q.manifolds)})
		if manifolds {
			q.manifolds = append(q.manifolds, q.manifold)
		}
	}
	box := q.box()
	q.Within(box, opts, func(slot uint32, b *store.Body) {
		if q.meets(slot, b, box, manifolds) {
			found(slot)
		}
	})
	if q.abandoned {
		return nil
	}
	if q.inSeam() {
		for i, member := range q.union.members {
			if i == 0 || member.slot != q.union.members[i-1].slot {
				q.contactAcrossCrack(&q.union.members[i].at)
				found(member.slot)
			}
		}
	}
	sortByAge(q.touches)
	return q.touches
}

// sortByAge sorts a short list by insertion, which is twice as quick as with a comparison function.
func sortByAge(list []Touch) {
	const short = 32
	if len(list) > short {
		slices.SortFunc(list, func(a, b Touch) int { return cmp.Compare(a.added, b.added) })
		return
	}
	for i := 1; i < len(list); i++ {
		t, j := list[i], i
		for ; j > 0 && list[j-1].added > t.added; j-- {
			list[j] = list[j-1]
		}
		list[j] = t
	}
}

// Any reports whether the probe touches anything. It stops at the first.
func (q *Query) Any(opts []Option) bool {
	q.skipTouching = skipsTouching(opts)
	return q.touchesAny(opts)
}

func (q *Query) touchesAny(opts []Option) bool {
	q.missed = q.missed[:0]
	box, limit := q.box(), 1.0
	q.Along(box, geom.Vec{}, &limit, opts, func(slot uint32, b *store.Body) {
		if q.meets(slot, b, box, false) {
			limit = broad.Stop
		}
	})
	return !q.abandoned && (limit == broad.Stop || q.inSeam())
}

// meets reports whether the probe, which lies in box, touches a body in a way
// that counts. If asked to, it leaves their manifold in the query.
func (q *Query) meets(slot uint32, b *store.Body, box geom.Rect, manifold bool) (ok bool) {
	switch {
	case q.skipTouching:
		ok = q.penetrates(b, box)
	case !manifold:
		ok = q.Tester.Touches(&q.probe, b.At())
	}
	if manifold && (ok || !q.skipTouching) {
		ok = q.Tester.ContactInto(&q.probe, b.At(), &q.manifold)
	}
	if !ok && q.isThin {
		q.missed = append(q.missed, slot)
	}
	return ok
}

// inSeam reports whether a probe with no width lies in the seam between abutting bodies. It is then inside
// the level, although it misses or only touches each of them. Those bodies are left in q.union.
func (q *Query) inSeam() bool {
	if len(q.missed) == 0 || len(q.missed) == 1 && !q.Tester.Wraps() {
		return false
	}
	q.uniteBeside()
	if len(q.union.members) < 2 {
		return false
	}
	whole := q.union.shape()
	return narrow.Deeper(&q.scratch, &q.probe, whole, q.slack(whole))
}

// contactAcrossCrack leaves in the query the manifold, of no depth, between the
// probe and a shape that it touches within rounding.
func (q *Query) contactAcrossCrack(target *narrow.Placed) {
	q.trial = q.probe
	_, own, other := narrow.Distance(&q.scratch, &q.probe, target)
	toward := other.Sub(own).Unit()
	q.trial.Pos = q.trial.Pos.AddScaled(toward, q.slack(target))
	if !narrow.Contact(&q.scratch, &q.trial, target, &q.manifold) {
		q.manifold = geom.Manifold{Normal: cmp.Or(toward, geom.Vec{X: 1}), Points: [2]geom.Vec{other}, Count: 1}
	}
	q.manifold.Depth = 0
}
