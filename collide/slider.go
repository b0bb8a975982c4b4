package collide

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/store"
)

// A slider moves the search's probe through the solids.
type slider struct {
	*query.Query
	result SlideResult

	up       geom.Vec // zero when seen from above
	steepest geom.Rot // floor
	snap     float64  // negative for the default
	stepUp   float64
	carry    geom.Vec

	walking         bool // the motion does not go up
	dropping        bool // its feet are in a one-way platform
	ground, blocker surface

	size     float64 // of the probe
	rounding float64 // of its coordinates
}

// A surface is a solid that the probe has come up against. The zero surface is none.
type surface struct {
	body   *store.Body
	normal geom.Vec
	other  geom.Vec // where two corners meet, the normal of the other face
}

func (s *slider) surfaceAt(slot uint32, hit geom.Hit) surface {
	return surface{s.Store.Entry(slot).Body(), hit.Normal, hit.Other}
}

func (s *slider) slide(delta geom.Vec) {
	s.walking = s.up != (geom.Vec{}) && delta.Dot(s.up) <= float64(0x1p-48*delta.Len())
	s.ride()
	s.result.Stuck = !s.pushOut()
	if s.walking {
		s.walk(delta)
	} else {
		s.move(delta)
	}
	for _, touched := range [...]surface{s.blocker, s.ground} {
		if touched.body != nil {
			s.Tester.Close(&s.Probe, touched.body.At(), &s.Probe, touched.normal.Add(touched.other).Scale(-0.5), delta.Len())
		}
	}
	if s.result.Floor = s.ground.body != nil; s.result.Floor {
		s.result.Ground, s.result.GroundNormal = s.ground.body.Object().(Object), s.ground.normal.Array()
	}
}

// ride follows the ground's motion, sliding along anything in the way.
func (s *slider) ride() {
	if s.carry != (geom.Vec{}) {
		rider := slider{Query: s.Query, size: s.size, rounding: s.rounding, steepest: geom.Identity}
		rider.move(s.carry)
	}
}

// walk is move for a body that keeps to the floor.
func (s *slider) walk(delta geom.Vec) {
	from := s.Probe.Pos
	_, _, grounded := s.floorWithin(0)
	landed := s.move(delta)
	if grounded && s.result.Wall && s.stepUp > 0 {
		s.climb(from, delta)
	}
	reach := 0.0
	if grounded || landed {
		reach = s.snapDistance(s.Probe.Pos.Sub(from))
	}
	floor, drop, _ := s.floorWithin(reach)
	s.advance(drop, 1)
	s.ground = floor
}

// climb tries the move again as up, across and down, and keeps that if it gets farther.
func (s *slider) climb(from, delta geom.Vec) {
	blocked, stop := *s, s.Probe.Pos
	s.Probe.Pos, s.result, s.blocker = from, SlideResult{Stuck: s.result.Stuck}, surface{}
	lift := s.up.Scale(s.stepUp)
	if _, hit, ok := s.cast(lift, lift); ok {
		lift = lift.Scale(hit.Fraction)
	}
	s.advance(lift, 1)
	across := delta.Sub(s.up.Scale(delta.Dot(s.up)))
	s.move(across)
	_, drop, ok := s.floorWithin(lift.Len())
	if s.advance(drop, 1); !ok || s.Probe.Pos.Sub(stop).Dot(across.Unit()) <= s.least() {
		*s = blocked
		s.Probe.Pos = stop
	}
}

// snapDistance is enough to undo what the body has climbed, and to follow the
// steepest floor down from there.
func (s *slider) snapDistance(moved geom.Vec) float64 {
	if s.snap >= 0 {
		return s.snap
	}
	return max(s.stepUp, math.Abs(moved.Cross(s.up))*s.steepest.Sin/s.steepest.Cos+max(0, moved.Dot(s.up)))
}

// floorWithin looks down for a floor, and returns the move onto it.
func (s *slider) floorWithin(reach float64) (floor surface, drop geom.Vec, ok bool) {
	if torus := s.Tester.Torus; torus.Wraps() {
		reach = min(reach, torus.Size.X+torus.Size.Y)
	}
	down := s.up.Scale(-reach - s.least())
	slot, hit, ok := s.cast(down, down)
	if !ok {
		return floor, drop, false
	}
	floor, drop = s.surfaceAt(slot, hit), down.Scale(hit.Fraction)
	if s.isFloor(hit.Normal) {
		return floor, drop, true
	}
	if s.isWedged(drop, hit.Normal) {
		floor.normal = s.up
		return floor, drop, true
	}
	return surface{}, geom.Vec{}, false
}

// isWedged reports whether the probe, after a drop onto a steep slope, is kept
// from sliding down it. A crease holds a body up as a floor would.
func (s *slider) isWedged(drop, normal geom.Vec) bool {
	start := s.Probe.Pos
	s.advance(drop, 1)
	_, downhill := s.deflect(s.up.Neg(), normal)
	wedged := !s.isClear(downhill)
	s.Probe.Pos = start
	return wedged
}

func (s *slider) isFloor(normal geom.Vec) bool { return normal.Dot(s.up) >= s.steepest.Cos }
