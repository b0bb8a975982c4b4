package shapes

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Contacts yields one manifold for each face on which two shapes touch, deepest first. The
// first is what [Contact] gives. A flat run of tiles is one face, and two convex shapes have
// only one. A game's own solver needs them all to rest a body in the corner of a level.
//
// A pair for which [RegisterContact] has given an algorithm has only the one manifold from that.
func Contacts(a Shape, pa Pose, b Shape, pb Pose) iter.Seq[Manifold] {
	return func(yield func(Manifold) bool) { eachContact(a, &pa, b, &pb, yield) }
}

func eachContact(a Shape, pa *Pose, b Shape, pb *Pose, yield func(Manifold) bool) {
	first, second := place(a, pa, new(narrow.Placed)), place(b, pb, new(narrow.Placed))
	if !usable(first, b) || !usable(second, a) {
		return
	}
	s := narrow.Borrow()
	defer s.Release()
	narrow.EachContact(&s.Value, first, second, func(found *geom.Manifold) bool {
		var m Manifold
		(*narrow.Manifold)(&m).Set(found)
		return yield(m)
	})
}

// Outline yields the surface of a shape at a pose, as lists of points, and whether each closes.
// It is for drawing any shape, or for handing it to other code.
//
// The loop around an area has no seams, no points in the middle of a straight side, and no repeated
// closing point. Outer loops have a positive signed area, and holes a negative one. Curves are
// followed within the tolerance, but no more closely than 2⁻²⁴ of their size. Segments and chains come
// as they are. Each slice is good until the next one.
//
// It yields nothing for a bad shape or pose, a tolerance that is negative or NaN, or a custom shape that is not [Convex].
func Outline(s Shape, at Pose, tolerance float64) iter.Seq2[[]mgl64.Vec2, bool] {
	return func(yield func([]mgl64.Vec2, bool) bool) { eachLoop(s, &at, tolerance, yield) }
}

var loopMemory scratch.Pool[[]mgl64.Vec2]

func eachLoop(shape Shape, at *Pose, tolerance float64, yield func([]mgl64.Vec2, bool) bool) {
	placed := place(shape, at, new(narrow.Placed))
	if !usable(placed, nil) || !(tolerance >= 0) {
		return
	}
	s, loop := narrow.Borrow(), loopMemory.Borrow()
	defer s.Release()
	defer loop.Release()
	narrow.Outline(&s.Value, placed, geom.Everywhere, tolerance, func(points []geom.Vec, closed bool) bool {
		loop.Value = loop.Value[:0]
		for _, p := range points {
			loop.Value = append(loop.Value, p.Array())
		}
		return yield(loop.Value, closed)
	})
}
