package shapes

import (
	"fmt"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// algorithms chooses how [Contact] treats a pair of types.
var algorithms = dispatch.NewTable()

// Each pair of built-in shapes has an entry of its own. No other handler can then
// win for such a pair, which is what lets contact skip the lookup for them.
func init() {
	dispatch.RegisterWith(algorithms, func(a, b Circle, c *narrow.Call) {
		c.Touching = geom.Circles(c.A.Pos, a.Radius, c.B.Pos, b.Radius, &c.Out)
	})
	builtinFromBox[Circle]()
	builtinFromBox[Box]()
	builtinFromSegment[Segment]()
	builtinFromCapsule[Capsule]()
	builtinFromHull[*Hull]()
	builtinFromPolygon[*Polygon]()
	builtinFromChain[*Chain]()
	builtinFromCompound[*Compound]()
	builtin[*Grid, *Grid]()
	builtin[Convex, Convex]()
}

func builtinFromBox[A Shape]()      { builtin[A, Box](); builtinFromSegment[A]() }
func builtinFromSegment[A Shape]()  { builtin[A, Segment](); builtinFromCapsule[A]() }
func builtinFromCapsule[A Shape]()  { builtin[A, Capsule](); builtinFromHull[A]() }
func builtinFromHull[A Shape]()     { builtin[A, *Hull](); builtinFromPolygon[A]() }
func builtinFromPolygon[A Shape]()  { builtin[A, *Polygon](); builtinFromChain[A]() }
func builtinFromChain[A Shape]()    { builtin[A, *Chain](); builtinFromCompound[A]() }
func builtinFromCompound[A Shape]() { builtin[A, *Compound](); builtin[A, *Grid]() }

func builtin[A, B Shape]() {
	dispatch.RegisterWith(algorithms, func(_ A, _ B, c *narrow.Call) { contactForms(c) })
}

// RegisterContact makes fn the algorithm of [Contact], and of every world, for a
// pair of types, in either order and for the parts of a [Compound] or a [Grid] too. fn
// returns a unit Normal from a to b, and may be called from several goroutines.
//
// The most specific handler runs, as in package dispatch. RegisterContact panics
// if the pair has one already, as every pair of built-in shapes does.
func RegisterContact[A, B Shape](fn func(a A, pa Pose, b B, pb Pose) (Manifold, bool)) *dispatch.Registration {
	if fn == nil {
		return dispatch.RegisterWith[A, B, narrow.Call](algorithms, nil) // which panics, naming the pair
	}
	return dispatch.RegisterWith(algorithms, func(a A, b B, c *narrow.Call) {
		if c.Asking {
			c.Asking = false
			return
		}
		m, touching := fn(a, Pose{c.A.Pos.Array(), c.A.Angle}, b, Pose{c.B.Pos.Array(), c.B.Angle})
		c.Touching, c.Out = touching, geom.Manifold{
			Normal: geom.From(m.Normal), Depth: m.Depth,
			Points: [2]geom.Vec{geom.From(m.Points[0]), geom.From(m.Points[1])},
			Count:  uint8(min(max(m.Count, 0), 2)), PartA: int32(m.PartA), PartB: int32(m.PartB),
		}
	})
}

// Contact runs the algorithm for a and b. A compound's comes back here for its
// members, so nothing in the context is read after the call but the result.
func (extension) Contact(c *narrow.Call, a, b composite.Instance) (geom.Manifold, bool) {
	route := algorithms.Lookup(a.Shape, b.Shape)
	c.A, c.B = a, b
	if route.Swapped() {
		c.A, c.B = b, a
	}
	if !route.Found() {
		if err := checkPair(&a, &b); err != nil {
			panic(err)
		}
		contactForms(c)
	} else if _, err := route.Call(a.Shape, b.Shape, c); err != nil {
		panic(fmt.Errorf("shapes: contact of %T and %T: %w", a.Shape, b.Shape, err))
	}
	if route.Swapped() {
		c.Out.Flip()
	}
	return c.Out, c.Touching
}

// IsRegistered is also true of a pair whose handlers are ambiguous, for Contact to report.
func (extension) IsRegistered(c *narrow.Call, a, b any) bool {
	c.Asking = true
	_, err := algorithms.Lookup(a, b).Call(a, b, c)
	registered := !c.Asking || err != nil
	c.Asking = false
	return registered
}

// contactForms is the algorithm for any two shapes of known geometry. With no
// entry in the table, it also serves a Convex against a shape of several parts:
// an entry for that would be ambiguous with most that users register.
func contactForms(c *narrow.Call) {
	if c.Asking {
		return
	}
	a, b := c.A, c.B
	var m geom.Manifold
	touching := c.Scratch.Contact(&a, &b, c, &m)
	c.Out, c.Touching = m, touching
}

func (extension) CheckPair(a, b composite.Instance) error { return checkPair(&a, &b) }

// checkPair says why there is no algorithm for a and b, or for parts of them.
func checkPair(a, b *composite.Instance) error {
	if !a.Custom && !b.Custom {
		return nil
	}
	route := algorithms.Lookup(a.Shape, b.Shape)
	if err := route.Err(); err != nil {
		return fmt.Errorf("shapes: no one contact algorithm for %T and %T; use shapes.RegisterContact: %w", a.Shape, b.Shape, err)
	}
	unknown := a.Opaque() || b.Opaque()
	switch {
	case route.Found() && unknown:
		return nil
	case a.HasParts():
		return checkParts(a, b)
	case b.HasParts():
		return checkParts(b, a)
	case unknown:
		return fmt.Errorf("shapes: no contact algorithm for %T and %T; implement shapes.Convex, or call shapes.RegisterContact for the pair", a.Shape, b.Shape)
	}
	return nil
}

func checkParts(compound, other *composite.Instance) error {
	for i := range compound.Samples {
		if err := checkPair(&compound.Samples[i], other); err != nil {
			return fmt.Errorf("%w (for a part of a %T)", err, compound.Shape)
		}
	}
	return nil
}
