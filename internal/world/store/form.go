package store

import (
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// A Form is what an entry knows of its body's shape, so that a step need not look.
// A step sets it when it examines the body, and any change but a plain move makes it Unknown.
type Form uint8

// The forms.
const (
	Unknown Form = iota
	Convex       // built in, enabled and not swept
	Disc         // and also a circle with no family, which a step knows wholly from its entry
)

// Form returns what the entry knows of the body's shape.
func (e *Entry) Form() Form { return e.form }

// Centre returns the position of a Disc.
func (e *Entry) Centre() geom.Vec { return e.centre }

// Radius returns that of a Disc.
func (e *Entry) Radius() float64 { return e.radius }

// BothDiscs reports whether two bodies are discs, and their filters are sure to let them touch.
func BothDiscs(a, b *Entry) bool {
	return uint32((a.form^Disc)|(b.form^Disc))|a.filter&bits.RotateLeft32(b.filter, 16) == 0
}

// Simple reports whether two bodies, which are those of a pair of slots, are intact and have a known form.
func (s *Store) Simple(a, b *Entry, slotA, slotB uint32) bool {
	return a.form != Unknown && b.form != Unknown && a.body.is(s, slotA, a.stamp) && b.body.is(s, slotB, b.stamp)
}

// ExamineDiscs is [Store.Examine] for as many of the slots as hold discs in a row, and returns
// how many those are. It writes the box of each, and the group of its kind. It reads no Body.
func (s *Store) ExamineDiscs(list []uint32, boxes []geom.Rect, groups, groupOf []uint8, slack float64) int {
	entries, tick := s.entries, s.tick
	boxes, groups = boxes[:len(list)], groups[:len(list)]
	for i, slot := range list {
		e := &entries[slot]
		if e.form != Disc {
			return i
		}
		e.tick, e.lists = tick, 0
		groups[i], boxes[i] = groupOf[e.kind], space.CircleBox(e.centre, e.radius, slack)
	}
	return len(list)
}

// NoteForm gives the entry of an intact body that is [Body.Plain] its form.
func (s *Store) NoteForm(e *Entry) {
	b, size := e.body, s.tester.Size
	if narrow.IsConvex(b.at.Shape) {
		e.form = Convex
	}
	// On a torus, a disc is so small that two which are less than half a lap apart touch no other way.
	if b.at.IsCircle() && b.flags&inFamily == 0 && (size.X == 0 || 8*b.at.CircleRadius() < min(size.X, size.Y)) {
		e.form, e.centre, e.radius = Disc, b.at.Pos, b.at.CircleRadius()
		e.filter = (b.filter.Layers|b.filter.Layers<<16)&0xffff0000 | (b.filter.Excludes|b.filter.Excludes>>16)&0xffff
	}
}
