// Package contacts remembers which pairs of bodies are in contact.
//
// A contact is either awake, and looked at in every step, or asleep in a list
// of each of its bodies, where it costs nothing until one of them changes.
package contacts

import (
	"iter"
	"sync"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// None is the ID of no contact. Its place holds a blank one, which joins no two bodies.
const None = 0

// A Set holds contacts by ID and by pair. The zero Set is empty.
type Set struct {
	awake slots.Set
	mu    sync.Mutex // guards chunks and free between writers
	chunks
	free   []uint32
	byPair table
	sleepers
}

// Find returns the contact of the older body a and the newer b, or None.
func (s *Set) Find(a, b uint32) uint32 { return s.byPair.find(a, b, s.chunks) }

// Len returns the number of contacts that are not closed.
func (s *Set) Len() int { return s.byPair.used }

// Awake yields the contacts that are not asleep, as they lie in memory. The
// loop may close the one that it is given, or put it to sleep.
func (s *Set) Awake() iter.Seq[uint32] { return s.awake.All() }

// Close ends an awake contact. It stays readable until a writer opens another.
func (s *Set) Close(id uint32) {
	c := s.At(id)
	c.State = Closed
	s.byPair.remove(id, c)
	s.awake.Remove(id)
	s.free = grow.Append(s.free, id)
}

// Each visits the contacts that are owed an end, in no order.
func (s *Set) Each(visit func(*Contact, *geom.Touch)) {
	var m geom.Touch
	for id := range s.begun() {
		s.Load(id, &m)
		visit(s.At(id), &m)
	}
}

// Pairs yields the bodies of the contacts that are owed an end, in no order.
func (s *Set) Pairs() iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		for id := range s.begun() {
			if !yield(s.At(id).Pair) {
				return
			}
		}
	}
}

// begun yields the contacts that are owed an end, by rising ID.
func (s chunks) begun() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for id := range uint32(len(s) * chunkSize) {
			if s.At(id).State == Begun && !yield(id) {
				return
			}
		}
	}
}

// HaveBegun reports whether two bodies, in either order, have a contact that is owed an end.
func (s *Set) HaveBegun(a, b uint32) bool {
	id := max(s.Find(a, b), s.Find(b, a))
	return id != None && s.At(id).State == Begun
}

// Partners visits each of the given bodies that has a contact, and maybe other bodies that have one.
func (s *Set) Partners(bodies []uint32, visit func(body uint32)) {
	s.Wake(bodies...)
	for id := range s.Awake() {
		visit(s.At(id).A)
		visit(s.At(id).B)
	}
}

// Recover keeps only the contacts that are owed an end, all awake. It works in
// whatever state a step was broken off.
func (s *Set) Recover() {
	old, w := Set{chunks: s.chunks}, Writer{}
	*s = Set{}
	w.Start(s)
	old.Each(func(c *Contact, m *geom.Touch) {
		id := w.Open(c.Pair)
		w.At(id).State, m.Passed = Begun, false
		w.Store(id, m)
	})
	w.Commit()
}

// ready gives a zero Set its first chunk and its table.
func (s *Set) ready() {
	if len(s.chunks) == 0 {
		s.addChunk()
		s.free = s.free[:chunkSize-1] // the last is None
		s.byPair.next = make([]uint32, chunkSize)
		s.byPair.grow(s.chunks)
	}
}

func (s *Set) addChunk() {
	s.chunks = append(s.chunks, newChunk())
	for i := range chunkSize {
		s.free = grow.Append(s.free, uint32(len(s.chunks)*chunkSize-1-i))
	}
}
