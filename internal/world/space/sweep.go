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
	// Bounces says that one has been redirected, and so acts on how they were at the Fraction.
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
	Striking         // one runs into the other
)

// Start returns the fraction of the step from which both are on these paths.
func (s *Sweep) Start() float64 { return max(s.Paths[0].Start, s.Paths[1].Start) }

// Moves reports whether either shape moves or turns.
func (s *Sweep) Moves() bool { return s.Paths[0].Moves() || s.Paths[1].Moves() }

func (s *Sweep) open() bool { return s.Last != geom.Vec{} }

func (s *Sweep) opaque() bool {
	return narrow.Opaque(s.Shapes[0].Shape) || narrow.Opaque(s.Shapes[1].Shape)
}

// Turns reports whether any point of either shape follows a curve.
func (s *Sweep) Turns() bool { return s.turns() }

func (s *Sweep) turns() bool {
	return s.Paths[0].swings(s.Shapes[0]) || s.Paths[1].swings(s.Shapes[1])
}

func (s *Sweep) travel() float64 { return s.Paths[0].Delta().Len() + s.Paths[1].Delta().Len() }

// IsShort reports whether the shapes do not turn, and travel by less than a quarter of the smaller one's size.
func (s *Sweep) IsShort() bool {
	return !s.turns() && 4*s.travel() < min(extent(s.Shapes[0]), extent(s.Shapes[1]))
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
	speed, _ := s.pace()
	return min(t.Rounding(s, fraction)/speed, longest)
}

// place puts the tester's own two shapes where those of a sweep were at a fraction of the step.
func (t *Tester) place(s *Sweep, fraction float64) {
	s.Paths[0].Place(s.Shapes[0], fraction, &t.a)
	s.Paths[1].Place(s.Shapes[1], fraction, &t.b)
}

// Sweep tests two shapes along the whole of their paths. Unless they stay apart, it fills out.
func (t *Tester) Sweep(s *Sweep, out *geom.Touch) Outcome {
	if t.passWide(s) {
		return Apart
	}
	start := s.Start()
	if start >= 1 || !s.Moves() || s.opaque() {
		return t.Rest(s, out)
	}
	var c course
	if !s.turns() {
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
	if c.struck {
		// A strike at the very end may leave them a rounding error apart. That is no pass.
		stays := t.Touches(s.Shapes[0], s.Shapes[1]) || (s.open() || c.onlyJust) && t.Near(s)
		*out = geom.Touch{Manifold: t.impact(s, c), Fraction: c.fraction, Passed: !stays}
		if c.grazed {
			return Grazing
		}
		return Striking
	}
	if c.inside && !s.open() && !c.sank {
		*out = geom.Touch{Manifold: c.overlap, Fraction: start, Passed: !t.Touches(s.Shapes[0], s.Shapes[1])}
		return Touching
	}

	// Leaving an old overlap is no impact, or Rewind would trap the body.
	atEnd := t.Rest(s, out)
	switch {
	case c.pressing && t.pressesAnotherFace(s, c):
		*out = geom.Touch{Manifold: c.overlap, Fraction: c.fraction, Passed: atEnd == Apart}
		return Striking
	case c.pressing:
		// An old overlap is better served by its present depth, which a handler can push out.
		if atEnd == Apart || s.Bounces {
			out.Manifold = c.overlap
		}
		out.Fraction, out.Passed = c.fraction, atEnd == Apart
		return Touching
	case atEnd == Touching && !c.inside && float64(t.Closing(s, out)*(1-start)) > t.Rounding(s, 1):
		return Striking // they arrive just as the step ends
	}
	return atEnd
}

// pressesAnotherFace reports whether a shape that only touches a concave one, as
// in a corner, heads into another face of it than that of their last contact.
func (t *Tester) pressesAnotherFace(s *Sweep, c *course) bool {
	return s.open() && HasParts(s.Shapes[0], s.Shapes[1]) && !s.turns() && c.overlap.Normal.Dot(s.Last) < cosOfCorner &&
		c.overlap.Depth <= t.touchDepth(s, c.fraction)
}

// cosOfCorner is the cosine of the least angle that tells two faces from one curved surface.
const cosOfCorner = 1 - 1e-4

// HasParts reports whether either of two shapes may have several parts, and so touch the other on several faces.
func HasParts(a, b *narrow.Placed) bool {
	return !narrow.IsConvex(a.Shape) || !narrow.IsConvex(b.Shape)
}

// passWide reports whether even the circles around two shapes stay clear of each
// other. It is a quick way past most pairs whose boxes overlap, and false says nothing.
func (t *Tester) passWide(s *Sweep) bool {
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
	if !t.ContactInto(s.Shapes[0], s.Shapes[1], &out.Manifold) && (!s.open() || !t.linger(s, &out.Manifold)) {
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

// linger makes the manifold of two shapes that only rounding keeps apart, and
// reports whether they are such. Given its own result for Last, it gives the same again.
func (t *Tester) linger(s *Sweep, out *geom.Manifold) bool {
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

// OnlySunk reports whether the shapes of a sweep overlap by no more than half of the smaller one.
func (t *Tester) OnlySunk(s *Sweep, touch *geom.Touch) bool {
	return isShallow(touch.Depth, min(extent(s.Shapes[0]), extent(s.Shapes[1])), touch.Points[0])
}

// MeetsAnew reports whether an impact between shapes that set out in contact
// starts another meeting. It does if it is on another face, unless one shape is
// inside the other by then, as a body in a trigger zone is.
func (t *Tester) MeetsAnew(s *Sweep, impact *geom.Touch) bool {
	if !t.AnotherFace(s, impact) {
		return false
	}
	// A point that runs along an edge keeps the normal that it came in by, and so seems to head into that face.
	if SameWay(impact.Normal, s.Last) && t.NearAt(s, float64((s.Start()+impact.Fraction)*0.5)) {
		return false
	}
	// A pair that starts apart is on a path that an interrupted step has run already.
	return (s.Bounces || t.NearAt(s, s.Start())) && !t.InsideAt(s, impact.Fraction)
}

// InsideAt reports whether the shapes of a sweep do more than touch at a fraction of the step.
func (t *Tester) InsideAt(s *Sweep, fraction float64) bool {
	limit := t.touchDepth(s, fraction)
	t.place(s, fraction)
	m, touching := t.Contact(&t.a, &t.b)
	return touching && m.Depth > limit
}

// touchDepth returns the depth up to which the shapes of a sweep only touch. It
// allows for the tolerance of a turn, and for positions that are kept in float32.
func (t *Tester) touchDepth(s *Sweep, fraction float64) float64 {
	return float64(min(extent(s.Shapes[0]), extent(s.Shapes[1]))/64) + float64(8*t.Rounding(s, fraction))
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

// AnotherFace reports whether a strike is on some other face than the one that
// the shapes touched when they set out.
func (t *Tester) AnotherFace(s *Sweep, strike *geom.Touch) bool {
	approach := float64((strike.Fraction - s.Start()) * t.Closing(s, strike))
	return !SameWay(strike.Normal, s.Last) || approach > 2*t.Rounding(s, strike.Fraction)
}
