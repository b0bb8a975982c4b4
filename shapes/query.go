package shapes

import (
	"fmt"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file has what the queries share.

func init() {
	narrow.Install(narrow.Builtins{
		Circle: Circle{}, Box: Box{}, Segment: Segment{}, Capsule: Capsule{}, Hull: (*Hull)(nil),
		Polygon: (*Polygon)(nil), Chain: (*Chain)(nil), Compound: (*Compound)(nil), Grid: (*Grid)(nil),
	}, extension{})
}

func aabb(r geom.Rect) AABB { return AABB{r.Min.Array(), r.Max.Array()} }

func (b AABB) rect() geom.Rect { return geom.Rect{Min: geom.From(b.Min), Max: geom.From(b.Max)} }

// boundsOf returns the bounds of a shape that a constructor has made.
func boundsOf(s Shape, p Pose) AABB {
	at := place(s, p)
	return aabb(narrow.Bounds(&at))
}

func place(s Shape, p Pose) narrow.Placed {
	return narrow.Placed{Shape: s, Pos: geom.From(p.Pos), Rot: geom.NewRot(p.Angle), Angle: p.Angle}
}

// usable reports whether a direct query has good numbers to work on. It panics
// on a shape that is wrong in another way, and names the other one with it.
func usable(p *narrow.Placed, other Shape) bool {
	if !narrow.Plain(p.Shape) {
		if _, err := narrow.Validate(p.Shape); err != nil {
			if other != nil {
				err = fmt.Errorf("%w (in a query with %T)", err, other)
			}
			narrow.PanicUnlessNumber(err)
			return false
		}
	}
	return wellPlaced(p)
}
