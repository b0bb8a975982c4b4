package detect

import (
	"slices"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// This file spares pairs of concave shapes the manifolds that no one may read,
// which cost ten to thirty times the test that they touch. It changes no result.

// contactsInAPile is how many contacts for each body make a search doubt that it will stay within the limit.
const contactsInAPile = 4

// isConcave reports whether two intact bodies are tested where they stand, and are a concave pair.
func (k *worker) isConcave(a, b *store.Body) bool {
	pa, pb := a.At(), b.At()
	return narrow.IsConcavePair(pa.Shape, pb.Shape) && !a.Swept() && !b.Swept() && !store.Apart(a, b) &&
		k.tester.OnlyAsPlaced(pb.Pos.Sub(pa.Pos), narrow.Radius(pa.Shape)+narrow.Radius(pb.Shape))
}

// takeConcave deals with a concave pair if it can do without a manifold, and reports
// whether it has. No handler runs for a contact that has begun and has no touch
// rule. In a pile, none runs if the step goes over the limit, so the pair is only
// counted, and is taken again if the step does not.
func (k *worker) takeConcave(guess uint32, pair contacts.Pair, need rules.Need, a, b *store.Body) bool {
	unread := need != rules.NeedTouches && k.writer.HasBegun(guess, pair)
	if !unread && !k.inPile || !k.isConcave(a, b) {
		return false
	}
	switch {
	case !k.tester.Touches(a.At(), b.At()):
		return true
	case !unread:
		k.postponed = append(k.postponed, broad.Pair{A: pair.A, B: pair.B})
	case !k.writer.Defer(guess, a.At(), b.At()):
		return true
	}
	k.found++
	return true
}

// notePile is called as the search of the trees goes on, with the contacts that all workers have found.
func (k *worker) notePile(found int64) {
	k.inPile = k.mayPostpone && found > contactsInAPile*int64(k.detector.Store.Len())
}

// takePostponed measures the pairs that a worker has only counted.
func (d *Detector) takePostponed(i int) {
	const batchSize = 64
	k := d.workers[i]
	k.mayPostpone, k.inPile = false, false
	k.candidates -= len(k.postponed)
	d.found.Add(-int64(len(k.postponed)))
	for pairs := range slices.Chunk(k.postponed, batchSize) {
		k.Take(pairs)
	}
}
