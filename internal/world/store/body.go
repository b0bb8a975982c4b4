package store

import (
	"fmt"
	"weak"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// A Body is the state inside a collide.Body. It lies in the game's memory,
// whether it is in a store or not. The zero Body is a point at the origin.
type Body struct {
	// What a step reads of every body comes first, to share a cache line.
	store  *Store
	slot   uint32
	stamp  uint16 // counts changes; the entry keeps the same count, and so notices an overwrite
	flags  bodyFlags
	filter Filter
	at     narrow.Placed

	id     uint64 // the number of its Add, which it keeps after removal
	seen   uint64 // the epoch in which it was last added, teleported or slid
	object any
	note   *note
}

// A note is what few bodies need. It never changes, so copies of a Body may share it.
type note struct {
	fault error               // from a setter, until it is reported
	left  weak.Pointer[Store] // the store that knows its last parent, if it was removed while attached
}

// left returns what the note says of that.
func (b *Body) left() (s weak.Pointer[Store]) {
	if b.note != nil {
		s = b.note.left
	}
	return s
}

type bodyFlags uint8

const (
	isDisabled bodyFlags = 1 << iota
	hasFault
	isSwept
	inFamily      // it has a parent or a child
	wasRedirected // since it was added
	wasRemoved
	wasSpawned

	isTracked = isSwept | inFamily // the store keeps its path
)

// A Filter is the layers that a body is on, and those that it passes through.
type Filter struct{ Layers, Excludes uint32 }

// Blocks reports whether either filter excludes a layer of the other.
func (f Filter) Blocks(g Filter) bool { return f.Layers&g.Excludes|g.Layers&f.Excludes != 0 }

// Store returns the store that b is in, or nil.
func (b *Body) Store() *Store { return b.store }

// Slot returns b's slot in its store.
func (b *Body) Slot() uint32 { return b.slot }

// Stamp returns a number that moves on with every change to b.
func (b *Body) Stamp() uint16 { return b.stamp }

// Filter returns b's layers.
func (b *Body) Filter() Filter { return b.filter }

// Disabled reports whether b is hidden from contacts and queries.
func (b *Body) Disabled() bool { return b.flags&isDisabled != 0 }

// Swept reports whether b is tested along its path.
func (b *Body) Swept() bool { return b.flags&isSwept != 0 }

// Redirected reports whether b has been redirected since it was added.
func (b *Body) Redirected() bool { return b.flags&wasRedirected != 0 }

// At returns the shape and the pose, which the caller must not change. The
// shape is nil for a body that has never been given one.
func (b *Body) At() *narrow.Placed { return &b.at }

// Pose returns the position and the angle.
func (b *Body) Pose() space.Pose { return space.Pose{Pos: b.at.Pos, Angle: b.at.Angle} }

// Placed returns a copy of the shape and the pose, with a point for no shape.
func (b *Body) Placed() narrow.Placed {
	if b.at.Shape == nil {
		return narrow.Placed{Shape: narrow.Point, Pos: b.at.Pos, Rot: geom.Identity, Angle: b.at.Angle}
	}
	return b.at
}

// Object returns the outermost object that b was last known to be part of. In a
// body that is in no store, it may be that of a Body which b was copied from.
func (b *Body) Object() any { return b.object }

// ID returns the number of b's last Add, and 0 before the first.
func (b *Body) ID() uint64 { return b.id }

// Removed reports whether b, or the Body that it was copied from, has left a
// store and joined none since.
func (b *Body) Removed() bool { return b.flags&wasRemoved != 0 }

// Adopt notes the outermost object of a body that is tested without being
// added. A fresh body is new, or a copy of another.
func (b *Body) Adopt(object any, fresh bool) {
	if fresh {
		b.id = 0
		b.flags &^= wasRemoved | wasSpawned // they were true of the Body that this one was copied from
	}
	b.object = object
}

// CheckOriginal comes before any use of b by the game. It panics if b is a copy of
// a Body that was in a store, and it brings the pose of an attached one up to date.
func (b *Body) CheckOriginal() { b.checkOriginal((*Body).checkSlow) }

// checkOriginal takes its slow path as a parameter, as the compiler then still inlines it into the getters.
func (b *Body) checkOriginal(slow func(*Body)) {
	if s := b.store; s != nil && (int(b.slot) >= len(s.entries) || s.entries[b.slot].body != b || b.flags&inFamily != 0) {
		slow(b)
	}
}

// PlaceIfAttached is CheckOriginal for a setter that reads the pose, and checks the rest itself.
func (b *Body) PlaceIfAttached() {
	if b.flags&inFamily != 0 {
		b.checkAttached()
	}
}

//go:noinline
func (b *Body) checkAttached() { b.CheckOriginal() }

func (b *Body) checkSlow() {
	s := b.store
	if int(b.slot) >= len(s.entries) || s.entries[b.slot].body != b {
		panic(copied{b.object})
	}
	s.placeOne(b.slot)
}

type copied struct{ object any }

func (c copied) Error() string {
	return fmt.Sprintf("collide: the Body of a %T was copied by value while in a world, and the copy was used; "+
		"keep a pointer to the object (range by index, and do not grow a slice of added objects)", c.object)
}

// Ordinary reports whether two bodies are sure to be neither [Apart] nor swept.
// It is a quick way past those questions for most pairs.
func Ordinary(a, b *Body) bool {
	return (a.flags|b.flags)&(isDisabled|isTracked) == 0 && a.filter.Excludes|b.filter.Excludes == 0
}

// Apart reports whether two bodies can never touch: a filter rules them out, or
// they are of one family.
func Apart(a, b *Body) bool {
	return a.filter.Blocks(b.filter) || (a.flags|b.flags)&(isDisabled|inFamily) != 0 && disabledOrRelated(a, b)
}

func disabledOrRelated(a, b *Body) bool { return (a.flags|b.flags)&isDisabled != 0 || Related(a, b) }

// Fail notes that a setter was given a bad value. The first one is reported.
func (b *Body) Fail(setter string, cause error) {
	if !b.Faulty() {
		b.note = &note{fmt.Errorf("%s was ignored: %w", setter, cause), b.left()}
		b.flags |= hasFault
	}
	if b.store != nil {
		b.store.MarkDirty(b.slot) // so that the next Step comes upon it
		b.store.anyFault = true
	}
}

// TakeFault returns the error of a setter, once.
func (b *Body) TakeFault() error {
	if !b.Faulty() {
		return nil
	}
	return b.takeFault()
}

func (b *Body) takeFault() error {
	err := fmt.Errorf("collide: %T: %w", b.object, b.note.fault)
	b.note = &note{left: b.left()}
	b.flags &^= hasFault
	return err
}
