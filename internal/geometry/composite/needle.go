package composite

import (
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// threaded catches a needle: a point, or a segment that moves along itself. It
// can pass into p at a joint or a seam while it only grazes each piece there.
// It reports whether that happens where it grazes the piece c, and fills out.
func (p *Instance) threaded(needle *Piece, delta vec, c *Piece, tol float64, out *geom.Hit) bool {
	near := float64(4 * tol)
	if p.Convex != nil || needle.edge != nil || len(needle.V) > 2 || needle.R > near {
		return false
	}
	dir := delta.Unit()
	tip := needle.World(needle.Core(needle.Rot.Undo(dir)))
	if left, right := needle.sides(tip, dir, near); left || right {
		return false
	}
	point := convex.Point(tip)
	time, ok := convex.Graze(&point, delta, &c.Body, 2*tol, out)
	travel := float64(time * delta.Len())
	if !ok || travel > delta.Len()+float64(tol/4) || travel < -tol {
		return false
	}
	if left, right := c.sides(tip, dir, near); !left && !right {
		return false // the pieces at the ends of c decide
	}
	j := joint{at: tip.AddScaled(delta, time), dir: dir, travel: travel, near: near}
	p.eachAt(j.at, near, func(c Piece) {
		// A needle that starts in a corner between parts is beside edges that lie in their seams.
		if travel > near || !p.HasParts() || !p.hidesEdgeAt(&c, j.at, near) {
			j.add(&c)
		}
	})
	if j.left && j.right || j.left && j.floorRight || j.right && j.floorLeft {
		return true
	}
	ahead := j.at.AddScaled(dir, 256*near)
	return Encloses(p, ahead) && !p.isNear(ahead, near)
}

// hidesEdgeAt reports whether c is an edge of a solid outline that p covers on each side of a point.
func (p *Instance) hidesEdgeAt(c *Piece, at vec, tol float64) bool {
	if !c.Backed() {
		return false
	}
	step := float64(inset * tol)
	for _, along := range [2]vec{c.Outward().Left(), c.Outward().Right()} {
		if c.Beyond(at, along) > step && !Covers(p, at.AddScaled(along, step), c.Outward(), tol) {
			return false
		}
	}
	return true
}

// sides reports whether c reaches beyond near to each side of a line.
func (c *Piece) sides(at, dir vec, near float64) (left, right bool) {
	return c.Beyond(at, dir.Left()) > near, c.Beyond(at, dir.Right()) > near
}

// liesToward reports whether an edge through a point, or the solid behind it, may be on the given side.
func (c *Piece) liesToward(at, side vec) bool {
	if c.Backed() {
		return c.Outward().Dot(side) < 0
	}
	return c.Beyond(at, side) >= 0
}

// A joint sums up the pieces around the tip of a needle.
type joint struct {
	at, dir      vec
	travel, near float64
	// left and right say that a piece stands in the way on that side.
	left, right bool
	// These say that the needle runs along an edge, which may be on that side.
	floorLeft, floorRight bool
}

func (j *joint) add(c *Piece) {
	left, right := c.sides(j.at, j.dir, j.near)
	var inTheWay bool
	switch {
	case !left && !right:
		if c.Backed() || c.Beyond(j.at, j.dir) <= j.near {
			j.floorLeft = j.floorLeft || c.liesToward(j.at, j.dir.Left())
			j.floorRight = j.floorRight || c.liesToward(j.at, j.dir.Right())
		}
	case c.Backed():
		inTheWay = c.Outward().Dot(j.dir) < 0
	case len(c.V) == 2 && c.R == 0:
		inTheWay = j.travel > 0
	default:
		inTheWay = j.travel > j.near || convex.Within(&c.Body, j.at.AddScaled(j.dir, 256*j.near), j.near)
	}
	j.left, j.right = j.left || left && inTheWay, j.right || right && inTheWay
}
