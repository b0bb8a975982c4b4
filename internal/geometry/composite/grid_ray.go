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
	var r gridRay
	r.grid, r.pos, r.rot, r.origin, r.delta, r.tol, r.out, r.sure = g, pos, rot, origin, delta, tol, out, !t.cut
	t.follow(&r)
	return r.hit, r.sure
}

// A gridRay is a ray on its way through a grid at a pose.
type gridRay struct {
	grid               *Grid
	pos, origin, delta vec
	rot                geom.Rot
	tol                float64

	out       *geom.Hit
	hit, sure bool
}

// passes tests the tile of a filled cell, and reports whether the ray surely misses it. If not, it sets hit and sure.
func (r *gridRay) passes(chunk *cells, x, y int) bool {
	g, hit, sure := r.grid, false, false
	tile := g.tileIn(chunk, x, y)
	at := r.pos.Add(r.rot.Apply(g.centre(x, y)))
	if tile.isBox {
		hit, sure = convex.BoxRay(tile.Box.Max, at, r.rot, r.origin, r.delta, 2*r.tol, r.out)
	}
	if !sure {
		hit, sure = r.try(tile, at)
	}
	if sure && !hit {
		return true
	}
	// A ray that starts on a face, but for rounding, may count as inside.
	r.hit, r.sure = hit, sure && r.out.Fraction*-r.delta.Dot(r.out.Normal) > 256*r.tol
	r.out.Part = int32(y*g.Cols + x)
	return false
}

// try tests any tile at a position.
func (r *gridRay) try(t *Tile, at vec) (hit, sure bool) {
	if t.Kind != ConvexKind || len(t.Convex.V) < 3 {
		return false, false
	}
	var body convex.Body
	body.Set(t.Convex, at, r.rot)
	if hit, sure = convex.SureRay(&body, r.origin, r.delta, 2*r.tol, r.out); sure {
		return hit, true
	}
	// The tile may lie behind a ray that starts in its cell.
	return false, !convex.Within(&body, r.origin, 256*r.tol) && !convex.Ray(&body, r.origin, r.delta, r.tol, r.out)
}
