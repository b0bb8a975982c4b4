package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/obstacle"
	"github.com/carom/carom/internal/geometry/surface"
)

// A scene holds the obstacles of one shape within a region, and gathers them again when
// it is asked about a position outside. That leaves any earlier barrier or face stale.
type scene struct {
	geom.Tolerances
	m      *Mover
	shape  *shape
	source lister
	margin float64 // how much more than it is asked for a gather takes in

	// The present stage of the slide passes through the solids of these ages, and
	// through the convex ones whose top lies in one of these planes.
	passed  []uint64
	grounds []plane

	// If merger is set, each straight face of the solids is one edge. That edge belongs to any one of its solids.
	merger *surface.Merger

	region geom.Rect // the positions whose obstacles are all listed
	listed geom.Rect // the box that the solids were last listed for, if it stood still
	solids []Solid
	layers [2]layer // the solids, and the one-way platforms
	faces  []face
}

// A layer is solids that make one surface, and their obstacles.
type layer struct {
	obstacle.Set
	group   narrow.Group
	members []*Solid // of the group; on a torus a solid may come more than once
	pieces  []surface.Piece
}

// A plane is the points that lie so far along a normal.
type plane struct {
	normal vec
	offset float64
}

// A lister is where a scene gets its solids: the Near of a [Source].
type lister interface {
	Near(list []Solid, box geom.Rect, delta vec) []Solid
}

// A barrier is an obstacle, and the solid that it comes from.
type barrier struct {
	*obstacle.Obstacle
	solid *Solid
}

// A kinds value selects obstacles.
type kinds uint8

const (
	solids    kinds = 1 << iota // those that stop the body from every side
	platforms                   // one-way platforms, where the body lands on a floor
	steps                       // also where it lands on the edge of a step, for StepUp

	everything = solids | platforms
)

var nowhere = geom.Rect{Min: vec{X: math.Inf(1)}, Max: vec{X: math.Inf(-1)}}

// point is the shape that probes the solids.
var point = shape{parts: []surface.Piece{{Body: convex.Point(vec{})}}, boxes: make([]geom.Rect, 1)}

// open empties the scene, for a shape that is expected to move as far as reach.
func (s *scene) open(m *Mover, source lister, shape *shape, reach float64, tol geom.Tolerances) {
	s.m, s.source, s.shape, s.Tolerances = m, source, shape, tol
	s.margin = geom.Min(1.125*reach, m.body.size)
	s.region, s.listed, s.passed, s.grounds = nowhere, nowhere, s.passed[:0], s.grounds[:0]
}

// pass lets the shape through the solid of the given age, until restore.
func (s *scene) pass(age uint64) { s.passed, s.region = append(s.passed, age), nowhere }

// restore makes every solid count again.
func (s *scene) restore() {
	if s.passesAny() {
		s.passed, s.grounds, s.region = s.passed[:0], s.grounds[:0], nowhere
	}
}

func (s *scene) passesAny() bool { return len(s.passed)+len(s.grounds) > 0 }

// cover makes sure that the scene has the obstacles at a position.
func (s *scene) cover(at vec) {
	if !s.region.Holds(at) {
		s.gather(at, vec{})
	}
}

// coverMove makes sure that the scene has the obstacles along a short move.
func (s *scene) coverMove(from, delta vec) {
	if !s.region.Holds(from) || !s.region.Holds(from.Add(delta)) {
		s.gather(from, delta)
	}
}

// gather lists the obstacles within the margin of a straight move. The region becomes the surroundings of its start.
func (s *scene) gather(from, delta vec) {
	s.adopt(s.m.scene.Tolerances)
	s.widen(from.Add(delta).Reach())
	for least := 0.0; s.Least > 8*least; { // large solids may raise the tolerances so much that it has to look farther
		least = s.Least
		s.gatherSurfaces(s.list(from, delta), delta)
	}
	if s.shape != &point && s.m.body.thin {
		s.shape = s.m.thicken(s.Tolerances)
	}
	way := geom.Between(from, from.Add(delta)).Grow(s.margin + float64(4*s.Least))
	for i := range s.layers {
		s.pair(&s.layers[i], way)
	}
	s.centreOn(from)
}

// centreOn moves the region to a position on the way that was last gathered.
func (s *scene) centreOn(at vec) {
	s.region = geom.Rect{Min: at, Max: at}.Grow(s.margin + float64(2*s.Least))
}

