//go:build !amd64 || purego

package store

import "github.com/carom/carom/internal/base/slots"

const canPrefetch = false

func prefetch(_ *Entry, _, _, _ *[Stride]slots.Pair) {}
