//go:build !purego

package store

import (
	"unsafe"

	"github.com/carom/carom/internal/base/slots"
)

// Stride is how many pairs one call of PrefetchPairs is for.
const Stride = 4

// PrefetchPairs prepares for testing pairs. It is called on every Stride'th turn
// with those that are left. It gives the processor hints, a few turns ahead for
// each pointer on the way to a shape.
//
// The assembly checks no index, so every slot must be one of the store's. It
// does check for a removed body.
func (s *Store) PrefetchPairs(pairs []slots.Pair) {
	if len(pairs) < 5*Stride {
		return
	}
	prefetch(&s.entries[0], (*[Stride]slots.Pair)(pairs[4*Stride:]), (*[Stride]slots.Pair)(pairs[2*Stride:]), poseEnd)
	if s.shapeTypes.large {
		prefetchShapes(&s.entries[0], (*[Stride]slots.Pair)(pairs[Stride:]))
	}
}

// PrefetchStamps asks for the entries of some pairs, and for what it takes to check that the bodies of others are intact.
func (s *Store) PrefetchStamps(entries, bodies *[Stride]slots.Pair) {
	prefetch(&s.entries[0], entries, bodies, unsafe.Offsetof(Body{}.stamp))
}

const (
	shapeData = unsafe.Offsetof(Body{}.at) + unsafe.Offsetof(Body{}.at.Shape) + unsafe.Sizeof(uintptr(0)) // read by the assembly
	poseEnd   = unsafe.Offsetof(Body{}.at) + unsafe.Offsetof(Body{}.at.Rot) + unsafe.Offsetof(Body{}.at.Rot.Sin)
)

// prefetch asks for the entries of some pairs, and the bodies of others as far as an offset.
//
//go:noescape
func prefetch(first *Entry, entries, bodies *[Stride]slots.Pair, offset uintptr)

//go:noescape
func prefetchShapes(first *Entry, pairs *[Stride]slots.Pair)
