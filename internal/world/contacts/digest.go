package contacts

import (
	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/geom"
)

// Digest returns the hash of the contacts that are owed an end, given that of each body.
func (s *Set) Digest(ofBody func(slot uint32) digest.Digest) (sum digest.Digest) {
	var m geom.Touch
	for id := range s.begun() {
		s.Load(id, &m)
		sum += Digest(ofBody(s.At(id).A), ofBody(s.At(id).B), &m).Member()
	}
	return sum
}

// Digest returns the hash of one contact, given those of its bodies.
func Digest(a, b digest.Digest, m *geom.Touch) digest.Digest {
	d := digest.Of(uint64(a)).Uint(uint64(b)).Pair(m.Normal.X, m.Normal.Y).Pair(m.Depth, m.Fraction)
	d = d.Uint(uint64(uint32(m.PartA))<<32 | uint64(uint32(m.PartB)))
	for _, p := range m.Points[:m.Count] {
		d = d.Pair(p.X, p.Y)
	}
	return d
}
