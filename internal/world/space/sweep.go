package space

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Sweep is two shapes, which stand at the ends of their paths.
type Sweep struct {
	Shapes [2]*narrow.Placed
	Paths  [2]Path
	// Last is the normal of the contact that they had when they set out, and zero if they had none.
	Last geom.Vec
	// Bounces says that one has been redirected before. Its rule then needs the manifold
	// at the time of impact, where a rule that pushes out needs the one at the end.
	Bounces bool

	copies [2]narrow.Placed
}

// MoveShapeToEnd replaces one shape, which has since moved on, with a copy at the end of its path.
func (s *Sweep) MoveShapeToEnd(i int) {
	path, end := &s.Paths[i], &s.copies[i]
	*end = narrow.Placed{Shape: s.Shapes[i].Shape, Pos: path.To, Rot: geom.NewRot(path.Angle), Angle: path.Angle}
	s.Shapes[i] = end
}

// An Outcome says whether, and how, the shapes of a sweep meet.
type Outcome uint8

// The outcomes of a sweep.
const (
	Apart    Outcome = iota
	Touching         // they overlap from the start, or touch at the end without running into each other
	Grazing          // a shape with no width runs along an edge, which stops it only if that is a seam
	Impact           // one runs into the other
)

// Start returns the fraction of the step from which both are on these paths.
func (s *Sweep) Start() float64 { return max(s.Paths[0].Start, s.Paths[1].Start) }

// Moves reports whether either shape moves or turns.
func (s *Sweep) Moves() bool { return s.Paths[0].Moves() || s.Paths[1].Moves() }

func (s *Sweep) inContact() bool { return s.Last != geom.Vec{} }

func (s *Sweep) opaque() bool {
	return narrow.Opaque(s.Shapes[0].Shape) || narrow.Opaque(s.Shapes[1].Shape)
}

// Turns reports whether any point of either shape follows a curve.
func (s *Sweep) Turns() bool {
	return s.Paths[0].swings(s.Shapes[0]) || s.Paths[1].swings(s.Shapes[1])
}

func (s *Sweep) travel() float64 { return s.Paths[0].Delta().Len() + s.Paths[1].Delta().Len() }

// IsShort reports whether the shapes do not turn, and travel by less than a quarter of the smaller one's size.
func (s *Sweep) IsShort() bool {
	return !s.Turns() && 4*s.travel() < min(extent(s.Shapes[0]), extent(s.Shapes[1]))
}

// Rounding returns the distance between the shapes of a sweep, at a fraction of
// the step, that may be due to rounding. It grows with the way that they have come.
func (t *Tester) Rounding(s *Sweep, fraction float64) float64 {
	size := max(float64(s.travel()*fraction), t.Size.Reach())
	for i, shape := range s.Shapes {
		if fraction < 1 {
			s.Paths[i].Place(shape, fraction, &t.image)
			shape = &t.image
		}
		size = max(size, narrow.Bounds(shape).Reach())
	}
	return Slack(size)
}

// Moment returns the share of the step that rounding may add to the time of a sweep's impact.
func (t *Tester) Moment(s *Sweep, fraction float64) float64 {
	const longest = 0x1p-30 // however slow the shapes are
	speed, _ := s.speedAndPiece()
	return min(t.Rounding(s, fraction)/speed, longest)
}

// place puts the tester's own two shapes where those of a sweep were at a fraction of the step.
func (t *Tester) place(s *Sweep, fraction float64) {
	s.Paths[0].Place(s.Shapes[0], fraction, &t.a)
	s.Paths[1].Place(s.Shapes[1], fraction, &t.b)
}

// Sweep tests two shapes along the whole of their paths. Unless they stay apart, it fills out.
func (t *Tester) Sweep(s *Sweep, out *geom.Touch) Outcome {
	if t.boundsStayApart(s) {
		return Apart
	}
	start := s.Start()
	if start >= 1 || !s.Moves() || s.opaque() {
		return t.Rest(s, out)
	}
	var c course
	if !s.Turns() {
		t.followLine(s, start, &c)
		return t.conclude(s, &c, out)
	}
	t.followTurn(s, start, &c)
	outcome := t.conclude(s, &c, out)
	if outcome != Apart {
		t.leadWithClosingPoint(s, out)
	}
	return outcome
}

// conclude works out the outcome of a sweep from its course.
func (t *Tester) conclude(s *Sweep, c *course, out *geom.Touch) Outcome {
	start := s.Start()
	if c.hits {
		// An impact at the very end may leave them a rounding error apart, which must not end their meeting.
		stays := t.Touches(s.Shapes[0], s.Shapes[1]) || (s.inContact() || c.marginal) && t.Near(s)
		*out = geom.Touch{Manifold: t.impactManifold(s, c), Fraction: c.fraction, Passed: !stays}
		if c.grazed {
			return Grazing
		}
		return Impact
	}
	if c.inside && !s.inContact() && !c.pressedLater {
		*out = geom.Touch{Manifold: c.overlap, Fraction: start, Passed: !t.Touches(s.Shapes[0], s.Shapes[1])}
		return Touching
	}

	// A body that is leaving an old overlap gets a Fraction of 1. With an earlier one, Rewind would trap it there.
	atEnd := t.Rest(s, out)
	switch {
	case c.pressing && t.pressesAnotherFace(s, c):
		*out = geom.Touch{Manifold: c.overlap, Fraction: c.fraction, Passed: atEnd == Apart}
		return Impact
	case c.pressing:
		// It keeps the manifold at the end, if there is one, so that a handler can push it out by that depth.
		if atEnd == Apart || s.Bounces {
			out.Manifold = c.overlap
		}
		out.Fraction, out.Passed = c.fraction, atEnd == Apart
		return Touching
	case atEnd == Touching && !c.inside && float64(t.Closing(s, out)*(1-start)) > t.Rounding(s, 1):
		return Impact // they arrive just as the step ends
	}
	return atEnd
}

