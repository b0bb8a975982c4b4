package contacts

import (
	"unsafe"

	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/world/broad"
)

// In a large world contacts and bodies lie all over, and a step would be mostly
// waiting for them. So a loop asks the processor for them early: a few turns for
// each pointer on the way. A load in Go would not do, as the loop would wait for it.
//
// Invariant of this file: the assembly checks no index. Every ID that it is
// given is a contact's or None, and every slot is in the owner's table, whose
// entries start with a pointer to their body. That is nil only if the body has
// been removed, which a candidate has not, and is followed only for candidates.

// ShapeOffset is where a body keeps the pointer to its shape's data. Its pose follows.
const ShapeOffset = 32

// Stride is how many pairs or contacts one call fetches for.
const Stride = 2

const (
	ahead      = 8    // turns
	fitInCache = 2048 // bodies
)

// A Table locates the owner's entries, by slot. It holds until they move.
type Table struct {
	first     unsafe.Pointer
	entrySize uintptr
	hulls     bool // some shapes are large enough to fetch too
}

// TableOf describes entries, and is empty if they are too few to be worth fetching.
func TableOf[Entry any](entries []Entry, hulls bool) Table {
	if len(entries) <= fitInCache {
		return Table{}
	}
	return Table{unsafe.Pointer(&entries[0]), unsafe.Sizeof(entries[0]), hulls}
}

// Fetch prepares for testing the pairs after pair i of the last Guess.
func (w *Writer) Fetch(t Table, pairs []broad.Pair, i int) {
	if t.first != nil && i+2*ahead+Stride <= len(pairs) {
		fetchPairs(w, t, &pairs[i], i)
	}
}

// Fetch prepares for running the contacts after item i.
func (l *Ledger) Fetch(t Table, items []radix.Item, i int) {
	if t.first != nil && i+3*ahead+Stride <= len(items) {
		fetchContacts(l, t, &items[i].ID)
	}
}
