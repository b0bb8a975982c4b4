package shapes

import (
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/outline"
)

// Polygon is the solid area inside an outline, concave or not. [NewPolygon] makes one.
type Polygon struct {
	form   composite.Form
	points []geom.Vec
}

// hullLimit is the most edges for which a convex Polygon is queried as one piece.
// Above it, the index over the edges is quicker.
const hullLimit = 64

// NewPolygon returns the area inside the closed outline through the points.
//
// Either winding will do, as will a repeated first point and duplicate or
// collinear points. An outline with no area is the lines or the point that it
// is. It may touch itself, as a keyhole does; if it crosses itself by more than
// rounding, the error says where.
func NewPolygon(points []mgl64.Vec2) (*Polygon, error) {
	vs, err := checkPoints(points)
	if err != nil {
		return nil, fmt.Errorf("shapes: NewPolygon: %w", err)
	}
	ring, hull := append(vs, vs[0]), convex.Hull(vs, 0)
	edges, err := outline.Boundary(ring)
	if err != nil || len(hull.V) <= 2 {
		// Rounding can make points in one line cross, and so it can an outline that touches itself.
		from, to, sound := outline.Flat(vs)
		if sound || err == nil {
			edges, hull = []outline.Edge{{From: from, To: to}}, convex.Hull([]geom.Vec{from, to}, 0)
		} else if edges, sound = outline.Welded(ring); !sound {
			return nil, fmt.Errorf("shapes: NewPolygon: %w", err)
		}
	}
	p := &Polygon{form: composite.NewOutline(edges, ring, hull), points: ring[:len(vs)]}
	p.form.Digest = narrow.DigestPoints(narrow.PolygonTag, vs...)
	p.form.Outline.FillsHull = len(hull.V) <= 2 || outline.IsConvex(edges, &hull)
	if p.form.Outline.FillsHull && len(edges) <= hullLimit {
		p.form.AsOnePiece()
	}
	return p, nil
}

// Bounds implements [Shape].
func (p *Polygon) Bounds(at Pose) AABB { return outlineBounds(&p.form, at) }

// Points yields the points that the polygon was made from.
func (p *Polygon) Points() iter.Seq[mgl64.Vec2] { return pointsOf(p.points) }

// Chain is a line through points, solid from both sides. It has no inside, even
// if it is closed. [NewChain] makes one.
type Chain struct {
	form   composite.Form
	points []geom.Vec
}

// NewChain returns the line through the points, which may cross itself. To close
// it, repeat the first point at the end.
func NewChain(points []mgl64.Vec2) (*Chain, error) {
	vs, err := checkPoints(points)
	if err != nil {
		return nil, fmt.Errorf("shapes: NewChain: %w", err)
	}
	edges := outline.Path(vs)
	if len(edges) == 0 {
		edges = []outline.Edge{{From: vs[0], To: vs[0]}}
	}
	c := &Chain{form: composite.NewOutline(edges, nil, convex.Hull(vs, 0)), points: vs}
	c.form.Digest = narrow.DigestPoints(narrow.ChainTag, vs...)
	if len(edges) == 1 {
		c.form.AsOnePiece()
	}
	return c, nil
}

// Bounds implements [Shape].
func (c *Chain) Bounds(at Pose) AABB { return outlineBounds(&c.form, at) }

// Points yields the points that the chain was made from.
func (c *Chain) Points() iter.Seq[mgl64.Vec2] { return pointsOf(c.points) }

func outlineBounds(f *composite.Form, at Pose) AABB {
	return aabb(f.Outline.Hull.Bounds(geom.From(at.Pos), geom.NewRot(at.Angle)))
}
