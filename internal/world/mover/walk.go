package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// walk is the body's own move when that does not rise. It keeps to the floor.
func (m *Mover) walk(from, delta vec) vec {
	var pos vec
	var landed bool
	if m.req.StepUp > 0 {
		pos, landed = m.walkWithSteps(from, delta)
	} else {
		pos, landed = m.move(from, delta, ownMove)
	}
	if !landed && !m.grounded && !m.stands(from) {
		return m.settle(pos, 0)
	}
	pos = m.settle(pos, m.snapDistance(from, pos))
	if landed && !m.result.Floor && pos.Sub(from).Reach() <= m.scene.Least {
		// Only the very foot of a slope has taken its fall, and there is no room to climb that.
		pos, _ = m.move(pos, delta.Sub(m.across(delta)), reporting)
		return m.settle(pos, 0)
	}
	return pos
}

// walkWithSteps is move for a body that climbs steps if it is on a floor.
func (m *Mover) walkWithSteps(from, delta vec) (pos vec, landed bool) {
	base := math.Inf(-1)
	if floor, standing := m.floorWithin(from, 0); standing {
		m.grounded, base = true, floor.height(m.req.Up)
		if floor.onStep {
			delta = m.across(delta) // the edge takes the fall, as a floor would
		}
	}
	if !m.grounded {
		return m.move(from, delta, ownMove)
	}
	pos, landed = m.move(from, delta, ownMove|climbing)
	return m.climbPlatform(from, pos, base), landed
}

// stands reports whether the body has a floor under it at a position.
func (m *Mover) stands(at vec) bool {
	_, ok := m.floorWithin(at, 0)
	return ok
}

// snapDistance is enough to undo what the body has climbed on its way from one
// position to another, and to follow the steepest floor down from there.
func (m *Mover) snapDistance(from, to vec) float64 {
	if m.req.Snap >= 0 {
		return m.req.Snap
	}
	up, steepest, moved := m.req.Up, m.req.Steepest, to.Sub(from)
	// A carry or a push may have taken it off the floor before that.
	run := math.Abs(moved.Cross(up)) + math.Abs(from.Sub(m.req.Body.Pos).Cross(up))
	tilt := 0.0
	if ride := m.req.Ride; ride != nil {
		tilt = float64(min(math.Abs(ride.Path.Turn), 1) * m.body.size)
	}
	return geom.Max(m.req.StepUp, run*steepest.Sin/steepest.Cos+geom.Max(0, moved.Dot(up))+m.climbed+tilt)
}

// settle puts the body on a floor that is within reach below it, if there is one, and notes that in the result.
func (m *Mover) settle(pos vec, reach float64) vec {
	floor, ok := m.floorWithin(pos, reach)
	if !ok {
		return pos
	}
	m.result.Floor, m.result.Ground = true, Hit{Solid: *floor.solid, Normal: floor.normal}
	if floor.wedged || floor.onStep {
		m.result.Ground.Normal = m.req.Up
	}
	return floor.at
}

// A foothold is a place where the body can stand.
type foothold struct {
	face
	at     vec
	wedged bool // between slopes that are each too steep
	onStep bool // on the edge of a step, where only StepUp holds it
}

// height returns that of the point that the body stands on.
func (f *foothold) height(up vec) float64 { return f.Contact(f.at, f.normal).Dot(up) }

// floorWithin looks down from a position for a place to stand.
func (m *Mover) floorWithin(from vec, reach float64) (floor foothold, ok bool) {
	s, which := &m.scene, everything
	if torus := m.req.Torus; torus.Wraps() {
		reach = min(reach, torus.Size.X+torus.Size.Y)
	}
	if m.req.StepUp > 0 {
		which |= steps
	}
	down := m.req.Up.Scale(-reach - s.Least)
	end := s.cast(from, down, which)
	if !end.blocked() {
		return foothold{}, false
	}
	floor.at = end.at
	faces := s.facesOf(end, down, which)
	if floor.face, ok = s.broadest(faces, end.at, func(f face) bool { return m.isFloor(f.normal) }); ok {
		return floor, true
	}
	if which&steps != 0 {
		floor.face, floor.onStep = s.broadest(faces, end.at, func(f face) bool { return m.isStep(f, end.at) })
		if floor.onStep {
			return floor, true
		}
	}
	// A crease that keeps the body from sliding down either side holds it up as a floor would.
	fall := m.req.Up.Scale(-max(m.body.size, s.Least))
	for _, f := range faces {
		_, downhill := m.deflect(fall, f.normal)
		if opposes(f.normal, fall) && s.allows(end.at, downhill) && s.castListed(end.at, downhill.Unit().Scale(s.Least), everything).fraction == 1 {
			return foothold{}, false
		}
	}
	floor.face, floor.wedged = s.broadest(faces, end.at, func(f face) bool { return opposes(f.normal, fall) })
	return floor, floor.wedged
}
