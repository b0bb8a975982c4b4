package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Sweep tests two shapes, which stand at the ends of their paths, along the
// whole of them. open says that they were in contact when they set out.
func (t *Tester) Sweep(a, b *narrow.Placed, paths *[2]Path, open bool, out *geom.Touch) bool {
	final, touching := t.Contact(a, b)
	*out = geom.Touch{Manifold: *final, Fraction: 1}
	delta := paths[0].Delta().Sub(paths[1].Delta())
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
	*out = geom.Touch{Manifold: t.impact(a, b, paths, hit), Fraction: hit.Fraction, Passed: !touching}
	return true
}

// graze is for a cast that found no hit. A shape with no width across its way
// penetrates neither of two tiles as it goes down their seam, so its tip is taken as a ray.
func (t *Tester) graze(delta geom.Vec) (hit geom.Hit, ok bool) {
	if tip, thin := tipOf(&t.a, delta); thin {
		_, ok = t.Ray(tip, delta, &t.b)
	} else if tip, thin = tipOf(&t.b, delta.Neg()); thin {
		_, ok = t.Ray(tip, delta.Neg(), &t.a)
		t.hit.Point, t.hit.Normal, t.hit.Part = tip, t.hit.Normal.Neg(), 0
	}
	return t.hit, ok && t.hit.Fraction > 0
}

// tipOf returns the leading point of a convex shape that has no width across its motion.
func tipOf(p *narrow.Placed, delta geom.Vec) (tip geom.Vec, thin bool) {
	if radius, ok := narrow.CircleRadius(p.Shape); ok {
		return p.Pos, radius == 0
	}
	shape, ok := p.Shape.(convex.Supporter)
	if !ok {
		return tip, false
	}
	support := func(dir geom.Vec) geom.Vec { return geom.From(shape.Support(dir.Array())) }
	ahead := p.Rot.Undo(delta).Unit()
	tip = support(ahead)
	width := support(ahead.Left()).Sub(support(ahead.Right())).Dot(ahead.Left())
	return p.Pos.Add(p.Rot.Apply(tip)), width <= Slack(tip.Reach()+p.Pos.Reach())
}

// impact returns the manifold at the moment of a hit.
func (t *Tester) impact(a, b *narrow.Placed, paths *[2]Path, hit geom.Hit) geom.Manifold {
	m := geom.Manifold{Count: 1, PartB: hit.Part}
	m.Points[0] = hit.Point.Add(paths[1].Delta().Scale(hit.Fraction))
	normal := geom.Vec{}.Sub(hit.Normal)
	if _, touching := t.Rewind(a, b, paths, hit.Fraction, normal); touching && t.manifold.Normal.Dot(normal) > 0.999 {
		m = t.manifold // it knows both parts, and both points where faces meet
	}
	m.Normal, m.Depth = normal, 0
	return m
}

// Rewind returns where two shapes were at the given fraction of their paths,
// brought into touch as by Close.
func (t *Tester) Rewind(a, b *narrow.Placed, paths *[2]Path, fraction float64, normal geom.Vec) (at [2]geom.Vec, touching bool) {
	t.a, t.b = *a, *b
	t.a.Pos, t.b.Pos = paths[0].At(fraction).Pos, paths[1].At(fraction).Pos
	mover, travel := &t.a, paths[0].Delta().Len()+paths[1].Delta().Len()
	if !paths[0].Moves() {
		mover, normal = &t.b, normal.Neg()
	}
	touching = t.Close(&t.a, &t.b, mover, normal, travel)
	return [2]geom.Vec{t.a.Pos, t.b.Pos}, touching
}

// Close makes up for the rounding of a move of the given length, which leaves
// two shapes a little apart or a little into each other. It shifts mover, which
// is a or b, along its direction toward the other until they just touch, so
// that a body that has come to rest against another stays in contact with it.
func (t *Tester) Close(a, b, mover *narrow.Placed, toward geom.Vec, travel float64) (touching bool) {
	m, touching := t.Contact(a, b)
	gap := -m.Depth
	if touching && gap == 0 || narrow.Opaque(a.Shape) || narrow.Opaque(b.Shape) {
		return touching
	}
	if !touching {
		gap = t.Distance(a, b)
	}
	start, size := mover.Pos, narrow.Bounds(mover).Reach()
	if math.Abs(gap) > Slack(size+travel) {
		return touching // no matter of rounding
	}
	for _, nudge := range [...]float64{0, size * 0x1p-52, size * 0x1p-50, size * 0x1p-48, float64(4*math.Abs(gap)) + float64(size*0x1p-48)} {
		mover.Pos = start.Add(toward.Scale(gap + float64(nudge)))
		if m, ok := t.Contact(a, b); ok && m.Depth <= size*0x1p-47 { // any deeper could snag on the next seam
			return true
		}
	}
	mover.Pos = start
	return touching
}
