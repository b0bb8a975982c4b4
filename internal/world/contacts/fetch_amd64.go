//go:build !purego

package contacts

import (
	"unsafe"

	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/world/broad"
)

//nolint:unused // read by the assembly
const (
	itemSize = unsafe.Sizeof(radix.Item{})
	pairSize = unsafe.Sizeof(broad.Pair{})
)

//go:noescape
func fetchPairs(w *Writer, t Table, pairs *broad.Pair, i int)

//go:noescape
func fetchContacts(l *Ledger, t Table, ids *uint32)
