//go:build !amd64 || purego

package contacts

import "github.com/carom/carom/internal/world/broad"

func fetchPairs(*Writer, Table, *broad.Pair, int) {}

func fetchContacts(*Ledger, Table, *uint32) {}
