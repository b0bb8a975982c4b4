//go:build !purego

package store

import (
	"unsafe"

	"github.com/carom/carom/internal/base/slots"
)

const canPrefetch = true

//nolint:unused // read by the assembly
const (
	shapeData = unsafe.Offsetof(Body{}.at) + unsafe.Offsetof(Body{}.at.Shape) + unsafe.Sizeof(uintptr(0))
	poseEnd   = unsafe.Offsetof(Body{}.at) + unsafe.Offsetof(Body{}.at.Rot)
)

// prefetch asks for the entries of some pairs, the bodies of others and, unless
// those are nil, the shapes of yet others.
//
//go:noescape
func prefetch(first *Entry, entries, bodies, shapes *[Stride]slots.Pair)
