package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A scene holds the obstacles of one shape within a region, and gathers them
// again when it is asked about a position outside. That leaves any pointer to an
// earlier obstacle stale.
type scene struct {
	m         *Mover
	shape     []narrow.Piece // of the body, or of a dot
	thickness float64        // of the parts that have no width of their own
	margin    float64        // how much more than it is asked for a gather takes in
	source    lister
	tolerance

	region    geom.Rect // the positions whose obstacles are all listed
	solids    []Solid
	images    []image
	pieces    narrow.Pieces
	parts     []part
	obstacles []obstacle
	planes    []plane
	exceptions

	touching   []*obstacle
	faces      []face
	clearances []clearance
}

// A lister is where a scene gets its solids: the Near of a [Source].
type lister interface {
	Near(list []Solid, box geom.Rect, delta vec) []Solid
}

// Near lists the solids that the scene has gathered, but for those that the body passes through.
func (s *scene) Near(list []Solid, _ geom.Rect, _ vec) []Solid {
	for i := range s.solids {
		if !s.passes(&s.solids[i]) {
			list = append(list, s.solids[i])
		}
	}
	return list
}

// An image is a solid at one of its places on a torus, or its one place on the plane.
type image struct {
	solid *Solid
	shift vec
	end   int // its pieces are those of the list from the end of the image before
}

func (im *image) placed() narrow.Placed {
	placed := *im.solid.At
	placed.Pos = placed.Pos.Add(im.shift)
	return placed
}

var nowhere = geom.Rect{Min: vec{X: math.Inf(1)}, Max: vec{X: math.Inf(-1)}}

// open empties the scene, for a shape that is expected to move as far as reach.
func (s *scene) open(m *Mover, source lister, shape []narrow.Piece, reach float64) {
	s.m, s.source, s.shape, s.thickness = m, source, shape, 0
	s.margin = min(1.125*reach, m.body.size)
	s.tolerance = toleranceFor(max(m.body.box.Reach(), m.pos.Reach(), m.pos.Add(m.req.Carry).Reach(), m.req.Torus.Size.Reach()), m.body.size)
	s.region = nowhere
	s.clearExceptions()
}

func (s *scene) holds(at vec) bool {
	return at.X >= s.region.Min.X && at.X <= s.region.Max.X && at.Y >= s.region.Min.Y && at.Y <= s.region.Max.Y
}

// cover makes sure that the scene has the obstacles at a position.
func (s *scene) cover(at vec) {
	if !s.holds(at) {
		s.gather(at, vec{})
	}
}

// gather lists the obstacles within the margin of a straight move. The region
// becomes the surroundings of its start.
func (s *scene) gather(from, delta vec) {
	s.adopt(s.m.scene.tolerance)
	s.widen(from.Add(delta).Reach())
	for s.collect(from, delta) {
	}
	thicker := s.makeParts()
	s.pair(from, delta)
	s.centreOn(from)
	s.applyExceptions()
	if thicker && s.excusing {
		s.excuse(from) // a body with no width has just become thicker
	}
}

// centreOn moves the region to a position on the way that was last gathered.
func (s *scene) centreOn(at vec) {
	s.region = geom.Rect{Min: at, Max: at}.Grow(s.margin + float64(2*s.least))
}

// widen raises the tolerance to suit coordinates of the given magnitude.
func (s *scene) widen(magnitude float64) { s.adopt(toleranceFor(magnitude, s.m.body.size)) }

// adopt takes a tolerance if it is wider. The scene must then gather again.
func (s *scene) adopt(tol tolerance) {
	if tol.skin > s.skin {
		s.tolerance, s.region = tol, nowhere
	}
}

// room is how far beside a move the scene looks: the region, and enough beyond
// it for the probes that judge a surface.
func (s *scene) room() float64 { return s.margin + float64(4*s.least) }

