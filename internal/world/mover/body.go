package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/surface"
)

// A shape is what moves through a scene: the body, or a point that probes the solids. It is measured from its position.
type shape struct {
	parts  []surface.Piece // one convex piece, or the surface of a shape of several parts
	boxes  []geom.Rect     // of the parts
	box    geom.Rect
	centre vec // a point of the shape, near its middle
}

// A body is the shape that slides.
type body struct {
	shape
	placed narrow.Placed // at the origin
	pieces narrow.Pieces
	size   float64 // the longer side of the box
	thin   bool    // some part has no thickness
}

// place is the cheap part of set: it works out only the body's box and size.
func (b *body) place(at *narrow.Placed) {
	b.placed.Shape, b.placed.Rot, b.placed.Angle = at.Shape, at.Rot, at.Angle
	b.box = narrow.Bounds(&b.placed)
	b.size = b.box.Size().Reach()
}

// set takes the placed body apart.
func (b *body) set(scratch *narrow.Scratch, tol geom.Tolerances) {
	b.pieces.Reset()
	b.pieces.Gather(scratch, &b.placed, b.box.Grow(tol.Least))
	b.parts, b.boxes, b.thin = b.pieces.List, b.boxes[:0], false
	if b.isConvex() {
		c := &b.parts[0]
		b.boxes, b.centre = append(b.boxes, b.box), middleOf(c)
		b.thin = isThin(c, tol.Margin)
		return
	}
	middle := b.box.Mid()
	b.centre = middle
	inside := narrow.ContainsStrictly(scratch, &b.placed, middle)
	for i := range b.parts {
		c := &b.parts[i]
		b.boxes, b.thin = append(b.boxes, c.Box().Grow(tol.Margin)), b.thin || isThin(c, tol.Margin)
		if !inside && (i == 0 || middleOf(c).Sub(middle).Len() < b.centre.Sub(middle).Len()) {
			b.centre = middleOf(c)
		}
	}
}

func (b *body) isConvex() bool { return len(b.parts) == 1 && !b.parts[0].IsEdge() }

// middleOf returns the mean of a piece's vertices.
func middleOf(c *surface.Piece) vec {
	switch {
	case c.IsEdge():
		return c.From.Add(c.To).Scale(0.5)
	case c.Smooth != nil:
		return c.Anchor()
	}
	var sum vec
	for _, v := range c.V {
		sum = sum.Add(v)
	}
	return c.World(sum.Scale(1 / float64(len(c.V))))
}

// reach returns how far the body extends from its position along a unit vector.
func (b *body) reach(dir vec) (most float64) {
	for i := range b.parts {
		if extent := b.parts[i].Extent(dir); i == 0 || extent > most {
			most = extent
		}
	}
	return most
}

// width returns the body's extent along a unit vector.
func (b *body) width(dir vec) float64 { return b.reach(dir) + b.reach(dir.Neg()) }

// foot returns the middle of the body's lowest part.
func (b *body) foot(up vec) vec {
	down := up.Neg()
	depth, side, low, high := b.reach(down), down.Left(), math.Inf(1), math.Inf(-1)
	for i := range b.parts {
		if c := &b.parts[i]; c.Extent(down) >= depth-float64(footing*b.size) {
			from, to := c.Side(down)
			low, high = min(low, from.Dot(side)), max(high, to.Dot(side))
		}
	}
	if low > high {
		return vec{}
	}
	return down.Scale(depth).AddScaled(side, float64((low+high)*0.5))
}
