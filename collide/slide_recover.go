package collide

import "github.com/carom/carom/internal/geom"

// pushOut moves the probe out of any overlap, and reports whether it could.
func (s *slider) pushOut() bool {
	start := s.probe.Pos
	for range 8 {
		push, overlaps := s.deepest()
		if !overlaps {
			return true
		}
		s.probe.Pos = s.probe.Pos.Add(push)
	}
	s.probe.Pos = start
	return s.escape()
}

// deepest returns the move out of the deepest overlap that is more than rounding.
func (s *slider) deepest() (push geom.Vec, overlaps bool) {
	depth, from := s.rounding/8, uint32(0)
	s.delta = geom.Vec{}
	s.contacts(func(slot uint32, m *geom.Manifold) {
		if !s.isOneWay(slot) && (m.Depth > depth || overlaps && m.Depth == depth && s.world.older(slot, from)) {
			push, overlaps, depth, from = m.Normal.Scale(-m.Depth), true, m.Depth, slot
		}
	})
	return push, overlaps
}

// escape is for a probe that is buried among solids which each push it into
// the next. It takes the nearest free place along either axis, up first.
func (s *slider) escape() bool {
	const stride, strides = 0.25, 64 // in sizes of the probe
	start, up := s.probe.Pos, s.up
	if up == (geom.Vec{}) {
		up.Y = 1
	}
	for i := 1; i <= strides; i++ {
		for _, dir := range [...]geom.Vec{up, {X: up.Y, Y: -up.X}, {X: -up.Y, Y: up.X}, up.Neg()} {
			s.probe.Pos = start.Add(dir.Scale(float64(i) * stride * s.size))
			if _, overlaps := s.deepest(); overlaps {
				continue
			}
			back := start.Sub(s.probe.Pos)
			if _, hit, ok := s.cast(back, back); ok {
				s.advance(back, hit.Fraction)
			}
			return true
		}
	}
	s.probe.Pos = start
	return false
}