// widen raises the tolerances to suit coordinates of the given magnitude.
func (s *scene) widen(magnitude float64) {
	if magnitude*geom.Rounding >= 4*s.Skin {
		s.adopt(tolerancesFor(magnitude, s.m.body.size))
	}
}

// adopt takes tolerances if they are wider. The scene must then gather again.
func (s *scene) adopt(tol geom.Tolerances) {
	if tol.Skin > s.Skin {
		s.Tolerances, s.region = tol, nowhere
	}
}

// list lists, from the oldest, the solids near a move. It returns the box that it took to stand for the shape at the start.
func (s *scene) list(from, delta vec) geom.Rect {
	box := s.shape.box.Shift(from).Grow(s.margin + float64(32*s.Least))
	if delta == (vec{}) && s.listed.Holds(box.Min) && s.listed.Holds(box.Max) {
		return box
	}
	clear(s.solids)
	s.solids, s.listed = s.source.Near(s.solids[:0], box, delta), nowhere
	if len(s.solids) > 1 {
		slices.SortFunc(s.solids, func(a, b Solid) int { return cmp.Compare(a.Age, b.Age) })
		s.solids = slices.CompactFunc(s.solids, func(a, b Solid) bool { return a.Age == b.Age })
	}
	if delta == (vec{}) {
		s.listed = box
	}
	return box
}

// gatherSurfaces works out the surface of each layer near a moving box.
func (s *scene) gatherSurfaces(box geom.Rect, delta vec) {
	for i := range s.layers {
		l := &s.layers[i]
		l.group.Reset()
		l.members = l.members[:0]
	}
	torus, magnitude := s.m.req.Torus, 0.0
	for i := range s.solids {
		solid := &s.solids[i]
		if !torus.Wraps() {
			s.add(solid, solid.At)
			magnitude = geom.Max(magnitude, solid.At.Pos.Reach())
			continue
		}
		for shift := range torus.Images(box, delta, torus.Pad(narrow.Bounds(solid.At), vec{})) {
			s.m.posed = *solid.At
			s.m.posed.Pos = s.m.posed.Pos.Add(shift)
			s.add(solid, &s.m.posed)
		}
	}
	for i := range s.layers {
		l := &s.layers[i]
		l.pieces = l.group.AppendSurface(&s.m.scratch, l.pieces[:0], box, delta)
		if s.merger != nil && i == 0 {
			l.pieces = s.merger.Merge(l.pieces)
		}
		for k := range l.pieces {
			magnitude = geom.Max(magnitude, l.pieces[k].Magnitude())
		}
	}
	s.widen(magnitude)
}

// add puts a solid, at one of its places, in its layer, unless the shape passes through it.
func (s *scene) add(solid *Solid, at *narrow.Placed) {
	isGround := func(top plane) bool {
		highest, convex := narrow.Support(&s.m.scratch, at, top.normal)
		return convex && math.Abs(highest.Dot(top.normal)-top.offset) <= s.Margin
	}
	if !s.passesAny() || !slices.Contains(s.passed, solid.Age) && !slices.ContainsFunc(s.grounds, isGround) {
		l := s.layerOf(solid)
		l.group.AddSolid(at)
		l.members = append(l.members, solid)
	}
}

func (s *scene) layerOf(solid *Solid) *layer {
	if solid.OneWay {
		return &s.layers[1]
	}
	return &s.layers[0]
}

// pair makes the obstacles of a layer that reach into a region.
func (s *scene) pair(l *layer, region geom.Rect) {
	l.Reset()
	l.Tolerances = s.Tolerances
	obstacle.ExtendAtJoints(l.pieces, s.shape.parts, s.Margin)
	for i := range l.pieces {
		c := &l.pieces[i]
		box := c.Box()
		for k := range s.shape.parts {
			l.Add(c, &s.shape.parts[k], box, s.shape.boxes[k], region)
		}
	}
}

// near yields the obstacles of some kinds whose bounds overlap a box.
func (s *scene) near(box geom.Rect, which kinds) func(yield func(barrier) bool) {
	return func(yield func(barrier) bool) {
		for i := range s.layers {
			l := &s.layers[i]
			for k := 0; which>>i&1 != 0 && k < l.Len(); k++ {
				if o := l.Within(k, &box); o != nil && !yield(barrier{o, l.members[o.Solid.Member]}) {
					return
				}
			}
		}
	}
}

// at is near for one position.
func (s *scene) at(at vec, which kinds) func(yield func(barrier) bool) {
	return s.near(geom.Rect{Min: at, Max: at}, which)
}
