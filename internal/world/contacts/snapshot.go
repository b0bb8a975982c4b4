package contacts

import (
	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Snapshot is a copy of the contacts of a [Set] between steps, when each is
// owed an end. One that is saved into again reuses its memory.
type Snapshot struct {
	ids      []uint32 // rising
	contacts []Contact
	rests    []rest // of those contacts that have one
	missing  []missing
}

// A missing contact is one that Restore has to open again.
type missing struct{ contact, rest int }

// Save copies the contacts.
func (s *Set) Save(into *Snapshot) {
	into.ids, into.contacts, into.rests = into.ids[:0], into.contacts[:0], into.rests[:0]
	for id := range uint32(len(s.chunks) * chunkSize) {
		if c := s.At(id); c.State == Begun {
			s.Complete(id)
			into.ids, into.contacts = append(into.ids, id), append(into.contacts, *c)
			if c.count >= hasRest {
				into.rests = append(into.rests, *s.rest(id))
			}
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
	var next missing
	for id := range uint32(len(s.chunks) * chunkSize) {
		c := s.At(id)
		wasSaved := next.contact < len(from.ids) && from.ids[next.contact] == id
		kept := wasSaved && c.State == Begun && c.Pair == from.contacts[next.contact].Pair
		switch {
		case kept:
			s.copyBack(id, from, next)
		case c.State == Begun:
			s.Wake(c.A)
			s.Close(id)
		}
		if wasSaved {
			if !kept {
				from.missing = append(from.missing, next)
			}
			next.rest += int(from.contacts[next.contact].count / hasRest)
			next.contact++
		}
	}
	for _, m := range from.missing {
		s.copyBack(s.Reopen(from.contacts[m.contact].Pair), from, m)
	}
}

func (s *Set) copyBack(id uint32, from *Snapshot, at missing) {
	c := s.At(id)
	*c = from.contacts[at.contact]
	if c.count >= hasRest {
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

// Digest returns the hash of the contacts that are owed an end, given that of each body.
func (s *Set) Digest(ofBody func(slot uint32) digest.Digest) (sum digest.Digest) {
	var m geom.Touch
	for id := range uint32(len(s.chunks) * chunkSize) {
		c := s.At(id)
		if c.State != Begun {
			continue
		}
		s.Load(id, &m)
		d := digest.Of(uint64(ofBody(c.A))).Uint(uint64(ofBody(c.B))).Pair(m.Normal.X, m.Normal.Y).Pair(m.Depth, m.Fraction)
		if m.Count > 0 {
			d = d.Pair(m.Points[0].X, m.Points[0].Y)
		}
		if needsRest(&m) {
			d = d.Uint(uint64(uint32(m.PartA))<<32 | uint64(uint32(m.PartB)))
		}
		if m.Count > 1 {
			d = d.Pair(m.Points[1].X, m.Points[1].Y)
		}
		sum += d.Member()
	}
	return sum
}
