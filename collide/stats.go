package collide

import (
	"cmp"
	"iter"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/ledger"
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
		a, b     entry
		manifold shapes.Manifold
	}
	return func(yield func([2]Object, shapes.Manifold) bool) {
		var pairs []pair // a copy, since the loop may change the world
		w.ledger.Each(func(c *ledger.Contact) {
			if p := (pair{a: w.entries[c.A], b: w.entries[c.B]}); p.a.body != nil && p.b.body != nil {
				w.publish(&p.manifold, &c.Manifold, false)
				pairs = append(pairs, p)
			}
		})
		slices.SortFunc(pairs, func(p, q pair) int {
			return cmp.Or(cmp.Compare(p.a.added, q.a.added), cmp.Compare(p.b.added, q.b.added))
		})
		for _, p := range pairs {
			if !yield([2]Object{p.a.object, p.b.object}, p.manifold) {
				return
			}
		}
	}
}
