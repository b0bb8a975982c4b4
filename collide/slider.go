package collide

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geom"
)

// A slider moves the search's probe through the solids.
type slider struct {
	search
	result SlideResult

	up       geom.Vec // zero when seen from above
	steepest geom.Rot // floor
	snap     float64  // negative for the default

	size     float64 // of the probe
	rounding float64 // of its coordinates
}

// maxBends is how many surfaces one slide follows, as over a hill of small tiles.
const maxBends = 64

func (s *slider) slide(delta geom.Vec) {
	if !s.pushOut() {
		s.result.Stuck = true
		return
	}
	from, rise := s.probe.Pos, delta.Dot(s.up)
	walking := s.up != (geom.Vec{}) && rise <= float64(0x1p-48*delta.Len())
	grounded := false
	if walking {
		_, _, _, grounded = s.floorWithin(0)
	}
	landed, wedged := s.move(delta)
	if !walking {
		return
	}
	reach := 0.0
	if grounded || landed {
		reach = s.snapDistance(s.probe.Pos.Sub(from))
	}
	if slot, normal, drop, ok := s.floorWithin(reach); ok {
		s.advance(drop, 1)
		s.stand(slot, normal)
	} else if !wedged {
		s.result.Floor, s.result.Ground, s.result.GroundNormal = false, nil, [2]float64{}
	}
}

// snapDistance is enough to undo what the body has climbed, and to follow the
// steepest floor down from there.
func (s *slider) snapDistance(moved geom.Vec) float64 {
	if s.snap >= 0 {
		return s.snap
	}
	return math.Abs(moved.Cross(s.up))*s.steepest.Sin/s.steepest.Cos + max(0, moved.Dot(s.up))
}

// floorWithin looks down for a floor, and returns the move onto it.
func (s *slider) floorWithin(reach float64) (slot uint32, normal, drop geom.Vec, ok bool) {
	if torus := s.world.torus; torus.Wraps() {
		reach = min(reach, torus.Size.X+torus.Size.Y)
	}
	down := s.up.Scale(-reach - s.least())
	slot, hit, ok := s.cast(down, down)
	return slot, hit.Normal, down.Scale(hit.Fraction), ok && s.isFloor(hit.Normal)
}

func (s *slider) isFloor(normal geom.Vec) bool { return normal.Dot(s.up) >= s.steepest.Cos }

func (s *slider) stand(slot uint32, normal geom.Vec) {
	s.result.Floor, s.result.Ground, s.result.GroundNormal = true, s.world.entries[slot].body.object, normal.Array()
}

// move follows surfaces until the wanted motion is spent or blocked. wedged
// says that it ended between two steep slopes, which hold it as a floor would.
func (s *slider) move(want geom.Vec) (landed, wedged bool) {
	blocking := make([]geom.Vec, 0, 4) // the normals met since the last progress
	next, left := want, 1.0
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
			if wedged = want.Dot(s.up) < 0 && s.cradles(blocking); wedged {
				s.stand(slot, s.up)
			}
			break
		}
		s.record(slot, hit, 1-left)
		blocking = append(blocking, hit.Normal)
		landed = landed || s.isFloor(hit.Normal)
		want, next = s.deflect(want, hit.Normal)
	}
	return landed, wedged
}

// cradles reports whether the surfaces hold the body up from both sides.
func (s *slider) cradles(normals []geom.Vec) bool {
	var left, right, below bool
	for _, n := range normals {
		left, right, below = left || n.Cross(s.up) > 0, right || n.Cross(s.up) < 0, below || n.Dot(s.up) > 0
	}
	return left && right && below
}

// deflect returns what is still wanted after meeting a surface, and the move along it.
func (s *slider) deflect(want, normal geom.Vec) (still, next geom.Vec) {
	along, side := geom.Vec{X: -normal.Y, Y: normal.X}, geom.Vec{X: -s.up.Y, Y: s.up.X}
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
	r := &s.result
	switch {
	case s.isFloor(hit.Normal):
		s.stand(slot, hit.Normal)
	case s.isFloor(hit.Normal.Neg()):
		r.Ceiling = true
	default:
		r.Wall = true
	}
	object := s.world.entries[slot].body.object
	for i := range r.count {
		if r.objects[i] == object && r.hits[i].Normal == hit.Normal.Array() {
			return
		}
	}
	if r.count < maxSlideHits {
		hit.Fraction = spent
		r.objects[r.count], r.hits[r.count] = object, s.world.publishHit(hit)
		r.count++
	}
}
