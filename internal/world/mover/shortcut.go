package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/surface"
)

// Most slides are in the open or along one flat face. The fast paths here give what the stages would.

// isCalm reports whether the move is short, nothing carries the body, and no swept solid has been near.
func (m *Mover) isCalm() bool {
	s, req := &m.scene, &m.req
	if req.Ride != nil || req.Carry != (vec{}) || req.Torus.Wraps() || req.Delta.Reach() > s.margin {
		return false
	}
	m.listMotions(s.list(req.Body.Pos, vec{}))
	return len(m.motions) == 0
}

// isInTheOpen reports whether nothing is near the way of a calm slide.
func (m *Mover) isInTheOpen() bool {
	s, req := &m.scene, &m.req
	way := m.bodyAt(geom.Between(req.Body.Pos, req.Body.Pos.Add(req.Delta))).Grow(float64(16 * s.Least))
	for i := range s.solids {
		if !narrow.IsClear(&m.scratch, s.solids[i].At, way) {
			return false
		}
	}
	return true
}

// A rail is a flat face that the body lies against. It is made of the sides of some pieces, which are not joined into a surface.
type rail struct {
	plane
	pieces narrow.Pieces // those of all the solids near the body
	sides  []side
	rooms  [2]surface.Room
}

// A side is the stretch of a rail that one piece makes, measured along the normal's left.
type side struct {
	piece    *surface.Piece
	from, to float64
}

// glide finishes a calm slide of a convex body that lies against a floor, or from above any face, and heads
// into it. It reports false, and does nothing, unless that face goes all the way, with nothing else near.
func (m *Mover) glide(from, delta vec) bool {
	s, r, up := &m.scene, &m.rail, m.req.Up
	if m.body.thin || !m.body.isConvex() || m.body.parts[0].Smooth != nil || m.req.Nudge > 0 && delta.Dot(up) >= 0 || !m.findRail(from) {
		return false
	}
	normal, part := r.normal, &m.body.parts[0]
	_, along := m.deflect(delta, normal)
	to, isFloor, toward := from.Add(along), m.isFloor(normal), normal.Neg()
	if isFloor {
		toward = up.Neg()
	}
	if isFloor != (up != vec{}) || normal.Dot(delta) > -s.Least || along.Reach() > s.margin || !m.listSides(geom.Between(from, to)) {
		return false
	}
	first, last := m.sideUnder(from), m.sideUnder(to)
	if first == nil || last == nil || geom.Max(first.from, last.from) > geom.Min(first.to, last.to)+s.Crack {
		return false
	}
	if ground := s.solids[last.piece.Member]; !m.staysInTouch(last.piece, &ground, to) {
		height := normal.Dot(to) - r.offset - part.Extent(normal.Neg())
		pressed, touching := m.press(to.AddScaled(toward, height/-normal.Dot(toward)), ground, toward)
		if !touching {
			return false
		}
		to = pressed
	}
	solid, point := &s.solids[first.piece.Member], surface.Contact(first.piece, part, from, normal)
	m.result.Hits = append(m.result.Hits, Hit{*solid, 0, point, normal, narrow.PartAt(&m.scratch, solid.At, first.piece.Part, point, normal)})
	m.result.Pos, m.result.Floor, m.result.Wall = to, isFloor, !isFloor
	if isFloor {
		m.result.Ground = Hit{Solid: s.solids[last.piece.Member], Normal: normal}
	}
	return true
}

