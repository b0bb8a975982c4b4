package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Gap is the shortest way between two surfaces or, in overlap, out of it.
type Gap struct {
	Sep      float64 // negative in overlap
	Normal   vec     // from a to b
	OnA, OnB vec
}

// Measure returns the gap between a and b.
func Measure(a, b *Body) Gap {
	if a.Smooth != nil || b.Smooth != nil {
		return smoothGap(a, b, math.Inf(1))
	}
	first, second := ordered(a, b)
	var c feature
	c.find(first, second, math.Inf(1))
	home := c.home(first, second)
	g := Gap{
		Sep:    c.sep - (a.R + b.R),
		Normal: c.normalFrom(a, home),
		OnA:    home.World(c.point.AddScaled(c.normal, c.own.R-c.sep)),
		OnB:    home.World(c.point.AddScaled(c.normal, -c.other.R)),
	}
	if home != a {
		g.OnA, g.OnB = g.OnB, g.OnA
	}
	return g
}

// Distance returns the distance and the closest points. If the bodies touch it
// returns 0 and, twice, a point that they share.
func Distance(a, b *Body) (d float64, onA, onB vec) {
	g := Measure(a, b)
	if g.Sep > 0 {
		return g.Sep, g.OnA, g.OnB
	}
	p := shared(a, b, &g)
	return 0, p, p
}

// shared returns a point in both of two bodies that touch.
func shared(a, b *Body, g *Gap) vec {
	if g.Sep == 0 {
		return g.OnA
	}
	if radius := a.R + b.R; radius > 0 && g.Sep >= -radius {
		// The cores are apart: divide the way between them as the radii do.
		return g.OnA.AddScaled(g.Normal, float64(g.Sep*(a.R/radius)))
	}
	return sharedByCores(a, b)
}

// Within reports whether p is in b or at most margin from it.
func Within(b *Body, p vec, margin float64) bool {
	point := Point(p)
	if b.Smooth != nil {
		return smoothGap(b, &point, margin).Sep <= margin
	}
	var c feature
	return c.findWithin(b, &point, b.R+margin)
}

// Contains is Within with no margin, but for one that keeps a body's own points
// in it: rounding may move a point off a slanted edge, as it is placed or tested.
// No point outside the body's box counts, so an upright edge stays exact.
func Contains(b *Body, p vec) bool {
	if b.Smooth != nil || b.R > 0 {
		return Within(b, p, 0)
	}
	margin := placing(geom.Tolerance(p, 0, b.Pos, b.Reach))
	return Within(b, p, margin) && (b.Bounds(b.Pos, b.Rot).Overlaps(geom.Rect{Min: p, Max: p}) || Within(b, p, 0))
}
