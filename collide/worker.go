package collide

import (
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A worker turns candidate pairs into contacts. Workers write only to their
// own pairs' contacts, and the order of handlers comes from sorting, so it
// makes no difference which of them finds what.
type worker struct {
	world  *World
	walker broad.Walker
	writer contacts.Writer
	tester space.Tester
	result space.Meeting

	// What it has found in this step.
	contacts   []radix.Item // those that have a handler to run
	anySwept   bool         // whether one has a Fraction below 1, or has passed
	candidates int
	suspects   []uint32 // slots that seem to be overwritten
}

// Take is the narrow phase for a batch of candidates.
func (k *worker) Take(pairs []broad.Pair) bool {
	w, guesses, found := k.world, k.writer.Guess(pairs), 0
	k.candidates += len(pairs)
	for i, p := range pairs {
		if i%contacts.Stride == 0 {
			k.writer.Fetch(contacts.TableOf(w.entries, w.census.hulls), pairs, i)
		}
		older, newer := w.byAge(p)
		a, b := &w.entries[older], &w.entries[newer]
		if !a.holds(w, older) || !b.holds(w, newer) {
			k.suspects = append(k.suspects, older, newer)
			continue
		}
		need := w.need(a.kind, b.kind) // past broad.Groups kinds, the index lets more through
		if need == needNothing || !k.measure(a.body, b.body) {
			continue
		}
		id, c := k.writer.Record(guesses[i], contacts.Pair{A: older, B: newer, KindA: a.kind, KindB: b.kind}, &k.result)
		if c == nil { // across a seam a pair may come twice
			continue
		}
		if found++; need == needTouches || c.State == contacts.New {
			k.list(id, c)
		}
	}
	return w.step.found.Add(int64(found)) <= int64(w.maxContacts)
}

// byAge orders a pair without a branch.
func (w *World) byAge(p broad.Pair) (older, newer uint32) {
	swap := (p.A ^ p.B) & uint32(int64(w.entries[p.B].added-w.entries[p.A].added)>>63)
	return p.A ^ swap, p.B ^ swap
}

// list puts a contact among those to run.
func (k *worker) list(id uint32, c *contacts.Contact) {
	k.contacts = grow.Append(k.contacts, radix.Item{Key: -c.Depth, ID: id})
}

// measure tests two intact bodies, the older first, into k.result.
func (k *worker) measure(a, b *Body) bool {
	if filtered(a, b) {
		return false
	}
	if (a.state|b.state)&isSwept != 0 {
		return k.sweep(a, b)
	}
	k.result.Fraction, k.result.Passed = 1, false
	// The commonest pair goes straight to the kernel that the table would choose.
	if ca, ok := a.at.Shape.(shapes.Circle); ok && !k.tester.Wraps() {
		if cb, ok := b.at.Shape.(shapes.Circle); ok {
			return geom.Circles(a.at.Pos, ca.Radius, b.at.Pos, cb.Radius, &k.result.Manifold)
		}
	}
	return k.tester.ContactInto(&a.at, &b.at, &k.result.Manifold)
}

func (k *worker) sweep(a, b *Body) bool {
	w, id := k.world, k.writer.Find(a.slot, b.slot)
	open := k.writer.At(id).State == contacts.Begun
	touching := k.tester.Sweep(&a.at, &b.at, [2]space.Path{w.path(a.slot), w.path(b.slot)}, open, &k.result)
	k.anySwept = k.anySwept || touching && (k.result.Fraction < 1 || k.result.Passed)
	return touching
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
