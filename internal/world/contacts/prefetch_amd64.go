//go:build !purego

package contacts

import (
	"unsafe"

	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/base/slots"
)

// Stride is how many contacts one call of Prefetch or LookAhead is for.
const Stride = 4

// ahead is how many turns it takes for a hint to arrive.
const ahead = 2 * Stride

// Prefetch prepares for recording contacts. It is called on every Stride'th turn
// with the IDs that are left, and gives the processor hints a few turns ahead.
// Each ID is a contact's or None, which the assembly does not check.
func (s chunks) Prefetch(ids []uint32) {
	if len(ids) >= ahead+Stride {
		prefetch(&s[0], (*[Stride]uint32)(ids[ahead:]))
	}
}

// LookAhead is Prefetch for running contacts. It gives its hints far ahead, and
// fills in the pairs of contacts that have arrived: some whose turn is near, and
// some whose turn is farther. It reports false, and does nothing, if few are left.
func (s chunks) LookAhead(items []radix.Item, near, far *[Stride]slots.Pair) bool {
	if len(items) < 3*ahead+Stride {
		return false
	}
	lookAhead(&s[0], &items[0].ID, near, far)
	return true
}

const itemSize = unsafe.Sizeof(radix.Item{}) //nolint:unused // read by the assembly

//go:noescape
func prefetch(first *chunk, ids *[Stride]uint32)

//go:noescape
func lookAhead(first *chunk, firstID *uint32, near, far *[Stride]slots.Pair)