// findRail gathers the pieces near the body, and finds the plane of a flat side that it lies against.
func (m *Mover) findRail(at vec) (found bool) {
	s, r := &m.scene, &m.rail
	r.pieces.Reset()
	for i := range s.solids {
		if s.solids[i].OneWay {
			return false
		}
		first := len(r.pieces.List)
		r.pieces.Gather(&m.scratch, s.solids[i].At, s.listed)
		for k := first; k < len(r.pieces.List); k++ {
			r.pieces.List[k].Member = int32(i)
		}
	}
	try := func(c *surface.Piece, normal vec) {
		if !found && normal.Dot(m.req.Delta) < 0 {
			r.plane = plane{vec{}.Add(normal), c.Extent(normal)}
			found = math.Abs(normal.Dot(at)-r.offset-m.body.parts[0].Extent(normal.Neg())) <= s.Skin/4
		}
	}
	for i := range r.pieces.List {
		if c := &r.pieces.List[i]; c.IsEdge() {
			try(c, c.Normal)
		} else {
			for _, n := range c.N {
				try(c, c.Rot.Apply(n))
			}
		}
	}
	return found
}

// listSides lists the sides of the rail near a way. It reports false if any piece there reaches in front
// of the rail or has no thickness, or if the body may be inside a shape of several parts.
func (m *Mover) listSides(way geom.Rect) bool {
	s, r, box := &m.scene, &m.rail, m.bodyAt(way).Grow(m.scene.Least)
	r.sides = r.sides[:0]
	for i := range r.pieces.List {
		c := &r.pieces.List[i]
		height := c.Extent(r.normal) - r.offset
		if height < -s.Least || !c.Box().Overlaps(box) {
			continue
		}
		if math.Abs(height) > s.Crack || c.Curved() || !c.IsFace() && (c.IsEdge() || len(c.V) < 3) {
			return false
		}
		if from, to := c.Side(r.normal); from != to && (!c.IsEdge() || c.Normal == r.normal) {
			r.sides = append(r.sides, side{c, from.Dot(r.normal.Left()), to.Dot(r.normal.Left())})
		}
	}
	for i := range s.solids {
		isOwn := func(d side) bool { return d.piece.Member == int32(i) }
		isOther := func(d side) bool { return !isOwn(d) }
		// A shape of several parts has all of the rail, or is nowhere near.
		if at := s.solids[i].At; !narrow.IsConvex(at.Shape) && slices.ContainsFunc(r.sides, isOther) && !narrow.IsClear(&m.scratch, at, box) {
			return false
		}
	}
	return true
}

// sideUnder returns the side that lies against most of the body at a position, and of equals the first. It
// returns nil if there is none, or if another overlaps it, since the surface may then hide some of it.
func (m *Mover) sideUnder(at vec) (best *side) {
	s, r, part := &m.scene, &m.rail, &m.body.parts[0]
	high, low := part.Side(r.normal.Neg())
	from, to := low.Add(at).Dot(r.normal.Left()), high.Add(at).Dot(r.normal.Left())
	least, most := s.Least, 0.0
	if part.R > s.Least {
		least = -s.Least // a curve rests on the very end of a side, where a corner would slip off
	}
	for i := range r.sides {
		d := &r.sides[i]
		length := geom.Min(d.to, to) - geom.Max(d.from, from)
		if geom.Min(d.to-from, to-d.from) > least && (best == nil || length > most+s.Least) {
			best, most = d, length
		}
	}
	for i := 0; best != nil && i < len(r.sides); i++ {
		if d := &r.sides[i]; d != best && geom.Min(d.to, best.to)-geom.Max(d.from, best.from) > s.Least {
			return nil
		}
	}
	return best
}

// staysInTouch is a quick test that a step will find the body in contact with a solid by one of its pieces. False
// says nothing. A step tests the same two pieces, unless it has a faster way: with a circle, or for convex shapes.
func (m *Mover) staysInTouch(piece *surface.Piece, solid *Solid, at vec) bool {
	if len(m.body.parts[0].V) < 2 || narrow.IsConvex(solid.At.Shape) {
		return false
	}
	part := m.body.parts[0].AsBody(&m.rail.rooms[0])
	part.Pos = part.Pos.Add(at)
	return convex.Contact(piece.AsBody(&m.rail.rooms[1]), part, new(geom.Manifold))
}
