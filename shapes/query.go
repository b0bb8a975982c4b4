package shapes

import (
	"fmt"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file has what the queries share.

func init() {
	narrow.Install(Circle{})
	narrow.Validate, narrow.CanPair, narrow.Opaque, narrow.Bounds = validate, canPair, opaque, bounds
	narrow.Contact, narrow.Distance, narrow.Ray, narrow.Cast, narrow.Land = contact, distance, ray, cast, land
}

func place(s Shape, p Pose) narrow.Placed {
	return narrow.Placed{Shape: s, Pos: geom.From(p.Pos), Rot: geom.NewRot(p.Angle), Angle: p.Angle}
}

// usable reports whether a direct query has good numbers to work on. It panics
// on a shape that is wrong in another way, and names the other one with it.
func usable(p *narrow.Placed, other Shape) bool {
	if !plainlyValid(p.Shape) {
		if _, err := validate(p.Shape); err != nil {
			if other != nil {
				err = fmt.Errorf("%w (in a query with %T)", err, other)
			}
			panicUnlessNumber(err)
			return false
		}
	}
	return wellPlaced(p)
}

// asBody reports whether p is exactly a built-in convex shape, and if so fills out.
func asBody(p *narrow.Placed, slot *narrow.Slot, out *convex.Body) bool {
	poly := polyOf(p.Shape, &slot.Convex)
	out.Set(poly, p.Pos, rotationOf(poly, p))
	return poly != nil
}

// rotationOf leaves a circle unturned, so that no result depends on its Rot and a world need not work that out.
func rotationOf(poly *convex.Poly, p *narrow.Placed) geom.Rot {
	if poly != nil && len(poly.V) == 1 && poly.V[0] == (geom.Vec{}) {
		return geom.Identity
	}
	return p.Rot
}

// known is prepare for the queries that no handler can serve. other is what the
// panic names as the second party.
func known(query string, p *narrow.Placed, slot *narrow.Slot, other any) (composite.Placed, bool) {
	placed, ok := prepare(p, slot)
	if !ok || !placed.Foreign {
		return placed, ok
	}
	if part := opaquePart(placed.Form, p.Shape); part != nil {
		with := ""
		if other != nil {
			with = fmt.Sprintf(" and %T", other)
		}
		panic(fmt.Errorf("shapes: no %s algorithm for %T%s; %T must implement shapes.Convex, or be built as a shapes.Compound", query, p.Shape, with, part))
	}
	return placed, true
}
