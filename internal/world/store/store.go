// Package store owns a world's bodies: where each stands, which have changed,
// the paths of those that are swept, which are attached to which, and the slots
// that outlive a removal.
//
// It knows no rules, contacts or index. Those read its dirty lists to learn
// what has changed. While nothing changes it, any number of goroutines may read it.
package store

import (
	"weak"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/recorder"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/space"
)

// A Store holds bodies by slot. [Store.Init] readies it, and it must not be copied after that.
type Store struct {
	interior space.Region // the positions that need no folding
	entries  []Entry      // by slot
	dirt
	journal
	slots slots.Table
	adds  uint64 // how many there have been
	removals
	members   []member // by slot, as far as any body is attached, rides or is ridden
	addresses addressBook
	buckets
	shapeTypes shapeTypes
	revisions
	digests digests
	audited uint32 // the slot that the last audit stopped at

	id       uint64 // tells this store's handles from another's
	leftNote *note  // for the bodies that were removed while attached
	tester   space.Tester
	scratch  []uint32   // for Restore
	detached space.Path // scratch for Detach
	faults   *faults.Report
	anyFault bool // a body may have an error that EndFrame has not reported
}

// An Entry is the store's own record of an object. The game cannot reach it,
// so it stays right whatever is done to the Body. It fills one cache line.
type Entry struct {
	body  *Body         // nil once removed
	data  ancestry.Word // of the outermost object; its kind has the other half
	added uint64        // its number among all the adds

	// Copies from the Body, which hold while the form is Disc.
	centre geom.Vec
	radius float64
	filter uint32 // its layers over those that it excludes, each folded to 16 bits
	form   Form

	stamp uint16
	tick  uint16 // of the last step that examined it
	kind  uint16
	flags entryFlags
	// A query that brings the index up to date writes lists, while goroutines
	// that need no index read the other fields. So it has a byte of its own.
	lists listFlags
}

type entryFlags uint8

const (
	isStepped     entryFlags = 1 << iota // a Step or Keep has seen it, so an end may need it after its removal
	isSpawned                            // it is not in the address book
	isCustom                             // its shape runs the game's code
	hasPath                              // the slot has a place in the journal, which outlives a removal
	inRide                               // it has been a rider or a ground, so a teleport must see to its rides
	wasTeleported                        // since TakeTeleport
)

// Init readies an empty store, which reports misuse to report.
func (s *Store) Init(torus space.Torus, report *faults.Report) {
	s.id, s.interior, s.tester.Torus, s.faults = recorder.NewOwner(), torus.Interior(), torus, report
	s.leftNote = &note{left: weak.Make(s)}
	s.clock = 1 // the revision 0 is that of what has never been
}

// ID returns a number that no other store or pool has, and 0 before Init.
func (s *Store) ID() uint64 { return s.id }

// Torus returns the space that the bodies are in.
func (s *Store) Torus() space.Torus { return s.tester.Torus }

// Slots returns how many slots have ever been used.
func (s *Store) Slots() int { return len(s.entries) }

// Adds returns the number of the latest Add.
func (s *Store) Adds() uint64 { return s.adds }

// Entry returns the record of a slot. The pointer holds until the next Add.
func (s *Store) Entry(slot uint32) *Entry { return &s.entries[slot] }

// Entries returns the records of all slots, for reading.
func (s *Store) Entries() []Entry { return s.entries }

// Ref returns the reference to the object in a slot.
func (s *Store) Ref(slot uint32) slots.Ref { return s.slots.Ref(slot) }

// Live reports whether the object that a reference names is still in the store.
func (s *Store) Live(ref slots.Ref) bool { return s.slots.Live(ref) }

// Object returns the outermost object of a slot, removed or not.
func (s *Store) Object(slot uint32) any {
	e := &s.entries[slot]
	return ancestry.Words{Type: s.byKind[e.kind].word, Data: e.data}.Any()
}

// Intact returns the Body of a slot, and nil if it is removed or overwritten.
func (s *Store) Intact(slot uint32) *Body {
	if e := &s.entries[slot]; e.Holds(s, slot) {
		return e.body
	}
	return nil
}

// Holds reports whether b, which is no copy, is in s. One that has been overwritten is not, and is suspected.
func (s *Store) Holds(b *Body) bool {
	if b.store != s {
		return false
	}
	intact := s.entries[b.slot].Holds(s, b.slot)
	if !intact {
		s.Suspect(b.slot)
	}
	return intact
}

// Older reports whether the object in slot a was added before the one in slot b.
func (s *Store) Older(a, b uint32) bool { return s.entries[a].added < s.entries[b].added }

// ByAge returns a pair with its older object first.
func (s *Store) ByAge(p slots.Pair) (older, newer uint32) {
	if s.Older(p.B, p.A) {
		return p.B, p.A
	}
	return p.A, p.B
}

// Holds reports whether the entry, which is that of a slot of s, has a body that is intact.
func (e *Entry) Holds(s *Store, slot uint32) bool {
	return e.body != nil && e.body.is(s, slot, e.stamp)
}

func (b *Body) is(s *Store, slot uint32, stamp uint16) bool {
	return b.store == s && b.slot == slot && b.stamp == stamp
}

// Body returns the body, which may be overwritten, and nil once it is removed.
func (e *Entry) Body() *Body { return e.body }

// Data returns the pointer to the outermost object.
func (e *Entry) Data() ancestry.Word { return e.data }

// Added returns the number of the object's Add, from 1.
func (e *Entry) Added() uint64 { return e.added }

// Kind returns the index of the object's type.
func (e *Entry) Kind() uint16 { return e.kind }

// enter gives a body a slot.
func (s *Store) enter(b *Body, kind uint16) {
	ref := s.slots.Take()
	s.entries = grow.To(s.entries, s.slots.Len())
	s.adds++
	object, e := ancestry.WordsOf(b.object), &s.entries[ref.Index]
	*e = Entry{body: b, data: object.Data, added: s.adds, stamp: b.stamp, kind: kind, flags: e.flags & hasPath, lists: e.lists}
	s.join(kind, ref, s.adds)
	b.store, b.slot, b.id, b.seen = s, ref.Index, s.adds, s.mark()
	b.flags &^= wasRemoved | wasSpawned | inFamily | wasRedirected
	s.anyFault = s.anyFault || b.Faulty()
	s.restartPath(b)
	s.MarkDirty(b.slot)
}
