// Package mover slides a character through solids.
//
// A slide gathers the convex pieces of the solids near the body once, into a
// [scene], so that separate bodies and the parts of one shape are the same
// thing to it. The body never turns, so each pair of a piece of the body and a
// piece of a solid rules out a convex set of positions: an [obstacle]. What is
// left is to move a point among obstacles.
//
// A slide runs these stages in order, each in a file of its own: the carry of
// its ground, the pushes of swept solids, recovery from any overlap, the body's
// own move, and the last adjustment that leaves it in touch.
package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

type vec = geom.Vec

// A Request describes one slide. Its numbers must be valid.
type Request struct {
	Body  narrow.Placed
	Delta vec
	Torus space.Torus

	Up       vec      // a unit vector, or zero when seen from above
	Steepest geom.Rot // the slope of the steepest floor
	Snap     float64  // negative for the default
	StepUp   float64
	Nudge    float64

	Carry vec
	Ride  *Motion // of the ground to follow, or nil
}

// SlopeLimit returns the Steepest of a request for a slope in radians.
func SlopeLimit(radians float64) geom.Rot {
	// A slope that is built at the limit must not fall on either side of it by rounding.
	return geom.NewRot(min(radians+1e-7, math.Pi/2-1e-3))
}

// MaxHits is how many of a slide's hits its result keeps.
const MaxHits = 8

// A Result says how a slide went.
type Result struct {
	Pos                         vec // not folded into the torus
	Floor, Wall, Ceiling, Stuck bool
	Ground                      Hit // if Floor is set
	Hits                        []Hit
}

// A Hit is a surface that the body has come up against.
type Hit struct {
	Solid         Solid
	Fraction      float64 // of the body's own move that was spent by then
	Point, Normal vec
	Part          int32
}

// A Mover is the scratch memory of one slide at a time. The zero Mover is
// ready, and nothing carries over from one slide to the next.
type Mover struct {
	req    Request
	source Source
	result Result
	pos    vec // where the body is now
	start  vec

	body   body
	scene  scene // the body among all solids
	dot    scene // a single point among all solids
	pusher scene // the body among the solids of the convoy
	probe  scene // a single point among the solids of another scene
	convoy convoy

	// grounded says that the body has had a floor under it during this slide.
	grounded bool
	// climbed is how far slopes have raised it while it was carried or pushed.
	climbed float64
	// lifted is how far one-way platforms have raised it.
	lifted float64
	// crushed is the normal of a swept solid that it could not give way to, or zero.
	crushed vec
	// blocker is the last wall or ceiling that it met.
	blocker Hit

	motions motions
	turns   []turn
	dropped []uint64 // the ages of sinking one-way platforms that the body is dropping through
	exits   []plane
	posed   narrow.Placed // the body, as an argument of the tester
	tester  space.Tester
	scratch narrow.Scratch
}

// Slide moves a body through the solids of a source. The result is good until the next call.
func (m *Mover) Slide(source Source, req *Request) *Result {
	m.begin(source, req)
	m.carry()
	m.giveWay()
	mobile := m.recover()
	if mobile {
		m.travel(req.Delta)
	}
	m.touch()
	m.result.Pos = m.pos
	return &m.result
}

func (m *Mover) begin(source Source, req *Request) {
	m.req, m.source, m.tester.Torus = *req, source, req.Torus
	m.result = Result{Hits: m.result.Hits[:0]}
	m.pos = req.Body.Pos
	m.grounded, m.climbed, m.lifted, m.crushed, m.blocker = false, 0, 0, vec{}, Hit{}
	m.dropped = m.dropped[:0]
	m.body.set(m, &req.Body)
	if req.Ride != nil {
		m.req.Carry = req.Carry.Add(m.rideMotion())
	}
	reach := req.Delta.Len() + m.req.Carry.Len() + req.StepUp
	m.scene.open(m, source, m.body.pieces.List, reach)
	m.dot.open(m, source, dotPieces[:], reach)
	m.body.thickness = float64(bodyThickness * m.scene.skin)
	m.scene.cover(m.pos)
}

// setOut fixes the position that the slide starts from.
func (m *Mover) setOut() {
	m.pos = m.scene.liftOff(m.pos)
	m.start = m.pos
}

// forget drops the mover's pointers to the solids of the last slide.
func (m *Mover) forget() {
	for _, s := range [...]*scene{&m.scene, &m.dot, &m.pusher, &m.probe} {
		clear(s.solids)
	}
	m.motions.forget()
	m.convoy.members.forget()
	clear(m.result.Hits)
	m.result.Ground, m.blocker = Hit{}, Hit{}
}

// travel makes the body's own move, and finds the floor at its end.
func (m *Mover) travel(delta vec) {
	up := m.req.Up
	if rise := delta.Dot(up); rise > 0 && m.lifted > 0 {
		// A one-way platform and the body rise at the same time, not one after the other.
		delta = delta.AddScaled(up, -min(rise, m.lifted))
	}
	onFoot := up != (vec{}) && delta.Dot(up) <= float64(angleRounding*m.req.Delta.Len())
	if onFoot {
		m.walk(delta)
	} else if m.move(delta, leaping) {
		m.settle(0)
	}
}

func (m *Mover) isFloor(normal vec) bool {
	return m.req.Up != (vec{}) && normal.Dot(m.req.Up) >= m.req.Steepest.Cos
}

// upOrAny is Up or, seen from above, a direction that settles ties.
func (m *Mover) upOrAny() vec {
	if m.req.Up == (vec{}) {
		return vec{Y: 1}
	}
	return m.req.Up
}
