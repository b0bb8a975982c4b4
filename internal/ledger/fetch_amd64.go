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
func fetchPairs(w *Writer, t Table, pairs *broad.Pair, i int)

//go:noescape
func fetchContacts(l *Ledger, t Table, ids *uint32)
