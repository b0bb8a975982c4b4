package mover

import "math"

// walk is the body's own move when that does not rise. It keeps to the floor.
func (m *Mover) walk(delta vec) {
	from := m.pos
	var landed bool
	if m.req.StepUp > 0 {
		landed = m.walkWithSteps(delta)
	} else {
		landed = m.move(delta, leaping&^dodging)
	}
	if landed || m.grounded || m.stands(from) {
		m.settle(m.snapDistance(from))
	} else {
		m.settle(0)
	}
}

// walkWithSteps is move for a body that climbs steps if it is on a floor.
func (m *Mover) walkWithSteps(delta vec) (landed bool) {
	from, base := m.pos, math.Inf(-1)
	if floor, standing := m.floorWithin(from, 0); standing {
		m.grounded, base = true, floor.contact(floor.at, floor.normal).Dot(m.req.Up)
		if floor.edge {
			delta = m.across(delta) // the edge takes the fall, as a floor would
		}
	}
	if !m.grounded {
		return m.move(delta, leaping&^dodging)
	}
	landed = m.move(delta, leaping&^dodging|climbing)
	m.climbPlatform(from, base)
	return landed
}

// stands reports whether the body has a floor under it at a position.
func (m *Mover) stands(at vec) bool {
	_, ok := m.floorWithin(at, 0)
	return ok
}

// snapDistance is enough to undo what the body has climbed since it left a
// position, and to follow the steepest floor down from there.
func (m *Mover) snapDistance(from vec) float64 {
	if m.req.Snap >= 0 {
		return m.req.Snap
	}
	up, steepest, moved := m.req.Up, m.req.Steepest, m.pos.Sub(from)
	// A carry or a push may have taken it off the floor before that.
	run := math.Abs(moved.Cross(up)) + math.Abs(from.Sub(m.start).Cross(up))
	tilt := 0.0
	if ride := m.req.Ride; ride != nil {
		tilt = float64(min(math.Abs(ride.Path.Turn), 1) * m.body.size)
	}
	return max(m.req.StepUp, run*steepest.Sin/steepest.Cos+max(0, moved.Dot(up))+m.climbed+tilt)
}

// settle puts the body on a floor that is within reach below it, if there is one.
func (m *Mover) settle(reach float64) {
	if floor, ok := m.floorWithin(m.pos, reach); ok {
		m.pos, m.result.Floor, m.result.Ground = floor.at, true, floor.hit(floor.at)
		if floor.wedged || floor.edge {
			m.result.Ground.Normal = m.req.Up
		}
	}
}

// A foothold is a place where the body can stand.
type foothold struct {
	face
	at     vec
	wedged bool // between slopes that are each too steep
	edge   bool // on the edge of a step, where only StepUp holds it
}

// floorWithin looks down from a position for a place to stand.
func (m *Mover) floorWithin(from vec, reach float64) (floor foothold, ok bool) {
	s, which := &m.scene, everything
	if torus := m.req.Torus; torus.Wraps() {
		reach = min(reach, torus.Size.X+torus.Size.Y)
	}
	if m.req.StepUp > 0 {
		which |= edges
	}
	down := m.req.Up.Scale(-reach - s.least)
	end := s.cast(from, down, which)
	if end.by == nil {
		return foothold{}, false
	}
	floor.at = end.at
	faces := s.facesOf(end, down, which)
	if floor.face, ok = s.broadest(faces, end.at, func(f face) bool { return m.isFloor(f.normal) }); ok {
		return floor, true
	}
	if which&edges != 0 {
		floor.face, floor.edge = s.broadest(faces, end.at, func(f face) bool { return m.isEdge(f, end.at) })
		if floor.edge {
			return floor, true
		}
	}
	// A crease that keeps the body from sliding down either side holds it up as a floor would.
	fall := m.req.Up.Scale(-max(m.body.size, s.least))
	for _, f := range faces {
		if _, downhill := m.deflect(fall, f.normal); opposes(f.normal, fall) && s.allows(end.at, downhill) {
			return foothold{}, false
		}
	}
	floor.face, floor.wedged = s.broadest(faces, end.at, func(f face) bool { return opposes(f.normal, fall) })
	return floor, floor.wedged
}
