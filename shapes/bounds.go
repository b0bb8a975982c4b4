package shapes

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

func aabb(r geom.Rect) AABB { return AABB{r.Min.Array(), r.Max.Array()} }

func (b AABB) rect() geom.Rect { return geom.Rect{Min: geom.From(b.Min), Max: geom.From(b.Max)} }

// bounds is Shape.Bounds for a rotation that is known already.
func bounds(p *narrow.Placed) geom.Rect {
	if c, ok := p.Shape.(*Compound); ok {
		return c.bounds(p)
	}
	return wholeBounds(p)
}

// wholeBounds is apart from bounds because recursion would move p to the heap.
func wholeBounds(p *narrow.Placed) geom.Rect {
	switch s := p.Shape.(type) {
	case Circle:
		return s.bounds(p.Pos)
	case Box:
		return s.bounds(p.Pos, p.Rot)
	case Segment:
		return capsuleBounds(vecAt(&s.A), vecAt(&s.B), 0, p.Pos, p.Rot)
	case Capsule:
		return capsuleBounds(vecAt(&s.A), vecAt(&s.B), s.Radius, p.Pos, p.Rot)
	case *Hull:
		return s.poly.Bounds(p.Pos, p.Rot)
	case *Polygon:
		return s.form.Outline.Hull.Bounds(p.Pos, p.Rot)
	case *Chain:
		return s.form.Outline.Hull.Bounds(p.Pos, p.Rot)
	}
	return p.Shape.(Shape).Bounds(Pose{p.Pos.Array(), p.Angle}).rect()
}

func (c *Compound) bounds(p *narrow.Placed) geom.Rect {
	whole := placeForm(&c.form, p)
	return boxtree.View{Tree: c.form.Tree, Pos: p.Pos, Rot: p.Rot}.Cover(func(i int32) geom.Rect {
		m := whole.Carry(&c.form.Members[i])
		return memberBounds(&m)
	})
}

func memberBounds(m *composite.Placed) geom.Rect {
	return wholeBounds(&narrow.Placed{Shape: m.Shape, Pos: m.Pos, Rot: m.Rot, Angle: m.Angle})
}
