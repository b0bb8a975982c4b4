package store

import (
	"slices"
	"sync/atomic"

	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/types/ancestry"
)

// buckets lists the objects of each kind. A kind is an index that package rules
// gives to each type of object.
type buckets struct {
	byKind []bucket
	roster
	live int

	loops          atomic.Int32 // how many loops over buckets are under way
	compactionOwed bool
}

type bucket struct {
	refs     []slots.Ref // in the order of adding; some have been removed since
	ids      []uint64    // of the first in each stretch of refs, and so rising
	live     int
	revision uint64        // as a slot has
	digest   digest.Digest // of the type's name
	listed   bool          // the kind is in the roster
	word     ancestry.Word // the type's half of an interface value
}

// stretch is how many objects of a bucket share one of its ids. A removed object
// has no ID to search by, and one for each would take 8 bytes a body.
const stretch = 16

// Len returns the number of objects.
func (s *Store) Len() int { return s.live }

// Kinds returns the kinds that have ever been added, in the order of their first adds.
func (s *Store) Kinds() []uint16 { return s.order }

// Count returns how many objects of a kind there are.
func (s *Store) Count(kind uint16) int {
	if int(kind) >= len(s.byKind) {
		return 0
	}
	return s.byKind[kind].live
}

func (s *Store) bucket(kind uint16) *bucket {
	for int(kind) >= len(s.byKind) {
		s.byKind = append(s.byKind, bucket{})
	}
	return &s.byKind[kind]
}

// list gives the kind of an arrival its place in the roster, if it has none.
func (s *Store) list(a *Arrival) {
	if b := s.bucket(a.Kind); !b.listed {
		b.open(a)
		s.enrol(a.Kind, a.TypeName)
	}
}

// open notes the type of the objects in a bucket, which is about to be listed.
func (b *bucket) open(a *Arrival) {
	b.listed, b.digest, b.word = true, digestName(a.TypeName), ancestry.WordsOf(a.Object).Type
}

func (s *Store) join(kind uint16, ref slots.Ref, id uint64) {
	b := &s.byKind[kind]
	if len(b.refs)%stretch == 0 {
		b.ids = append(b.ids, id)
	}
	b.refs = grow.Append(b.refs, ref)
	b.live++
	b.revision = s.clock
	s.live++
}

func (s *Store) part(kind uint16) {
	s.byKind[kind].live--
	s.byKind[kind].revision = s.clock
	s.live--
	s.compact(&s.byKind[kind])
}

// compact clears the removed out of a bucket once they are the greater part of it.
func (s *Store) compact(b *bucket) {
	switch {
	case len(b.refs) <= 2*b.live:
	case s.Looping():
		s.compactionOwed = true
	default:
		b.refs = slices.DeleteFunc(b.refs, func(ref slots.Ref) bool { return !s.slots.Live(ref) })
		b.ids, b.revision = b.ids[:0], s.clock
		for i := 0; i < len(b.refs); i += stretch {
			b.ids = append(b.ids, s.entries[b.refs[i].Index].added)
		}
	}
}

// Find returns the slot of the object of a kind that has an ID, unless it has been removed.
func (s *Store) Find(kind uint16, id uint64) (slot uint32, ok bool) {
	b := &s.byKind[kind]
	end, _ := slices.BinarySearch(b.ids, id+1) // the stretches before end start at or below id
	if end == 0 {
		return 0, false
	}
	for _, ref := range b.refs[(end-1)*stretch : min(end*stretch, len(b.refs))] {
		if s.entries[ref.Index].added == id && s.slots.Live(ref) {
			return ref.Index, true
		}
	}
	return 0, false
}

// Bucket returns the objects of a kind from the oldest, with some that are no
// longer Live. It stays as it is between BeginLoop and EndLoop.
func (s *Store) Bucket(kind uint16) []slots.Ref { return s.byKind[kind].refs }

// BeginLoop holds off the compacting of buckets.
func (s *Store) BeginLoop() { s.loops.Add(1) }

// Looping reports whether a loop over buckets is under way, on any goroutine.
func (s *Store) Looping() bool { return s.loops.Load() > 0 }

// EndLoop does the compacting that removals had to leave while loops were under way.
func (s *Store) EndLoop() {
	if s.loops.Add(-1) == 0 && s.compactionOwed {
		s.compactionOwed = false
		for _, kind := range s.order {
			s.compact(&s.byKind[kind])
		}
	}
}

// MarkKindDirty has the next Step look at every object of a kind.
func (s *Store) MarkKindDirty(kind uint16) {
	if s.Count(kind) == 0 {
		return
	}
	for _, ref := range s.byKind[kind].refs {
		if s.slots.Live(ref) {
			s.MarkDirty(ref.Index)
		}
	}
}
