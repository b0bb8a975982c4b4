//go:build !amd64 || purego

package ledger

import (
	"unsafe"

	"github.com/carom/carom/internal/broad"
)

func fetchPairs(*chunk, unsafe.Pointer, uintptr, *broad.Pair, *uint32) {}

func fetchContacts(*chunk, unsafe.Pointer, uintptr, *uint32) {}