// collect lists the pieces of the solids near a move. It reports whether they
// raised the tolerance so much that it has to look farther.
func (s *scene) collect(from, delta vec) (again bool) {
	torus, least := s.m.req.Torus, s.least
	box := s.shapeBox().Shift(from).Grow(s.room() + float64(28*least))
	clear(s.solids)
	s.solids = s.source.Near(s.solids[:0], box, delta)
	slices.SortFunc(s.solids, func(a, b Solid) int { return cmp.Compare(a.Age, b.Age) })
	s.solids = slices.CompactFunc(s.solids, func(a, b Solid) bool { return a.Age == b.Age })
	s.images = s.images[:0]
	s.pieces.Reset()
	for i := range s.solids {
		solid := &s.solids[i]
		if !torus.Wraps() {
			s.take(image{solid: solid}, box, delta)
			continue
		}
		for shift := range torus.Images(box, delta, torus.Pad(narrow.Bounds(solid.At), vec{})) {
			s.take(image{solid: solid, shift: shift}, box, delta)
		}
	}
	magnitude := 0.0
	for i := range s.pieces.List {
		piece := &s.pieces.List[i]
		magnitude = max(magnitude, piece.Pos.Reach(), piece.Reach)
	}
	s.widen(magnitude)
	return s.least > 8*least
}

// isDot reports whether the shape is a single point, and not the body.
func (s *scene) isDot() bool { return s == &s.m.dot || s == &s.m.probe }

func (s *scene) shapeBox() geom.Rect {
	if s.isDot() {
		return geom.Rect{}
	}
	return s.m.body.box
}

func (s *scene) take(im image, box geom.Rect, delta vec) {
	placed := im.placed()
	s.pieces.Gather(&placed, box, delta)
	im.end = len(s.pieces.List)
	s.images = append(s.images, im)
}

// makeParts readies the parts of the shape for the present tolerance, and reports whether it made them anew.
func (s *scene) makeParts() bool {
	thickness := float64(dotThickness * s.skin)
	if body := &s.m.body; !s.isDot() {
		if body.thickness < leastThickness*s.skin {
			body.thickness = float64(bodyThickness * s.skin)
		}
		thickness = body.thickness
	}
	if thickness == s.thickness {
		return false
	}
	s.thickness, s.parts = thickness, slices.Grow(s.parts[:0], len(s.shape))[:len(s.shape)]
	for i := range s.parts {
		s.parts[i].set(&s.shape[i], thickness, s.m.upOrAny())
	}
	return true
}

// isThickened reports whether some part of the shape has no width of its own.
func (s *scene) isThickened() bool {
	for i := range s.parts {
		if s.parts[i].thickened() {
			return true
		}
	}
	return false
}

// pair makes an obstacle of each piece and each part of the shape that comes near it.
func (s *scene) pair(from, delta vec) {
	way := geom.Around(from, from.Add(delta)).Grow(s.room())
	s.obstacles, s.planes = s.obstacles[:0], s.planes[:0]
	next := 0
	for _, im := range s.images {
		for ; next < im.end; next++ {
			piece := &s.pieces.List[next]
			box := bounds(&piece.Body).Grow(float64(2 * touchingGap * s.skin))
			for i := range s.parts {
				part := &s.parts[i]
				if box := (geom.Rect{Min: box.Min.Sub(part.box.Max), Max: box.Max.Sub(part.box.Min)}); box.Overlaps(way) {
					s.obstacles = append(s.obstacles, obstacle{})
					o := &s.obstacles[len(s.obstacles)-1]
					o.solid, o.piece, o.part, o.box = im.solid, piece, part, box
				}
			}
		}
	}
}

// A kinds value selects obstacles.
type kinds uint8

const (
	solids    kinds = 1 << iota // those that stop the body from every side
	platforms                   // one-way platforms, where the body lands on a floor
	edges                       // also where it lands on the edge of a step, for StepUp

	everything = solids | platforms
)

// near yields the obstacles of some kinds whose bounds overlap a box, ready for use.
func (s *scene) near(box geom.Rect, which kinds) func(yield func(*obstacle) bool) {
	return func(yield func(*obstacle) bool) {
		for i := range s.obstacles {
			if o := &s.obstacles[i]; o.box.Overlaps(box) && s.ready(o, which) && !yield(o) {
				return
			}
		}
	}
}

// at is near for one position.
func (s *scene) at(at vec, which kinds) func(yield func(*obstacle) bool) {
	return s.near(geom.Rect{Min: at, Max: at}, which)
}

// ready reports whether an obstacle counts, and if so builds its planes.
func (s *scene) ready(o *obstacle, which kinds) bool {
	if o.ignored || o.solid.OneWay && which&platforms == 0 || !o.solid.OneWay && which&solids == 0 {
		return false
	}
	if o.planes == nil {
		s.planes = o.build(s.planes)
	}
	return true
}

// gatherOnce makes sure that the scene has the obstacles along a short move.
func (s *scene) gatherOnce(from, delta vec) {
	if !s.holds(from) || !s.holds(from.Add(delta)) {
		s.gather(from, delta)
	}
}
