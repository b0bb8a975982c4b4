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
	at := place(s, &p, new(narrow.Placed))
	return aabb(narrow.Bounds(at))
}

// place fills out, and returns it. It goes number by number, since the processor
// waits when it copies in wide words what was just written in narrow ones.
func place(s Shape, p *Pose, out *narrow.Placed) *narrow.Placed {
	out.Shape, out.Pos.X, out.Pos.Y, out.Angle, out.Rot = s, p.Pos[0], p.Pos[1], p.Angle, geom.Identity
	if _, round := s.(Circle); !round {
		out.Rot = geom.NewRot(p.Angle)
	}
	return out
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
