package space

import (
	"math"

	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/shapes"
)

// A Meeting is how two shapes touch during a step.
type Meeting struct {
	geom.Manifold
	Fraction float64 // of the step; 1 for shapes that are tested where they stand
	Passed   bool    // they no longer touch at the end of their paths
}

// A Path is the straight line that a shape took during a step.
type Path struct{ From, To geom.Vec }

// Moves reports whether the path has any length.
func (p Path) Moves() bool { return p.From != p.To }

func (p Path) delta() geom.Vec { return p.To.Sub(p.From) }

func (p Path) at(fraction float64) geom.Vec {
	if fraction == 1 {
		return p.To
	}
	return p.From.Add(p.delta().Scale(fraction))
}

// Sweep tests two shapes, which stand at the ends of their paths, along the
// whole of them. open says that they were in contact when they set out.
func (t *Tester) Sweep(a, b *narrow.Placed, paths [2]Path, open bool, out *Meeting) bool {
	final, touching := t.Contact(a, b)
	*out = Meeting{Manifold: *final, Fraction: 1}
	delta := paths[0].delta().Sub(paths[1].delta())
	if delta == (geom.Vec{}) || narrow.Opaque(a.Shape) || narrow.Opaque(b.Shape) {
		return touching
	}
	t.a, t.b = *a, *b
	t.a.Pos, t.b.Pos = paths[0].From, paths[1].From
	hit, ok := t.Cast(&t.a, delta, &t.b)
	if ok && hit.Inside {
		start, _ := t.Contact(&t.a, &t.b)
		if !open || delta.Dot(start.Normal) > 0 {
			if !open || !touching { // an old overlap is better served by its present depth
				out.Manifold = *start
			}
			out.Fraction, out.Passed = 0, !touching
			return true
		}
		// Leaving an old overlap is no impact, or Rewind would trap the body.
		// It may still strike another part of the same shape.
		t.a.Pos = t.a.Pos.Sub(start.Normal.Scale(start.Depth))
		hit, ok = t.Cast(&t.a, delta, &t.b)
	}
	if !ok && !open {
		hit, ok = t.graze(delta)
	}
	if !ok || hit.Inside {
		return touching
	}
	*out = Meeting{Manifold: t.impact(a, b, paths, hit), Fraction: hit.Fraction, Passed: !touching}
	return true
}

// graze is for a point that a cast has found no hit for. It penetrates neither
// of two tiles as it goes down their seam, so it is taken as a ray.
func (t *Tester) graze(delta geom.Vec) (hit geom.Hit, ok bool) {
	switch point := (shapes.Circle{}); {
	case t.a.Shape == point:
		hit, ok = t.Ray(t.a.Pos, delta, &t.b)
	case t.b.Shape == point:
		hit, ok = t.Ray(t.b.Pos, delta.Neg(), &t.a)
		hit.Point, hit.Normal, hit.Part = t.b.Pos, hit.Normal.Neg(), 0
	}
	return hit, ok && hit.Fraction > 0
}

// impact returns the manifold at the moment of a hit.
func (t *Tester) impact(a, b *narrow.Placed, paths [2]Path, hit geom.Hit) geom.Manifold {
	m := geom.Manifold{Count: 1, PartB: hit.Part}
	m.Points[0] = hit.Point.Add(paths[1].delta().Scale(hit.Fraction))
	normal := geom.Vec{}.Sub(hit.Normal)
	if _, touching := t.Rewind(a, b, paths, hit.Fraction, normal); touching && t.manifold.Normal.Dot(normal) > 0.999 {
		m = t.manifold // it knows both parts, and both points where faces meet
	}
	m.Normal, m.Depth = normal, 0
	return m
}

// Rewind returns where two shapes were at the given fraction of their paths.
// A long path leaves them a little apart there, or a little into each other.
// It makes up for that, so that a body that has come to rest against another
// stays in contact with it.
func (t *Tester) Rewind(a, b *narrow.Placed, paths [2]Path, fraction float64, normal geom.Vec) (at [2]geom.Vec, touching bool) {
	at = [2]geom.Vec{paths[0].at(fraction), paths[1].at(fraction)}
	if narrow.Opaque(a.Shape) || narrow.Opaque(b.Shape) {
		return at, false
	}
	mover := 0
	if !paths[0].Moves() {
		mover, normal = 1, normal.Neg()
	}
	t.a, t.b = *a, *b
	t.a.Pos, t.b.Pos = at[0], at[1]
	m, touching := t.Contact(&t.a, &t.b)
	gap := -m.Depth
	if !touching {
		gap = t.Distance(&t.a, &t.b)
	}
	box := narrow.Bounds(&t.a)
	size := max(math.Abs(box.Min.X), math.Abs(box.Max.X), math.Abs(box.Min.Y), math.Abs(box.Max.Y))
	if math.Abs(gap) > Slack(size+paths[0].delta().Len()+paths[1].delta().Len()) {
		return at, touching // a true overlap
	}
	for _, nudge := range [...]float64{0, 0x1p-52, 0x1p-50, 0x1p-48} {
		nudged := at
		nudged[mover] = at[mover].Add(normal.Scale(gap + float64(size*nudge)))
		t.a.Pos, t.b.Pos = nudged[0], nudged[1]
		if _, touching = t.Contact(&t.a, &t.b); touching {
			return nudged, true
		}
	}
	return at, false
}
