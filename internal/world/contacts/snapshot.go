package contacts

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Snapshot is a copy of the contacts of a [Set] between steps, when each is
// owed an end. One that is saved into again reuses its memory.
type Snapshot struct {
	ids      []uint32 // rising
	contacts []Contact
	rests    []rest            // of those contacts that have one
	deferred []narrow.Deferred // likewise
	missing  []cursor          // scratch: the contacts that Restore has to open again
}

// A cursor is the place of one contact in each list of a snapshot.
type cursor struct{ contact, rest, deferred int }

func (at *cursor) pass(c *Contact) {
	at.contact++
	switch {
	case c.count == isDeferred:
		at.deferred++
	case c.count >= hasRest:
		at.rest++
	}
}

// Save copies the contacts.
func (s *Set) Save(into *Snapshot) {
	clear(into.deferred) // lets go of their shapes
	into.ids, into.contacts, into.rests, into.deferred = into.ids[:0], into.contacts[:0], into.rests[:0], into.deferred[:0]
	for id := range s.begun() {
		c := s.At(id)
		into.ids, into.contacts = append(into.ids, id), append(into.contacts, *c)
		switch {
		case c.count == isDeferred:
			into.deferred = append(into.deferred, *s.deferral(id))
		case c.count >= hasRest:
			into.rests = append(into.rests, *s.rest(id))
		}
	}
}

// Restore leaves the set with just the contacts of a snapshot. Those that it
// has kept all along stay awake or asleep, so a pile at rest is not disturbed.
func (s *Set) Restore(from *Snapshot) {
	s.ready()
	for len(from.ids) > 0 && int(from.ids[len(from.ids)-1]) >= len(s.chunks)*chunkSize {
		s.addChunk() // Recover has let go of some
	}
	from.missing = from.missing[:0]
	var next cursor
	for id := range uint32(len(s.chunks) * chunkSize) {
		c := s.At(id)
		wasSaved := next.contact < len(from.ids) && from.ids[next.contact] == id
		kept := wasSaved && c.State == Begun && c.Pair == from.contacts[next.contact].Pair
		if !kept && c.State == Begun {
			s.Wake(c.A)
			s.Close(id)
		}
		switch {
		case kept:
			s.copyBack(id, from, next)
		case wasSaved:
			from.missing = append(from.missing, next)
		default:
			continue
		}
		next.pass(&from.contacts[next.contact])
	}
	for _, at := range from.missing {
		s.copyBack(s.Reopen(from.contacts[at.contact].Pair), from, at)
	}
}

func (s *Set) copyBack(id uint32, from *Snapshot, at cursor) {
	c := s.At(id)
	*c = from.contacts[at.contact]
	switch {
	case c.count == isDeferred:
		*s.deferral(id) = from.deferred[at.deferred]
	case c.count >= hasRest:
		r := &from.rests[at.rest]
		s.setRest(id, c, &geom.Touch{Manifold: geom.Manifold{Points: [2]geom.Vec{1: r.second}, PartA: r.partA, PartB: r.partB}})
	}
}

// Reopen adds, between steps, a contact that is awake and owed an end. The pair must have none.
func (s *Set) Reopen(pair Pair) uint32 {
	s.ready()
	if len(s.free) == 0 {
		s.addChunk()
	}
	id := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	*s.At(id) = Contact{Pair: pair, State: Begun}
	s.byPair.insert(id, s.chunks)
	s.awake.Add(id)
	return id
}
