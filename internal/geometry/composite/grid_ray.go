package composite

import (
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// GridRay is the fast path of Ray for a grid whose tiles keep to their cells. It tries
// the tiles along the ray in order, and gives the same bits several times sooner. It is
// not sure of a ray that starts in a tile, comes within rounding of a tile's
// corner, or meets anything but the flat face of a convex tile.
func GridRay(f *Form, pos vec, rot geom.Rot, origin, delta vec, out *geom.Hit) (hit, sure bool) {
	g, tol := f.Grid, geom.Tolerance(origin, 0, pos, f.Reach)
	if g.root == nil {
		return false, true
	}
	var t trace
	if g.root.overhang.X > tol || g.root.overhang.Y > tol || !t.set(g, rot.Undo(origin.Sub(pos)), rot.Undo(delta), 256*tol) {
		return false, false
	}
	sure = !t.cut
	t.each(g, func(x, y int, tile *Tile) (more bool) {
		met, known := tile.ray(pos.Add(rot.Apply(g.centre(x, y))), rot, origin, delta, tol, out)
		if met || !known {
			hit, sure, out.Part = met, known, int32(y*g.Cols+x)
		}
		return known && !met
	})
	return hit, sure
}

// ray tries a ray on a tile at a pose.
func (t *Tile) ray(pos vec, rot geom.Rot, origin, delta vec, tol float64, out *geom.Hit) (hit, sure bool) {
	if t.Kind != ConvexKind || len(t.Convex.V) < 3 {
		return false, false
	}
	var body convex.Body
	body.Set(t.Convex, pos, rot)
	hit, sure = convex.SureRay(&body, origin, delta, 2*tol, out)
	if !sure {
		// The tile may lie behind a ray that starts in its cell.
		return false, !convex.Within(&body, origin, 256*tol) && !convex.Ray(&body, origin, delta, tol, out)
	}
	// A ray that starts on a face, but for rounding, may count as inside.
	return hit, !hit || out.Fraction*-delta.Dot(out.Normal) > 256*tol
}
