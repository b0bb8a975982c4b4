package shapes

import (
	"cmp"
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
	builtin[*Compound, *Compound]()
	builtin[Convex, Convex]()
}

func builtinFromBox[A Shape]()     { builtin[A, Box](); builtinFromSegment[A]() }
func builtinFromSegment[A Shape]() { builtin[A, Segment](); builtinFromCapsule[A]() }
func builtinFromCapsule[A Shape]() { builtin[A, Capsule](); builtinFromHull[A]() }
func builtinFromHull[A Shape]()    { builtin[A, *Hull](); builtinFromPolygon[A]() }
func builtinFromPolygon[A Shape]() { builtin[A, *Polygon](); builtinFromChain[A]() }
func builtinFromChain[A Shape]()   { builtin[A, *Chain](); builtin[A, *Compound]() }

func builtin[A, B Shape]() {
	dispatch.RegisterWith(algorithms, func(_ A, _ B, c *narrow.Call) { contactForms(c) })
}

// RegisterContact makes fn the algorithm of [Contact], and of every world, for a
// pair of types, in either order and for the parts of a [Compound] too. fn
// returns a unit Normal from a to b, and may be called from several goroutines.
//
// The most specific handler runs, as in package dispatch. RegisterContact panics
// if the pair has one already, as every pair of built-in shapes does.
func RegisterContact[A, B Shape](fn func(a A, pa Pose, b B, pb Pose) (Manifold, bool)) *dispatch.Registration {
	if fn == nil {
		return dispatch.RegisterWith[A, B, narrow.Call](algorithms, nil) // which panics, naming the pair
	}
	return dispatch.RegisterWith(algorithms, func(a A, b B, c *narrow.Call) {
		m, touching := fn(a, Pose{c.A.Pos.Array(), c.A.Angle}, b, Pose{c.B.Pos.Array(), c.B.Angle})
		c.Touching, c.Out = touching, geom.Manifold{
			Normal: geom.From(m.Normal), Depth: m.Depth,
			Points: [2]geom.Vec{geom.From(m.Points[0]), geom.From(m.Points[1])},
			Count:  uint8(min(max(m.Count, 0), 2)), PartA: int32(m.PartA), PartB: int32(m.PartB),
		}
	})
}

// A caller runs pairs through the table, with itself as their context.
type caller narrow.Call

// Contact runs the algorithm for a and b. A compound's comes back here for its
// members, so nothing in the context is read after the call but the result.
func (c *caller) Contact(a, b composite.Placed) (geom.Manifold, bool) {
	route, call := algorithms.Lookup(a.Shape, b.Shape), (*narrow.Call)(c)
	if c.A, c.B = a, b; route.Swapped() {
		c.A, c.B = b, a
	}
	if !route.Found() {
		if err := checkPair(&a, &b); err != nil {
			panic(err)
		}
		contactForms(call)
	} else if _, err := route.Call(a.Shape, b.Shape, call); err != nil {
		panic(fmt.Errorf("shapes: contact of %T and %T: %w", a.Shape, b.Shape, err))
	}
	if route.Swapped() {
		c.Out.Flip()
	}
	return c.Out, c.Touching
}

// contactForms is the algorithm for any two shapes of known geometry. With no
// entry in the table, it also serves a Convex against a shape of several parts:
// an entry for that would be ambiguous with most that users register.
func contactForms(c *narrow.Call) {
	a, b := c.A, c.B
	var m geom.Manifold
	touching := composite.Contact(&a, &b, (*caller)(c), &m)
	c.Out, c.Touching = m, touching
}

// checkPair says why there is no algorithm for a and b, or for parts of them.
func checkPair(a, b *composite.Placed) error {
	if !a.Foreign && !b.Foreign {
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
	case a.Members != nil:
		return checkKinds(a, b)
	case b.Members != nil:
		return checkKinds(b, a)
	case unknown:
		return fmt.Errorf("shapes: no contact algorithm for %T and %T; implement shapes.Convex, or call shapes.RegisterContact for the pair", a.Shape, b.Shape)
	}
	return nil
}

func checkKinds(compound, other *composite.Placed) error {
	for i := range compound.Kinds {
		if err := checkPair(&compound.Kinds[i], other); err != nil {
			return fmt.Errorf("%w (for a part of a %T)", err, compound.Shape)
		}
	}
	return nil
}

func canPair(a, b any) error {
	if plainlyValid(a) && plainlyValid(b) {
		return nil
	}
	s := borrow()
	defer s.release()
	formA, errA := formOf(a, &s.A)
	formB, errB := formOf(b, &s.B)
	if err := cmp.Or(errA, errB); err != nil {
		return fmt.Errorf("shapes: %w", err)
	}
	return checkPair(&composite.Placed{Form: formA, Shape: a}, &composite.Placed{Form: formB, Shape: b})
}
