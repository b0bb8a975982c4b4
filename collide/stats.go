package collide

import (
	"iter"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/shapes"
)

// Stats counts the work of a Step.
type Stats struct {
	Bodies     int // in the world
	Moved      int // new or changed, and so searched for; the rest cost nothing
	Candidates int // pairs whose boxes overlapped, and so were tested exactly
	Contacts   int // pairs in touch, at rest or not
	// Calls has a row for each pair of types with a call, in the order of their first adds.
	Calls []PairCalls
}

// PairCalls counts the handler and observer calls for objects of two types.
type PairCalls struct {
	A, B  *meta.Type
	Count int
}

// Stats returns the counts of the last Step. Calls includes those made by Collide since.
func (w *World) Stats() Stats {
	w.checkMade()
	counts := w.detector.Counts()
	stats := Stats{Bodies: counts.Bodies, Moved: counts.Moved, Candidates: counts.Candidates, Contacts: counts.Contacts}
	for kinds, count := range w.book.Calls(w.store.Kinds()) {
		stats.Calls = append(stats.Calls, PairCalls{kinds[0].Type, kinds[1].Type, count})
	}
	return stats
}

// Len returns the number of objects in the world.
func (w *World) Len() int {
	w.checkMade()
	return w.store.Len()
}

// Contacts yields each pair that Step has begun and not ended, the older
// object first, with its last manifold. It is meant for debugging.
func (w *World) Contacts() iter.Seq2[[2]Object, shapes.Manifold] {
	type pair struct {
		added    [2]uint64
		objects  [2]Object
		manifold shapes.Manifold
	}
	return func(yield func([2]Object, shapes.Manifold) bool) {
		var pairs []pair // a copy, since the loop may change the world
		w.checkMade()
		w.contacts.Each(func(c *contacts.Contact, m *geom.Touch) {
			if a, b := w.store.Intact(c.A), w.store.Intact(c.B); a != nil && b != nil {
				p := pair{added: [2]uint64{a.ID(), b.ID()}, objects: [2]Object{a.Object().(Object), b.Object().(Object)}}
				p.manifold = publishManifold(&m.Manifold, w.store.Torus())
				pairs = append(pairs, p)
			}
		})
		slices.SortFunc(pairs, func(p, q pair) int { return slices.Compare(p.added[:], q.added[:]) })
		for _, p := range pairs {
			if !yield(p.objects, p.manifold) {
				return
			}
		}
	}
}
