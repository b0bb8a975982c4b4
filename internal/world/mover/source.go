package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// A Source lists the solids of a slide. Its lists may be in any order, and may
// have repeats and solids that are not near: none of that changes a result. On
// a torus they have each solid of which any image is near.
type Source interface {
	// Near appends the solids whose bounds the box meets as it moves by delta.
	Near(list []Solid, box geom.Rect, delta vec) []Solid
	// Moving appends the swept solids whose paths cross the box, with the part
	// of their motion that the body has not yet accounted for.
	Moving(list []Motion, box geom.Rect) []Motion
}

// A Solid is something that stops a slide.
type Solid struct {
	At     *narrow.Placed
	Age    uint64 // unique, and lower for an older solid, which wins a tie
	Slot   uint32 // the source's own name for it
	OneWay bool
}

// A Motion is the way that a solid came to where it is, at an even rate.
type Motion struct {
	Solid
	Path space.Path
}

// poseAt returns the solid as it stood after a fraction of the motion.
func (mo *Motion) poseAt(fraction float64) narrow.Placed {
	at := mo.Path.At(fraction)
	pose := narrow.Placed{Shape: mo.At.Shape, Pos: at.Pos, Rot: mo.At.Rot, Angle: at.Angle}
	if mo.Path.Turns() {
		pose.Rot = geom.NewRot(at.Angle)
	}
	return pose
}

// turning returns how far the solid and the ancestors that swing it have turned in all.
func (mo *Motion) turning() float64 {
	total := 0.0
	for _, leg := range mo.Path.Arc {
		total += math.Abs(leg.Turn)
	}
	return max(total, math.Abs(mo.Path.Turn))
}

// shift returns how far a point that is fixed to a solid goes from one pose to another.
func (m *Mover) shift(point vec, from, to *narrow.Placed) vec {
	move := to.Pos.Sub(from.Pos)
	if from.Rot == to.Rot {
		return move
	}
	arm := point.Sub(from.Pos)
	if torus := m.req.Torus; torus.Wraps() {
		// The point is fixed to the image of the solid that is nearest to it.
		middle, half := narrow.Bounds(from).Mid(), torus.Size.Scale(0.5)
		arm = torus.Fold(point.Sub(middle).Add(half)).Sub(half).Add(middle.Sub(from.Pos))
	}
	return move.Add(to.Rot.Apply(from.Rot.Undo(arm)).Sub(arm))
}
