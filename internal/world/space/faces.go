package space

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file tells the faces of one shape apart. A ball that rolls along the floor of a room
// touches the room all the time, and yet its impact with the wall is a new meeting.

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

// AnotherFace reports whether an impact is on some other face than the one that
// the shapes touched when they set out.
func (t *Tester) AnotherFace(s *Sweep, impact *geom.Touch) bool {
	approach := float64((impact.Fraction - s.Start()) * t.Closing(s, impact))
	return !SameWay(impact.Normal, s.Last) || approach > 2*t.Rounding(s, impact.Fraction)
}

// pressesAnotherFace reports whether a shape that only touches a concave one, as
// in a corner, heads into another face of it than that of their last contact.
func (t *Tester) pressesAnotherFace(s *Sweep, c *course) bool {
	return s.inContact() && HasParts(s.Shapes[0], s.Shapes[1]) && !s.Turns() && c.overlap.Normal.Dot(s.Last) < cosOfCorner &&
		c.overlap.Depth <= t.touchDepth(s, c.fraction)
}

// cosOfCorner is the cosine of the least angle that tells two faces from one curved surface.
const cosOfCorner = 1 - 1e-4

// HasParts reports whether either of two shapes may have several parts, and so touch the other on several faces.
func HasParts(a, b *narrow.Placed) bool {
	return !narrow.IsConvex(a.Shape) || !narrow.IsConvex(b.Shape)
}

// IsShallow reports whether the shapes of a sweep overlap by no more than half of the smaller one.
func (t *Tester) IsShallow(s *Sweep, touch *geom.Touch) bool {
	return isShallow(touch.Depth, min(extent(s.Shapes[0]), extent(s.Shapes[1])), touch.Points[0])
}
