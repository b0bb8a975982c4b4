// Package mover slides a character through solids.
//
// A slide gathers the exposed surface of the solids near the body into a [scene], so
// separate bodies and the parts of one shape are the same thing to it, and it
// meets no seams. The body never turns, so what is left is to move a point among obstacles.
//
// A slide runs these stages in order, each in a file of its own: the carry of its
// ground, the pushes of swept solids, recovery from any overlap, the body's own move, and
// the last adjustment that leaves it in touch. Each takes a position, and returns the next.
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
	body   body
	thick  thickened // in place of a body with no thickness

	scene   scene // the body among all solids
	probe   scene // a single point among all solids
	pushing scene // the body among the pushers
	pushers pushers
	search  search
	rail    rail

	// grounded says that the body has had a floor under it during this slide.
	grounded bool
	// climbed is how far slopes have raised it while it was carried or pushed.
	climbed float64
	// lifted is how far one-way platforms have raised it.
	lifted float64
	// crushed is the normal of a swept solid that it could not give way to, or zero.
	crushed vec
	// nudged is the direction in which it was last nudged past a corner, or zero. No later nudge may head against that.
	nudged vec
	// blocker is the last wall or ceiling that it met.
	blocker Hit

	motions motions
	passes  []pass
	dropped []uint64 // the ages of sinking one-way platforms that the body is dropping through

	// Arguments of the narrow phase escape, so they live here and not on the stack.
	posed   narrow.Placed
	tester  space.Tester
	scratch narrow.Scratch
}

// Slide moves a body through the solids of a source. The result is good until the next call.
func (m *Mover) Slide(source Source, req *Request) *Result {
	m.begin(source, req)
	pos := req.Body.Pos
	calm := m.isCalm()
	if calm && m.isInTheOpen() {
		m.result.Pos = pos.Add(req.Delta)
		return &m.result
	}
	if m.prepare(); calm && m.glide(pos, req.Delta) {
		return &m.result
	}
	return m.runStages(pos)
}

func (m *Mover) runStages(pos vec) *Result {
	pos = m.carry(m.makeRoomAtStart(pos))
	pos = m.giveWay(pos)
	pos, mobile := m.recover(pos)
	if mobile && m.result.Stuck && m.crushed != (vec{}) {
		pos = m.crawl(pos)
	} else if mobile {
		pos = m.travel(pos, m.req.Delta)
	}
	m.result.Pos = m.touch(pos)
	return &m.result
}

// begin does as little as isInTheOpen needs.
func (m *Mover) begin(source Source, req *Request) {
	m.req, m.source = *req, source
	r := &m.result
	r.Floor, r.Wall, r.Ceiling, r.Stuck, r.Ground.Solid.Age, r.Hits = false, false, false, false, 0, r.Hits[:0]
	m.body.place(&req.Body)
	m.openScene()
}

func (m *Mover) openScene() {
	req := &m.req
	magnitude := geom.Max(geom.Max(m.body.box.Reach(), req.Torus.Size.Reach()), req.Body.Pos.Reach())
	reach := req.Delta.Len() + req.StepUp
	if req.Carry != (vec{}) {
		magnitude, reach = max(magnitude, req.Body.Pos.Add(req.Carry).Reach()), reach+req.Carry.Len()
	}
	m.scene.open(m, m.source, &m.body.shape, reach, tolerancesFor(magnitude, m.body.size))
}

// prepare readies the mover for the stages.
func (m *Mover) prepare() {
	m.grounded, m.climbed, m.lifted, m.crushed, m.nudged, m.blocker = false, 0, 0, vec{}, vec{}, Hit{}
	m.dropped, m.tester.Torus, m.thick.width = m.dropped[:0], m.req.Torus, 0
	m.body.set(&m.scratch, m.scene.Tolerances)
	if m.req.Ride != nil {
		m.req.Carry = m.req.Carry.Add(m.rideMotion())
		m.openScene()
	}
	m.probe.open(m, m.source, &point, m.scene.margin, m.scene.Tolerances)
}

// forget drops the mover's pointers to the solids of the last slide.
func (m *Mover) forget() {
	for _, s := range [...]*scene{&m.scene, &m.probe, &m.pushing} {
		clear(s.solids)
		s.solids = s.solids[:0]
	}
	m.motions.forget()
	m.pushers.members.forget()
	clear(m.result.Hits)
	m.result.Ground.Solid.At, m.blocker.Solid.At = nil, nil
}

// travel makes the body's own move, and finds the floor at its end.
func (m *Mover) travel(pos, delta vec) vec {
	up := m.req.Up
	if rise := delta.Dot(up); rise > 0 && m.lifted > 0 {
		// A one-way platform and the body rise at the same time, not one after the other.
		delta = delta.AddScaled(up, -min(rise, m.lifted))
	}
	if up != (vec{}) && delta.Dot(up) <= float64(angleRounding*m.req.Delta.Len()) {
		return m.walk(pos, delta)
	}
	pos, landed := m.move(pos, delta, ownMove|nudging)
	if landed {
		return m.settle(pos, 0)
	}
	return pos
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