// boundsStayApart reports whether even the circles around two shapes stay clear of each
// other. It is a quick way past most pairs whose boxes overlap, and false says nothing.
func (t *Tester) boundsStayApart(s *Sweep) bool {
	a, b := &s.Paths[0], &s.Paths[1]
	if len(a.Arc)+len(b.Arc) > 0 || a.Start != b.Start {
		return false
	}
	from, to := b.From.Sub(a.From), b.To.Sub(a.To)
	move, reach := to.Sub(from), narrow.Radius(s.Shapes[0].Shape)+narrow.Radius(s.Shapes[1].Shape)
	// A turning sweep may hit what is a thousandth of a size away.
	reach = float64(reach*1.01) + Slack(float64(1024*(a.To.Reach()+b.To.Reach()+a.From.Reach()+b.From.Reach())))
	if !t.OnlyAsPlaced(from, reach) || !t.OnlyAsPlaced(to, reach) {
		return false
	}
	nearest := from
	if approach := -from.Dot(move); approach > 0 {
		nearest = from.AddScaled(move, geom.Min(1, approach/move.Dot(move)))
	}
	return nearest.Dot(nearest) > reach*reach
}

// Rest tests the shapes of a sweep where they end. Those that set out in
// contact stay so while no more than rounding parts them, or a body that slides
// along a slope would meet it again and again.
func (t *Tester) Rest(s *Sweep, out *geom.Touch) Outcome {
	out.Fraction, out.Passed = 1, false
	if !t.ContactInto(s.Shapes[0], s.Shapes[1], &out.Manifold) && (!s.inContact() || !t.nearContact(s, &out.Manifold)) {
		return Apart
	}
	return Touching
}

// Near reports whether the shapes of a sweep end in touch, or would but for rounding.
func (t *Tester) Near(s *Sweep) bool {
	if s.opaque() {
		return t.Touches(s.Shapes[0], s.Shapes[1])
	}
	_, _, near := t.almostTouching(s)
	return near
}

func (t *Tester) almostTouching(s *Sweep) (point geom.Vec, rounding float64, near bool) {
	rounding = t.Rounding(s, 1)
	gap, point, _ := t.Closest(s.Shapes[0], s.Shapes[1])
	return point, rounding, gap <= rounding/2 // the boxes of the broad phase are padded by more
}

// nearContact reports whether only rounding keeps two shapes apart, and if so makes their manifold.
// The normal stays Last while that is the same face, so that a body at rest gets the same bits in each step.
func (t *Tester) nearContact(s *Sweep, out *geom.Manifold) bool {
	if s.opaque() {
		return false
	}
	point, rounding, near := t.almostTouching(s)
	if !near {
		return false
	}
	*out = geom.Manifold{Normal: s.Last, Points: [2]geom.Vec{point}, Count: 1}
	for range 2 {
		normal := out.Normal
		t.a = *s.Shapes[0]
		t.a.Pos = t.a.Pos.AddScaled(normal, rounding)
		m, touching := t.Contact(&t.a, s.Shapes[1])
		if !touching {
			break
		}
		*out = *m
		out.Depth = 0
		if SameWay(m.Normal, normal) {
			out.Normal = normal
			break
		}
	}
	return true
}

// SameWay reports whether two unit normals are those of one flat face.
func SameWay(a, b geom.Vec) bool { return a.Dot(b) > 1-0x1p-40 }

// Velocity returns how fast the first shape of a sweep passes the second, per
// step, at a point and a fraction of the step.
func (t *Tester) Velocity(s *Sweep, point geom.Vec, fraction float64) geom.Vec {
	return s.Paths[0].Velocity(t.Torus, point, fraction).Sub(s.Paths[1].Velocity(t.Torus, point, fraction))
}

// Closing returns how fast the shapes of a sweep move into each other where they touch, per step.
func (t *Tester) Closing(s *Sweep, touch *geom.Touch) float64 {
	return t.Velocity(s, touch.Points[0], touch.Fraction).Dot(touch.Normal)
}

// NearAt reports whether the shapes of a sweep touch at a fraction of the step, or would but for rounding.
func (t *Tester) NearAt(s *Sweep, fraction float64) bool {
	rounding := t.Rounding(s, fraction)
	t.place(s, fraction)
	if s.opaque() {
		return t.Touches(&t.a, &t.b)
	}
	return t.Distance(&t.a, &t.b) <= rounding
}
