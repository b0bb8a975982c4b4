package surface

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// checkPoints requires that, within a window, the edges are the open parts of the solids' sides and nothing else.
func (s *scene) checkPoints(t *rapid.T, edges []Piece, window geom.Rect) {
	for _, side := range sidesOf(slices.Concat(s.solids, s.lines)) {
		for range 4 {
			p := s.pointOn(&side)
			faces, lines := s.countAt(edges, p, side.Normal)
			open, exposed := s.isOpen(p, side.Normal), faces > 0 || side.Line && lines > 0
			if window.Holds(p) && (exposed != open && !s.facesAThinGap(p, side.Normal) || faces > 1) {
				t.Fatalf("at %v of the side %+v: open is %v, but there are %d faces and %d lines", p, side, open, faces, lines)
			}
		}
	}
	for i := range edges {
		e := &edges[i].Edge
		if p := s.pointOn(e); window.Holds(p) && (!s.isOpen(p, e.Normal) && !s.facesAThinGap(p, e.Normal) || !e.Line && s.isOpen(p, e.Normal.Neg())) {
			t.Fatalf("the edge %+v is not on the surface at %v", *e, p)
		}
	}
}

// checkJoints requires that each joint is what a walk around it finds, and that Admits has the normals between.
func (s *scene) checkJoints(t *rapid.T, edges []Piece) {
	for i := range edges {
		e := &edges[i].Edge
		for end, joint := range e.Joints {
			open, pinched := s.walkAround(e, end)
			next := around(e, end, open-math.Pi/2)
			if (joint&Convex != 0) != (open > math.Pi+step) || (joint&Pinched != 0) != pinched || e.Next[end].Sub(next).Len() > step {
				t.Fatalf("end %d of %+v is open for %.0f degrees, to a side with the normal %v; pinched is %v", end, *e, open*180/math.Pi, next, pinched)
			}
			// A normal is one of the surface if a quarter turn to each side of it is open.
			angle := math.Pi/2 + 0.01 + 3.1*s.Float64()
			if room := open - math.Pi/2 - angle; math.Abs(room) > step && e.Admits(around(e, end, angle)) != (room > 0) {
				t.Fatalf("%+v: Admits(%v) is %v", *e, around(e, end, angle), room < 0)
			}
		}
		require.True(t, e.Admits(e.Normal))
	}
}

func TestSurfaceIsTheOpenPartOfEachSide(t *testing.T) {
	proptest.Check(t, 500, func(t *rapid.T) {
		s := newScene(t, true)
		s.checkPoints(t, s.surface(geom.Everywhere), geom.Everywhere)
		window := geom.Around(s.pieces[0].Anchor()).Grow(2 * s.unit * s.Float64())
		s.checkPoints(t, s.surface(window), window)
	})
}

func TestJointsAreWhatAWalkAroundThemFinds(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		s := newScene(t, false)
		s.checkJoints(t, s.surface(geom.Everywhere))
	})
}

func TestMergeKeepsTheSurfaceAndLeavesNoFlatJoint(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		s := newScene(t, false)
		edges := new(Merger).Merge(s.surface(geom.Everywhere))
		s.checkPoints(t, edges, geom.Everywhere)
		s.checkJoints(t, edges)
		for i := range edges {
			if e := &edges[i].Edge; !e.Line && (e.GoesOn(0) || e.GoesOn(1)) {
				t.Fatalf("%+v has a flat joint", *e)
			}
		}
	})
}

func TestChunkFindsWhatAFilterDoes(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		s := newScene(t, true)
		edges := s.surface(geom.Everywhere)
		somewhere := func() vec { return edges[s.IntN(len(edges))].From } // boxes that only touch an edge count too
		chunk := NewChunk(edges, geom.Around(somewhere()).Grow(4*s.unit))
		for range 10 {
			box := geom.Between(somewhere(), somewhere()).Grow(float64(s.IntN(2)) * s.unit * s.Float64())
			var want []Piece
			for _, e := range edges {
				if geom.Between(e.From, e.To).Overlaps(box) {
					want = append(want, Piece{Edge: e.Edge, Label: Label{Part: AnyPart}})
				}
			}
			require.True(t, slices.Equal(want, chunk.Append(nil, box)), "in %v", box)
		}
	})
}

func TestContactIsOnTheFirstPieceWhenTheSidesMiss(t *testing.T) {
	up := vec{Y: 1}
	floor := Piece{Edge: NewLine(vec{X: 1}, vec{}, up)}
	point := Piece{Body: convex.Point(vec{})}
	for x, want := range map[float64]float64{-0.5: 0, 0.25: 0.25, 1.5: 1} {
		require.Equal(t, vec{X: want}, Contact(&floor, &point, vec{X: x}, up))
	}
}
