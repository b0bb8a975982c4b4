package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// A point or a segment can lie exactly on a line, or at a pinch, and its position then does not tell which side
// it is on. So each such part of a body slides as a sliver: a polygon that is far too thin to see, but thicker
// than the skin. The stages treat that as any other body. Only the last, touch, looks at the part itself again.

// sliverWidth is the width of a sliver, in skins.
const sliverWidth = 64

// A thickened is a body with a sliver in place of each part that has no thickness. Part i has the Member i.
type thickened struct {
	shape
	width   float64 // zero until it is set
	slivers []sliver
}

// A sliver is the memory for one of those polygons.
type sliver struct {
	convex.Buffer
	vertices, normals [8]vec
}

// isThin reports whether a part is a point or a segment.
func isThin(c *surface.Piece, margin float64) bool {
	if c.Poly != nil && c.Smooth == nil {
		return c.R <= margin && len(c.V) <= 2
	}
	_, isLine := c.AsLine()
	return c.IsEdge() && c.Line || !c.IsEdge() && (isLine || c.Box().Size().Reach() <= margin)
}

// thicken returns the thickened body, to suit some tolerances. Slivers that are still thick
// enough stay as they are, since thicker ones would overlap what the body lies against.
func (m *Mover) thicken(tol geom.Tolerances) *shape {
	t, b, up := &m.thick, &m.body, m.req.Up
	if t.width >= sliverWidth/4*tol.Skin {
		return &t.shape
	}
	m.scene.region, m.pushing.region = nowhere, nowhere
	t.parts, t.boxes = append(t.parts[:0], b.parts...), append(t.boxes[:0], b.boxes...)
	t.box, t.centre, t.width = b.box, b.centre, float64(sliverWidth*tol.Skin)
	t.slivers = slices.Grow(t.slivers[:0], len(t.parts))[:len(t.parts)]
	for i := range t.parts {
		c := &t.parts[i]
		if c.Member = int32(i); isThin(c, tol.Margin) {
			t.slivers[i].replace(c, up, t.width)
			t.boxes[i] = c.Box()
		}
	}
	// The centre tells which side of a line the body is on. One that lies right on a floor is above it.
	t.centre = t.centre.AddScaled(up, float64(2*tol.Skin))
	return &t.shape
}

// replace makes a point or a segment a sliver. That reaches no lower than the part, so a floor that holds the one holds the other.
func (s *sliver) replace(c *surface.Piece, up vec, width float64) {
	from, to := endsOf(c)
	middle, along, length := from.Add(to).Scale(0.5), to.Sub(from).Unit(), to.Sub(from).Len()
	switch rise, least := along.Left().Dot(up), float64(4*width); {
	case length < least && up == (vec{}):
		along = vec{X: 1}
		s.SetBox(width, width)
	case length < least:
		middle, along = middle.AddScaled(up, least/2), up
		s.setPointed(least, width)
	case math.Abs(rise) < 0.25:
		s.setPointed(length, width)
	default:
		middle = middle.AddScaled(along.Left(), math.Copysign(width/2, rise))
		s.SetBox(length, width)
	}
	c.Set(&s.Poly, middle, geom.Rot{Cos: along.X, Sin: along.Y})
}

// setPointed makes the sliver a hexagon along the x axis, which is pointed at both ends.
func (s *sliver) setPointed(length, width float64) {
	tip, shoulder, half := float64(length/2), float64(length/2)-float64(1.5*width), width/2
	n := vec{X: 1, Y: 3}.Unit()
	s.vertices = [8]vec{{X: tip}, {X: shoulder, Y: half}, {X: -shoulder, Y: half}, {X: -tip}, {X: -shoulder, Y: -half}, {X: shoulder, Y: -half}, {X: tip}, {X: tip}}
	s.normals = [8]vec{n, {Y: 1}, {X: -n.X, Y: n.Y}, n.Neg(), {Y: -1}, {X: n.X, Y: -n.Y}, n, n}
	s.Poly = convex.Poly{V: s.vertices[:6], N: s.normals[:6], Reach: tip}
}

// endsOf returns the ends of a part with no thickness.
func endsOf(c *surface.Piece) (from, to vec) {
	if !c.IsEdge() && len(c.V) == 2 {
		return c.World(c.V[0]), c.World(c.V[1])
	}
	if line, ok := c.AsLine(); ok {
		return line.From, line.To
	}
	return c.Anchor(), c.Anchor()
}

// slipPast returns a position from which a move can go on past a corner that has stopped a sliver, and that the part itself only grazes.
func (m *Mover) slipPast(end stop, rest vec) (aside vec, ok bool) {
	s, length := &m.scene, rest.Len()
	if !m.body.thin || length <= s.Least || end.by.solid.OneWay {
		return vec{}, false
	}
	reach := float64(5 * m.thick.width)
	for _, side := range [2]vec{rest.Left(), rest.Right()} {
		aside, ok = s.castListed(end.at, side.Scale(reach/length), everything).at, true
		for b := range s.near(geom.Around(end.at).Grow(reach), everything) {
			_, stops := s.stops(b, aside, rest, length, everything)
			ok = ok && !stops
		}
		if ok {
			break
		}
	}
	return aside, ok
}

// crossesFromBehind reports whether a way takes the centre of a sliver through one side of a line, from behind that side.
// A solid that lies against a line covers the near side, so only the far one is left to keep a sliver between the two.
func (m *Mover) crossesFromBehind(c *surface.Piece, centre, way vec) bool {
	if !c.IsEdge() || !c.Line {
		return false
	}
	depth, rise, slack := -c.Height(centre), c.Normal.Dot(way), m.scene.Skin/4
	return depth > slack && rise > depth && c.Near(centre.AddScaled(way, depth/rise), slack)
}

// makeRoomAtStart is makeRoom among the solids that are still where the last slide left the body against them.
func (m *Mover) makeRoomAtStart(pos vec) vec {
	if !m.body.thin {
		return pos
	}
	m.listMotions(m.bodyAt(geom.Around(pos)))
	for i := range m.motions {
		m.scene.pass(m.motions[i].Age)
	}
	defer m.scene.restore()
	return m.makeRoom(pos)
}

// makeRoom takes the slivers out of the solids that the parts themselves only touch.
func (m *Mover) makeRoom(pos vec) vec {
	s := &m.scene
	if !m.body.thin || s.isFree(pos) {
		return pos
	}
	way, _ := m.search.run(s, pos, s.Least, permitted)
	if end := s.cast(pos, way, platforms); end.blocked() {
		// It stands on a one-way platform, so it gets as far along that.
		along := s.facesOf(end, way, platforms)[0].normal.Left()
		if detour := along.Scale(way.Dot(way) / way.Dot(along)); detour.Reach() <= 2*s.Least {
			way = detour
		}
	}
	return pos.Add(way)
}
