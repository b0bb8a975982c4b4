package debugdraw

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// sides is how many lines make a full turn of a curve.
const sides = 48

// shape casts where it might switch on the type, because a type that embeds a
// built-in shape collides as that shape.
func (p *pen) shape(s shapes.Shape, at shapes.Pose) {
	if c, ok := meta.Cast[shapes.Circle](s); ok {
		p.add(mgl64.Vec2{}) // the spoke
		p.arc(mgl64.Vec2{}, c.Radius, 0, 2*math.Pi)
		p.stroke(at)
	} else if b, ok := meta.Cast[shapes.Box](s); ok {
		p.box(b.Bounds(shapes.Pose{}), at)
	} else if l, ok := meta.Cast[shapes.Segment](s); ok {
		p.rounded([]mgl64.Vec2{l.A, l.B}, 0, at)
	} else if c, ok := meta.Cast[shapes.Capsule](s); ok {
		p.rounded(slices.Compact([]mgl64.Vec2{c.A, c.B}), c.Radius, at)
	} else if h, ok := meta.Cast[*shapes.Hull](s); ok {
		p.rounded(slices.Collect(h.Points()), h.Radius(), at)
	} else if polygon, ok := meta.Cast[*shapes.Polygon](s); ok {
		p.path = slices.AppendSeq(p.path, polygon.Points())
		p.loop(at)
	} else if chain, ok := meta.Cast[*shapes.Chain](s); ok {
		p.path = slices.AppendSeq(p.path, chain.Points())
		p.stroke(at)
	} else if compound, ok := meta.Cast[*shapes.Compound](s); ok {
		for part := range compound.Parts() {
			p.shape(part.Shape, shapes.Pose{Pos: at.Apply(part.Pose.Pos), Angle: at.Angle + part.Pose.Angle})
		}
	} else if grid, ok := meta.Cast[*shapes.Grid](s); ok {
		p.grid(grid, at)
	} else if convex, ok := s.(shapes.Convex); ok {
		p.convex(convex, at)
	} else {
		p.box(s.Bounds(at), shapes.Pose{})
	}
}

func (p *pen) box(b shapes.AABB, at shapes.Pose) {
	p.add(b.Min, mgl64.Vec2{b.Max[0], b.Min[1]}, b.Max, mgl64.Vec2{b.Min[0], b.Max[1]})
	p.loop(at)
}

// rounded draws a convex outline grown by a radius: an arc round each corner.
func (p *pen) rounded(corners []mgl64.Vec2, radius float64, at shapes.Pose) {
	switch n := len(corners); {
	case radius == 0:
		p.add(corners...)
	case n == 1:
		p.arc(corners[0], radius, 0, 2*math.Pi)
	default:
		for i, corner := range corners {
			in, out := outward(corner.Sub(corners[(i+n-1)%n])), outward(corners[(i+1)%n].Sub(corner))
			turn := math.Atan2(math.Abs(outward(out).Dot(in)), in.Dot(out))
			p.arc(corner, radius, math.Atan2(in[1], in[0]), turn)
		}
	}
	p.loop(at)
}

func (p *pen) arc(centre mgl64.Vec2, radius, from, turn float64) {
	steps := max(1, math.Ceil(turn/(2*math.Pi)*sides))
	for i := 0.0; i <= steps; i++ {
		p.add(centre.Add(direction(from + turn*i/steps).Mul(radius)))
	}
}

// convex traces a shape through its farthest points in every direction.
func (p *pen) convex(s shapes.Convex, at shapes.Pose) {
	from := s.Support(direction(0))
	p.add(from)
	for i := 1; i <= sides; i++ {
		to := s.Support(direction(2 * math.Pi * float64(i%sides) / sides))
		p.refine(s, from, to, 2)
		from = to
	}
	p.stroke(at)
}

// refine extends the path from a to b, by way of whatever bulges between them:
// evenly spread directions step over flat curves and shallow corners.
func (p *pen) refine(s shapes.Convex, a, b mgl64.Vec2, depth int) {
	chord := b.Sub(a)
	if length := chord.Len(); depth > 0 && length > 0 {
		normal := outward(chord).Mul(1 / length)
		if far := s.Support(normal); far.Sub(a).Dot(normal) > length/500 {
			p.refine(s, a, far, depth-1)
			p.refine(s, far, b, depth-1)
			return
		}
	}
	p.add(b)
}

func direction(angle float64) mgl64.Vec2 {
	sin, cos := math.Sincos(angle)
	return mgl64.Vec2{cos, sin}
}
