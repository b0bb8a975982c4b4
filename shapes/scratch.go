package shapes

import (
	"sync/atomic"
	"unsafe"

	"github.com/carom/carom/internal/geometry/narrow"
)

// A loan is scratch space that one query holds at a time.
type loan struct {
	taken atomic.Bool
	narrow.Scratch
}

// loans stands in for a sync.Pool, which allocates again after each collection.
// A free loan may keep the shapes of its last query alive.
var loans [64]loan

func borrow() *loan {
	// Goroutines have different stacks, so each tends to return to a loan of its
	// own. The address is only hashed, and has no effect on any result.
	var here byte
	start := uint32(uintptr(unsafe.Pointer(&here))>>11) * 0x9E3779B1 >> 26
	for i := range uint32(len(loans)) {
		if l := &loans[(start+i)%uint32(len(loans))]; l.taken.CompareAndSwap(false, true) {
			return l
		}
	}
	return new(loan)
}

func (l *loan) release() { l.taken.Store(false) }
