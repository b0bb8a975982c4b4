package collide

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// maxBends is how many surfaces one slide follows, as over a hill of small tiles.
const maxBends = 4096

// move follows surfaces until the wanted motion is spent or blocked, and reports whether it met a floor.
func (s *slider) move(want geom.Vec) (landed bool) {
	blocking := make([]geom.Vec, 0, 4) // the normals met since the last progress
	next, left, unjammed := want, 1.0, false
	for range maxBends {
		if next == (geom.Vec{}) {
			break
		}
		slot, hit, ok := s.cast(next, want)
		if !ok {
			s.advance(next, 1)
			break
		}
		s.advance(next, hit.Fraction)
		want, left = want.Scale(1-hit.Fraction), float64(left*(1-hit.Fraction))
		if next.Len()*hit.Fraction > s.rounding {
			blocking = blocking[:0]
		}
		if slices.Contains(blocking, hit.Normal) && !s.isFloor(hit.Normal) || len(blocking) == cap(blocking) {
			if unjammed {
				break
			}
			next = s.unjam(want)
			want, blocking, unjammed = next, blocking[:0], true
			continue
		}
		s.record(slot, hit, 1-left)
		blocking = append(blocking, hit.Normal)
		landed = landed || s.isFloor(hit.Normal)
		want, next = s.deflect(want, hit.Normal)
	}
	return landed
}

// unjam returns a part of want, across or along Up, that the probe is free to
// take although every surface leads into another, as in a gap that just fits.
func (s *slider) unjam(want geom.Vec) geom.Vec {
	up := s.upOrAny()
	rise := up.Scale(want.Dot(up))
	for _, part := range [...]geom.Vec{want.Sub(rise), rise} {
		if part.Len() > s.least() && s.isClear(part) {
			return part
		}
	}
	return geom.Vec{}
}

func (s *slider) upOrAny() geom.Vec {
	if s.up == (geom.Vec{}) {
		return geom.Vec{Y: 1}
	}
	return s.up
}

// deflect returns what is still wanted after meeting a surface, and the move along it.
func (s *slider) deflect(want, normal geom.Vec) (still, next geom.Vec) {
	along, side := normal.Left(), s.up.Left()
	rise, across := want.Dot(s.up), want.Dot(side)
	switch {
	case s.isFloor(normal):
		// The floor takes all of the fall, so that nothing creeps down a slope.
		if math.Abs(across) <= float64(0x1p-48*math.Abs(rise)) {
			across = 0 // rounding, under a slanting Up
		}
		return side.Scale(across).Add(s.up.Scale(max(rise, 0))), along.Scale(across / along.Dot(side))
	case normal.Dot(s.up) > 0 && float64(across*normal.Dot(side)) < 0:
		// Pushing against a steep slope must not gain height.
		return want, along.Scale(rise / along.Dot(s.up))
	}
	return want, along.Scale(want.Dot(along))
}

func (s *slider) record(slot uint32, hit geom.Hit, spent float64) {
	r, met := &s.result, s.surfaceAt(slot, hit)
	switch {
	case s.isFloor(hit.Normal):
		s.ground = met
	case s.isFloor(hit.Normal.Neg()):
		r.Ceiling, s.blocker = true, met
	default:
		r.Wall, s.blocker = true, met
	}
	object := met.body.Object().(Object)
	for i := range r.count {
		if r.objects[i] == object && r.hits[i].Normal == hit.Normal.Array() {
			return
		}
	}
	if r.count < maxSlideHits {
		hit.Fraction = spent
		r.objects[r.count] = object
		publishHit(&hit, &r.hits[r.count], s.Tester.Torus)
		r.count++
	}
}
