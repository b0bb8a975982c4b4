// Package narrow is the narrow phase: the exact queries on one or two shapes.
// Packages shapes and collide both run their queries here.
//
// A pair of built-in convex shapes goes straight to package convex. Any other
// shape is first compiled to a form, which package composite works on.
//
// The queries take shapes that [Validate] has passed, and numbers within
// geom.MaxCoord. They panic on a pair that they have no algorithm for. What they
// leave in out when they report false means nothing.
package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// Placed is a shape at a pose.
type Placed struct {
	Shape any // holds a shapes.Shape
	Pos   geom.Vec
	Rot   geom.Rot // of Angle; a circle may have any
	Angle float64
}

// An Extension does what only package shapes can, because it takes that
// package's types: it calls the code of custom shapes, and their handlers.
type Extension interface {
	// Compile checks a shape that is not a valid built-in one, and fills the slot's Form.
	Compile(shape any, slot *Slot) error
	// Value is [Value].
	Value(shape any) any
	// Bounds calls the method of a custom shape.
	Bounds(shape any, pos geom.Vec, angle float64) geom.Rect
	// Contact runs the handler for a pair of which one is custom.
	Contact(call *Call, a, b composite.Instance) (geom.Manifold, bool)
	// IsRegistered reports whether that handler is a game's own.
	IsRegistered(call *Call, a, b any) bool
	// CheckPair says why Contact would panic.
	CheckPair(a, b composite.Instance) error
}

var extension Extension

// Value returns the shape to keep in place of one that is given: the value of a
// pointer to a circle, a box, a segment or a capsule, which could change behind it.
func Value(shape any) any { return extension.Value(shape) }

// A Call is the context of a contact handler. A and B are in the handler's order.
type Call struct {
	composite.Scratch // which no query uses while a handler runs

	A, B     composite.Instance
	Out      geom.Manifold
	Touching bool
	// Asking has a handler do nothing but, if it is a game's own, clear this.
	Asking bool
}

// IsRegistered implements composite.Handlers.
func (c *Call) IsRegistered(a, b any) bool { return extension.IsRegistered(c, a, b) }

// Contact implements composite.Handlers.
func (c *Call) Contact(a, b composite.Instance) (geom.Manifold, bool) {
	return extension.Contact(c, a, b)
}
