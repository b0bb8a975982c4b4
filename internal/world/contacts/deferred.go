package contacts

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// The manifold of two concave shapes costs many times the test that they touch,
// and a contact with no touch handler seldom has it read. Such a contact may hold
// a narrow.Deferred in its place. Every reader gets the manifold that it stands
// for, so nothing outside can tell.

// isDeferred is the count of such a contact. It has hasRest, so that a handler's
// fast path need not look for it.
const isDeferred = hasRest | 0x40

// HasBegun reports whether a guess is the contact of a pair, and is owed an end.
func (w *Writer) HasBegun(guess uint32, pair Pair) bool {
	c := w.At(guess)
	return c.Joins(pair.A, pair.B) && c.State == Begun
}

// Defer is Record for a contact of which HasBegun holds, and whose shapes touch
// where they stand. It reports false if this writer has recorded it already.
func (w *Writer) Defer(id uint32, a, b *narrow.Placed) bool {
	if !w.Mark(id) {
		return false
	}
	*w.deferral(id) = narrow.Deferred{*a, *b}
	c := w.At(id)
	c.Fraction, c.Passed, c.count = 1, false, isDeferred
	return true
}

// deferral returns where a contact keeps its shapes. It makes the room on first use.
func (s chunks) deferral(id uint32) *narrow.Deferred {
	room := s[id/chunkSize].deferred
	if room.Load() == nil {
		room.CompareAndSwap(nil, new([chunkSize]narrow.Deferred))
	}
	return &room.Load()[id%chunkSize]
}

// workOut returns the manifold of a deferred contact. It changes nothing.
func (s chunks) workOut(id uint32) geom.Touch {
	return geom.Touch{Manifold: s.deferral(id).Manifold(), Fraction: 1}
}

// Deferred reports whether c has not worked out its manifold yet.
func (c *Contact) Deferred() bool { return c.count == isDeferred }

// Complete returns a contact that holds its own manifold, as its Depth and Normal need.
func (s chunks) Complete(id uint32) *Contact {
	c := s.At(id)
	if c.Deferred() {
		m := s.workOut(id)
		s.Store(id, &m)
	}
	return c
}
