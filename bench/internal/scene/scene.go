// Package scene describes the benchmark scenes as plain seeded data and one
// rule of motion, so that every engine sees the same poses at the same step.
package scene

import "math"

// Vec is a point or a direction.
type Vec = [2]float64

// A Kind says which fields of a Shape count.
type Kind int

// The kinds of shape.
const (
	Circle  Kind = iota // Radius
	Capsule             // two Points and Radius
	Box                 // four Points, upright about the origin, the first one the largest
	Polygon             // convex Points, turning from +x toward +y
)

// A Shape is a convex shape in its own coordinates.
type Shape struct {
	Kind   Kind
	Points []Vec
	Radius float64
}

// State is where a body is and how it moves, per second.
type State struct {
	Pos, Vel    Vec
	Angle, Spin float64
}

// A Body is one object as the scene starts.
type Body struct {
	State
	Shape int // an index into the scene's Shapes
	Type  int // from 0
}

// A Room is a square, of the scene's Side, that keeps some bodies in.
type Room struct {
	Corner Vec
	Bodies int
}

// A Scene is a set of bodies and the pairs of them that are wanted.
type Scene struct {
	Shapes []Shape
	// Bodies has those of each room in turn, then those that never move.
	Bodies []Body
	Rooms  []Room
	Side   float64

	Across   bool // only pairs of a type 0 and a type 1 are wanted, not all
	Spins    bool // angles change
	Wraps    bool // the one room is a torus
	Pushes   bool // the handler moves both bodies apart, until the next step puts them back on their way
	Erratic  bool // every step draws every velocity anew
	Replaced int  // each step, this many bodies give way to new ones elsewhere
}

// Moving returns how many of the first bodies move.
func (s *Scene) Moving() (n int) {
	for _, room := range s.Rooms {
		n += room.Bodies
	}
	return n
}

// A Tally is what the touch handler has read in one step, or what some rays hit.
type Tally struct {
	Pairs int
	// Sum adds up each contact's depth times |x|+|y| of its normal, which is the
	// same either way round, or each hit's fraction.
	Sum float64
}

// Add is the work of the touch handler.
func (t *Tally) Add(normal Vec, depth float64) {
	t.Pairs++
	t.Sum += depth * (math.Abs(normal[0]) + math.Abs(normal[1]))
}
