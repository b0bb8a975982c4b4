//go:build !amd64 || purego

package ledger

import "github.com/carom/carom/internal/broad"

func fetchPairs(*Writer, Table, *broad.Pair, int) {}

func fetchContacts(*Ledger, Table, *uint32) {}
