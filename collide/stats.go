package collide

import (
	"iter"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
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
	stats := w.step.stats
	for i, a := range w.buckets {
		for _, b := range w.buckets[i:] {
			count := w.calls(a, b)
			if a != b {
				count += w.calls(b, a)
			}
			if count > 0 {
				stats.Calls = append(stats.Calls, PairCalls{a.typ, b.typ, count})
			}
		}
	}
	return stats
}

func (w *World) calls(a, b *kind) int {
	if p := a.known(b.index); p != nil && p.callsIn == w.step.number {
		return p.calls
	}
	return 0
}

func (w *World) countCall(p *pairRules) {
	if p.callsIn != w.step.number {
		p.calls, p.callsIn = 0, w.step.number
	}
	p.calls++
}

// Len returns the number of objects in the world.
func (w *World) Len() (n int) {
	for _, k := range w.buckets {
		n += k.live
	}
	return n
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
		w.ledger.Each(func(c *contacts.Contact, m *space.Meeting) {
			if a, b := w.intact(c.A), w.intact(c.B); a != nil && b != nil {
				p := pair{added: [2]uint64{w.entries[c.A].added, w.entries[c.B].added}, objects: [2]Object{a.object, b.object}}
				p.manifold = w.publish(&m.Manifold)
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
