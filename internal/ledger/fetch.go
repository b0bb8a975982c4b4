package ledger

import (
	"unsafe"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/order"
)

// In a large world contacts and bodies lie all over, and a step would be mostly
// waiting for them. So a loop asks the processor for them early: a few turns for
// each pointer on the way. A load in Go would not do, as the loop would wait for it.
//
// Invariant of this file: the assembly checks no index. Every ID that it is
// given is a contact's or None, and every slot is in the owner's table, whose
// entries start with a pointer to their body. That is never followed, and may be nil.

const (
	ahead      = 4    // turns
	fitInCache = 2048 // bodies
)

// FetchPairs prepares for testing the pairs after the first, given their guesses.
func FetchPairs[Entry any](w *Writer, table []Entry, pairs []broad.Pair, guess *uint32) {
	if len(pairs) > 2*ahead && len(table) > fitInCache {
		fetchPairs(unsafe.SliceData(w.chunks), unsafe.Pointer(&table[0]), unsafe.Sizeof(table[0]), &pairs[0], guess)
	}
}

// FetchContacts prepares for running the contacts after the first.
func FetchContacts[Entry any](l *Ledger, table []Entry, items []order.Item) {
	if len(items) > 3*ahead && len(table) > fitInCache {
		fetchContacts(unsafe.SliceData(l.chunks), unsafe.Pointer(&table[0]), unsafe.Sizeof(table[0]), &items[0].ID)
	}
}
