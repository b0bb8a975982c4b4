// Package narrow lets collide run the queries of shapes without converting
// vectors or taking a sine for each pair, and without public API for that.
// Package shapes sets the variables when it is initialised, and its own queries
// are thin wrappers of the same functions.
package narrow

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Placed is a shape at a pose.
type Placed struct {
	Shape any // holds a shapes.Shape
	Pos   geom.Vec
	Rot   geom.Rot // of Angle; a circle may have any
	Angle float64
}

// The queries take shapes that Validate has passed, and numbers within
// geom.MaxCoord. They panic on a pair that they have no algorithm for. What
// they leave in out when they report false means nothing.
var (
	// Validate says what is wrong with a shape. foreign reports that a query on
	// it may run code from another package.
	Validate func(shape any) (foreign bool, err error)
	// CanPair says why Contact would panic on two valid shapes.
	CanPair func(a, b any) error
	// Opaque reports whether a valid shape is, or has a part that is, neither
	// built in nor convex. Only Bounds and Contact work on such a shape.
	Opaque func(shape any) bool

	Bounds   func(p *Placed) geom.Rect
	Contact  func(s *Scratch, a, b *Placed, out *geom.Manifold) bool
	Distance func(s *Scratch, a, b *Placed) (d float64, onA, onB geom.Vec)
	Ray      func(s *Scratch, p *Placed, origin, delta geom.Vec, out *geom.Hit) bool
	Cast     func(s *Scratch, a *Placed, delta geom.Vec, b *Placed, out *geom.Hit) bool
	Land     func(s *Scratch, a *Placed, delta geom.Vec, b *Placed, l *geom.Landing, out *geom.Hit) bool
)

// Scratch is what one query at a time needs on the heap. The zero Scratch is
// ready, and none carries anything from one query to the next.
type Scratch struct {
	A, B Slot
	Call Call
}

// A Slot has room for the form of a shape that does not hold its own.
type Slot struct {
	Convex convex.Buffer
	Form   composite.Form
	Box    [1]boxtree.Node
	Err    error // why there is no Form
}

// A Call is the context of a contact handler. A and B are in the handler's order.
type Call struct {
	A, B     composite.Placed
	Out      geom.Manifold
	Touching bool
}
