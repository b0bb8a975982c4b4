//go:build !purego

package ledger

import (
	"unsafe"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/order"
)

//nolint:unused // read by the assembly
const (
	itemSize = unsafe.Sizeof(order.Item{})
	pairSize = unsafe.Sizeof(broad.Pair{})
)

//go:noescape
func fetchPairs(chunks *chunk, table unsafe.Pointer, entrySize uintptr, pairs *broad.Pair, guesses *uint32)

//go:noescape
func fetchContacts(chunks *chunk, table unsafe.Pointer, entrySize uintptr, ids *uint32)
