//go:build !amd64 || purego

package detect

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/base/slots"
)

// Stride is how many contacts one call of Prefetch is for.
const Stride = 64

// Prefetch prepares for running contacts. It is called on every Stride'th turn with
// those that are left. Their handlers would wait for memory several times each, so
// it loads the next contacts and their bodies in short loops, where the waits overlap.
func (d *Detector) Prefetch(items []radix.Item) {
	var pairs [Stride]slots.Pair
	n := min(len(items), Stride)
	for i, item := range items[:n] {
		c := d.Contacts.At(item.ID)
		pairs[i] = slots.Pair{A: c.A, B: c.B}
	}
	d.Store.LoadStamps(pairs[:n])
}
