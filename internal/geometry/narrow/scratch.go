package narrow

import (
	"sync/atomic"
	"unsafe"
)

// Scratch is what one query at a time needs on the heap. The zero Scratch is
// ready, and none carries anything from one query to the next.
type Scratch struct {
	A, B Slot
	call Call
}

// A Loan is scratch for a caller that has none of its own.
type Loan struct {
	taken atomic.Bool
	Scratch
}

// loans stands in for a sync.Pool, which allocates again after each collection.
// A free loan may keep the shapes of its last query alive.
var loans [64]Loan

// Borrow returns scratch that no one else uses until it is released.
func Borrow() *Loan {
	// Goroutines have different stacks, so each tends to return to a loan of its
	// own. The address is only hashed, and has no effect on any result.
	var here byte
	start := uint32(uintptr(unsafe.Pointer(&here))>>11) * 0x9E3779B1 >> 26
	for i := range uint32(len(loans)) {
		if l := &loans[(start+i)%uint32(len(loans))]; l.taken.CompareAndSwap(false, true) {
			return l
		}
	}
	return new(Loan)
}

// Release gives the scratch back.
func (l *Loan) Release() { l.taken.Store(false) }
