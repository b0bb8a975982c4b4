package collide

import (
	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/ledger"
	"github.com/carom/carom/internal/space"
	"github.com/carom/carom/shapes"
)

// A worker turns candidate pairs into contacts. Workers write only to their
// own pairs' contacts, and the order of handlers comes from sorting, so it
// makes no difference which of them finds what.
type worker struct {
	world  *World
	walker broad.Walker
	writer ledger.Writer
	tester space.Tester
	result space.Meeting
	warmer warmer

	candidates int
	suspects   []uint32 // slots that seem to be overwritten
}

// Take is the narrow phase for a batch of candidates.
func (k *worker) Take(pairs []broad.Pair) bool {
	k.candidates += len(pairs)
	k.warmer.pairs(k.world, pairs)
	pairs = k.screen(pairs)
	k.writer.Warm(pairs)
	found, entries := 0, k.world.entries
	for _, p := range pairs {
		if !k.measure(p.A, p.B) {
			continue
		}
		id := k.writer.Find(p.A, p.B)
		if id == ledger.None {
			id = k.writer.Open(ledger.Contact{A: p.A, B: p.B, KindA: entries[p.A].kind, KindB: entries[p.B].kind})
		}
		// Across a seam a pair may come twice.
		if c := k.writer.At(id); !c.Found {
			k.writer.Store(id, &k.result)
			c.Found = true
			found++
		}
	}
	return k.world.step.found.Add(int64(found)) <= int64(k.world.maxContacts)
}

// screen keeps the pairs that are fit to test, with the older body first.
func (k *worker) screen(pairs []broad.Pair) []broad.Pair {
	w, kept := k.world, 0
	entries, groupsAreKinds := w.entries, len(w.buckets) <= broad.Groups
	for _, p := range pairs {
		a, b := &entries[p.A], &entries[p.B]
		if !a.holds(w, p.A) || !b.holds(w, p.B) {
			k.suspects = append(k.suspects, p.A, p.B)
		} else if groupsAreKinds || w.need(a.kind, b.kind) != needNothing {
			swap := (p.A ^ p.B) & uint32(int64(b.added-a.added)>>63)
			pairs[kept] = broad.Pair{A: p.A ^ swap, B: p.B ^ swap}
			kept++
		}
	}
	return pairs[:kept]
}

// measure tests two intact bodies, the older first, into k.result.
func (k *worker) measure(slotA, slotB uint32) bool {
	w := k.world
	a, b := w.entries[slotA].body, w.entries[slotB].body
	if filtered(a, b) {
		return false
	}
	if a.swept || b.swept {
		return k.sweep(slotA, slotB)
	}
	k.result.Fraction, k.result.Passed = 1, false
	// The commonest pair goes straight to the kernel that the table would choose.
	if ca, ok := a.at.Shape.(shapes.Circle); ok && !w.torus.Wraps() {
		if cb, ok := b.at.Shape.(shapes.Circle); ok {
			return geom.Circles(a.at.Pos, ca.Radius, b.at.Pos, cb.Radius, &k.result.Manifold)
		}
	}
	manifold, touching := k.tester.Contact(&a.at, &b.at)
	if touching {
		k.result.Manifold = *manifold
	}
	return touching
}

func (k *worker) sweep(a, b uint32) bool {
	w, id := k.world, k.writer.Find(a, b)
	open := id != ledger.None && k.writer.At(id).State == ledger.Begun
	return k.tester.Sweep(&w.entries[a].body.at, &w.entries[b].body.at, [2]space.Path{w.path(a), w.path(b)}, open, &k.result)
}

// searchSeam finds the pairs whose boxes meet only across the edge of the torus.
func (k *worker) searchSeam() {
	w := k.world
	all, _ := w.index.Bounds()
	for i, slot := range w.step.batch.IDs {
		box := w.step.batch.Boxes[i]
		for shift := range w.torus.Images(box, geom.Vec{}, all) {
			if shift == (geom.Vec{}) || w.overLimit() {
				continue
			}
			w.index.Overlap(box.Shift(shift.Neg()), w.index.Wants[w.step.batch.Groups[i]], func(other uint32) {
				if other != slot {
					k.Take([]broad.Pair{{A: slot, B: other}})
				}
			})
			k.writer.Commit() // the same pair may come again, from another side
		}
	}
}
