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
	var near, far [Stride]slots.Pair
	if d.Contacts.LookAhead(items, &near, &far) {
		d.Store.PrefetchStamps(&far, &near)
	}
}
