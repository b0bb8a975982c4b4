package collide

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// pushOut moves the probe out of any overlap, and reports whether it could.
func (s *slider) pushOut() bool {
	start := s.Probe.Pos
	for range 8 {
		push, overlaps := s.deepest()
		if !overlaps {
			return true
		}
		s.Probe.Pos = s.Probe.Pos.Add(push)
	}
	s.Probe.Pos = start
	return s.escape()
}

// deepest returns the move out of the deepest overlap that is more than rounding.
func (s *slider) deepest() (push geom.Vec, overlaps bool) {
	depth, from := s.rounding/8, uint32(0)
	s.Delta, s.dropping = geom.Vec{}, false
	s.Contacts(func(slot uint32, m *geom.Manifold) {
		if s.isOneWay(slot) && !s.catches(slot, m) {
			s.dropping = s.dropping || s.isFloor(m.Normal.Neg()) && m.Depth > s.least()
		} else if m.Depth > depth || overlaps && m.Depth == depth && s.Store.Older(slot, from) {
			push, overlaps, depth, from = m.Normal.Scale(-m.Depth), true, m.Depth, slot
		}
	})
	return push, overlaps
}

// catches reports whether a one-way platform that overlaps the probe was under it before its own last move.
func (s *slider) catches(slot uint32, m *geom.Manifold) bool {
	var path space.Path
	s.Store.Path(s.Store.Entry(slot).Body(), &path)
	out := m.Normal.Neg()
	return s.walking && s.isFloor(out) && m.Depth <= max(0, path.To.Sub(path.From).Dot(out))+s.least()
}

// escape is for a probe among solids that each push it into the next. It takes
// the nearest free place along either axis, up first. Only a buried probe looks
// far: one that is squeezed must not come out on the other side of a wall.
func (s *slider) escape() bool {
	start, up, box := s.Probe.Pos, s.upOrAny(), s.Box()
	extent, stride, strides := box.Max.Sub(box.Min), 0.125, 4
	if s.isSolid(box.Min.Add(extent.Scale(0.5))) {
		extent, stride, strides = geom.Vec{X: s.size, Y: s.size}, 0.25, 64
	}
	for i := 1; i <= strides; i++ {
		for _, dir := range [...]geom.Vec{up, up.Right(), up.Left(), up.Neg()} {
			s.Probe.Pos = start.Add(geom.Vec{X: dir.X * extent.X, Y: dir.Y * extent.Y}.Scale(float64(i) * stride))
			if _, overlaps := s.deepest(); overlaps {
				continue
			}
			back := start.Sub(s.Probe.Pos)
			if _, hit, ok := s.cast(back, back); ok {
				s.advance(back, hit.Fraction)
			}
			return true
		}
	}
	s.Probe.Pos = start
	return false
}

func (s *slider) isSolid(point geom.Vec) (solid bool) {
	probe, delta := s.Probe, s.Delta
	defer func() { s.Probe, s.Delta = probe, delta }()
	s.AimRay(point, geom.Vec{})
	s.Hits(func(slot uint32, _ *geom.Hit) float64 {
		solid = solid || !s.isOneWay(slot)
		return 1
	})
	return solid
}
