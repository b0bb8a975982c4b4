//go:build !purego

package detect

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/world/store"
)

// Stride is how many contacts one call of Prefetch is for.
const Stride = store.Stride

// Prefetch prepares for running contacts. It is called on every Stride'th turn with
// those that are left, and gives the processor hints, a few turns ahead for each
// pointer on the way from a contact to its bodies.
func (d *Detector) Prefetch(items []radix.Item) {
	const ahead = 2 * Stride
	if len(items) < 3*ahead+Stride {
		return
	}
	var ids [Stride]uint32
	var entries, bodies [Stride]slots.Pair
	chunks, next := d.Contacts, (*[3*ahead + Stride]radix.Item)(items)
	for i := range Stride {
		near, far := chunks.At(next[ahead+i].ID), chunks.At(next[2*ahead+i].ID)
		bodies[i], entries[i], ids[i] = slots.Pair{A: near.A, B: near.B}, slots.Pair{A: far.A, B: far.B}, next[3*ahead+i].ID
	}
	chunks.PrefetchEach(&ids)
	d.Store.PrefetchStamps(&entries, &bodies)
}
