package query

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/store"
)

// A Finding is an object that a query has found, and how.
type Finding struct {
	Ref      slots.Ref
	Added    uint64
	Hit      geom.Hit
	Manifold geom.Manifold
}

// Finding returns that of the object in a slot.
func (q *Query) Finding(slot uint32) Finding {
	return Finding{Ref: q.Store.Ref(slot), Added: q.Store.Entry(slot).Added()}
}

// Hits visits what the probe hits on its way. Each visit returns the fraction
// to look as far as, and must copy the hit to keep it.
func (q *Query) Hits(visit func(slot uint32, hit *geom.Hit) (limit float64)) {
	limit := 1.0
	q.Along(q.Box(), q.Delta, &limit, func(slot uint32, b *store.Body) {
		if hit, ok := q.test(b); ok {
			limit = visit(slot, hit)
		}
	})
}

func (q *Query) test(b *store.Body) (hit *geom.Hit, ok bool) {
	if q.Probe.Shape == nil {
		return q.Tester.Ray(q.Probe.Pos, q.Delta, b.At())
	}
	q.cast, ok = q.Tester.Cast(&q.Probe, q.Delta, b.At())
	return &q.cast, ok
}

// FirstHit finds what the probe hits first.
func (q *Query) FirstHit(first *geom.Hit) (slot uint32, ok bool) {
	q.Hits(func(other uint32, hit *geom.Hit) float64 {
		if !ok || hit.Fraction < first.Fraction || hit.Fraction == first.Fraction && q.Store.Older(other, slot) {
			slot, *first, ok = other, *hit, true
		}
		return first.Fraction
	})
	return slot, ok
}

// AllHits returns all that the probe hits, nearest first. The list is the query's.
func (q *Query) AllHits() []Finding {
	q.found = q.found[:0]
	q.Hits(func(slot uint32, hit *geom.Hit) float64 {
		q.found = append(q.found, q.Finding(slot))
		q.found[len(q.found)-1].Hit = *hit
		return 1
	})
	return sorted(q.found)
}

// Contacts visits what the probe touches where it stands. On a torus it may repeat a body.
func (q *Query) Contacts(visit func(slot uint32, m *geom.Manifold)) {
	q.Within(q.Box(), func(slot uint32, b *store.Body) {
		if m, ok := q.Tester.Contact(&q.Probe, b.At()); ok {
			visit(slot, m)
		}
	})
}

// AllContacts returns all that the probe touches, oldest first. The list is the query's.
func (q *Query) AllContacts() []Finding {
	q.found = q.found[:0]
	q.Contacts(func(slot uint32, m *geom.Manifold) {
		q.found = append(q.found, q.Finding(slot))
		q.found[len(q.found)-1].Manifold = *m
	})
	return sorted(q.found)
}

// Nearest finds what is nearest to a probe that is a point, no farther than within.
func (q *Query) Nearest(within float64) (slot uint32, distance float64, ok bool) {
	distance = within
	q.images(q.Tester.Around(q.Box()), geom.Vec{}, func(trees *broad.Index, shift geom.Vec) {
		trees.Near(q.Probe.Pos.Sub(shift), distance, q.groups(), func(other uint32) float64 {
			if b := q.Candidate(other); b != nil {
				d := q.Tester.Distance(&q.Probe, b.At())
				if d < distance || d == distance && (!ok || q.Store.Older(other, slot)) {
					slot, distance, ok = other, d, true
				}
			}
			return distance
		})
	})
	return slot, distance, ok
}

// sorted orders findings by fraction and then age, and drops repeats.
func sorted(list []Finding) []Finding {
	slices.SortFunc(list, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Hit.Fraction, b.Hit.Fraction), cmp.Compare(a.Added, b.Added))
	})
	return slices.CompactFunc(list, func(a, b Finding) bool { return a.Added == b.Added })
}
