package contacts

import (
	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/geom"
)

// Digest returns the hash of the contacts that are owed an end, given that of each body.
func (s *Set) Digest(ofBody func(slot uint32) digest.Digest) (sum digest.Digest) {
	var m geom.Touch
	for id := range s.begun() {
		c := s.At(id)
		s.Load(id, &m)
		d := digest.Of(uint64(ofBody(c.A))).Uint(uint64(ofBody(c.B))).Pair(m.Normal.X, m.Normal.Y).Pair(m.Depth, m.Fraction)
		d = d.Uint(uint64(uint32(m.PartA))<<32 | uint64(uint32(m.PartB)))
		for _, p := range m.Points[:m.Count] {
			d = d.Pair(p.X, p.Y)
		}
		sum += d.Member()
	}
	return sum
}
