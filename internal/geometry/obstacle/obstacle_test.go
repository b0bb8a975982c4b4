package obstacle

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

const eps = 1e-9

// A random may keep to a lattice, where shapes just touch, just fit and run along each other.
type random struct {
	*rand.Rand
	lattice bool
}

func newRandom(t *rapid.T) random {
	return random{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.Bool().Draw(t, "lattice")}
}

func (r random) vec(size float64) vec {
	v := vec{X: r.NormFloat64(), Y: r.NormFloat64()}.Scale(size)
	if r.lattice {
		return vec{X: math.Round(2*v.X) / 2, Y: math.Round(2*v.Y) / 2}
	}
	return v
}

// hull returns a turned polygon around a position. A round one may be a circle or a capsule.
func (r random) hull(pos vec, size float64, round bool) surface.Piece {
	if r.lattice { // a square, a diamond or a circle
		hull := [][]vec{{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}, {{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}}
		poly := convex.Hull(hull[r.IntN(2)], 0)
		if round {
			poly = convex.Hull([]vec{{}}, 0.5)
		}
		return surface.Piece{Body: convex.Body{Poly: &poly, Pos: pos, Rot: geom.Identity}}
	}
	count, radius := 3+r.IntN(4), 0.0
	if round {
		count, radius = 1+r.IntN(6), size*(0.05+r.Float64())
	}
	points := make([]vec, count)
	for i := range points {
		points[i] = geom.NewRot((float64(i) + r.Float64()/2) * 2 * math.Pi / float64(count)).Apply(vec{X: size})
	}
	return surface.Piece{Body: convex.Body{Poly: new(convex.Hull(points, radius)), Pos: pos, Rot: geom.NewRot(7 * r.Float64())}}
}

// distance is the oracle: how far a part at a position is from a solid or, below zero, how deep in it. That is the widest
// gap along any direction, and the best direction is the normal of a side or leads from a corner to a corner.
func distance(solid, part *surface.Piece, at vec) float64 {
	best := math.Inf(-1)
	try := func(dir vec) {
		front, back := math.Inf(-1), math.Inf(1)
		for _, v := range solid.V {
			front = max(front, solid.World(v).Dot(dir))
		}
		for _, v := range part.V {
			back = min(back, part.World(v).Add(at).Dot(dir))
		}
		best = max(best, back-front)
	}
	for _, n := range solid.N {
		try(solid.Rot.Apply(n))
	}
	for _, n := range part.N {
		try(part.Rot.Apply(n).Neg())
	}
	for _, a := range solid.V {
		for _, b := range part.V {
			try(cmp.Or(part.World(b).Add(at).Sub(solid.World(a)), vec{X: 1}).Unit())
		}
	}
	return best - solid.R - part.R
}

// A level is a part among convex solids. Its obstacles are made of the solids themselves, or of their exposed edges.
type level struct {
	Set
	solids []surface.Piece
	part   surface.Piece
}

func newLevel(part surface.Piece, byEdges bool, solids ...surface.Piece) *level {
	l := &level{solids: solids, part: part}
	l.Tolerances = geom.TolerancesOf(16 * geom.Rounding)
	if byEdges {
		solids = new(surface.Builder).Append(nil, surface.Solids{Pieces: solids}, len(solids), geom.Everywhere)
		ExtendAtJoints(solids, []surface.Piece{part}, l.Margin)
	}
	for i := range solids {
		l.Add(&solids[i], &l.part, solids[i].Box(), part.Box(), geom.Everywhere)
	}
	return l
}

// level has boxes on a lattice, which abut, and hulls that lie anyhow.
func (r random) level() *level {
	box := convex.Hull([]vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}, 0)
	solids := make([]surface.Piece, 1+r.IntN(8))
	for i := range solids {
		solids[i].Set(&box, vec{X: float64(2*r.IntN(3) - 2), Y: float64(2*r.IntN(3) - 2)}, geom.Identity)
		if r.IntN(3) == 0 {
			solids[i] = r.hull(r.vec(2), 1.5, r.IntN(3) == 0)
		}
		solids[i].Part = int32(i)
	}
	return newLevel(r.hull(vec{}, 0.2+0.3*r.Float64(), r.IntN(2) == 0), r.IntN(2) == 0, solids...)
}

func (l *level) distance(at vec) float64 {
	least := math.Inf(1)
	for i := range l.solids {
		least = min(least, distance(&l.solids[i], &l.part, at))
	}
	return least
}

func (l *level) Around(vec, float64) *Set { return &l.Set }
func (l *level) Detour(_, _ vec) float64  { return 0 }
func (l *level) Permits(vec) bool         { return true }

func (l *level) IsContained(at vec) bool {
	centre := level{solids: l.solids, part: surface.Piece{Body: convex.Point(l.part.Anchor())}}
	return centre.distance(at) < eps
}

func TestGapIsTheDistanceBetweenThePieces(t *testing.T) {
	proptest.Check(t, 500, func(t *rapid.T) {
		r := newRandom(t)
		l := newLevel(r.hull(r.vec(1), 1, r.IntN(2) == 0), false, r.hull(r.vec(1), 2, r.IntN(2) == 0))
		o := l.Within(0, &geom.Everywhere)
		for range 10 {
			at := r.vec(3)
			want := l.distance(at)
			gap, normal := o.Gap(at, math.Inf(1))
			require.InDelta(t, gap, o.Height(at, normal), eps)
			require.Equal(t, want < -eps, o.Contains(at))
			if o.curved || want < eps {
				require.InDelta(t, want, gap, eps)
			} else {
				require.True(t, 0 < gap && gap < want+eps, "off a sharp corner, %v is to be a lower bound of %v", gap, want)
			}
		}
	})
}

func TestCastStopsWhereSmallStepsDo(t *testing.T) {
	proptest.Check(t, 500, func(t *rapid.T) {
		r := newRandom(t)
		l, from := r.level(), r.vec(4)
		for l.distance(from) < -eps {
			from = r.vec(4)
		}
		delta, first := r.vec(2).Sub(from), 1.0
		for o := range l.Near(geom.Everywhere) {
			if fraction, ok := o.Cast(from, delta, delta.Len()); ok {
				first = min(first, fraction)
			}
		}
		if first < 1 {
			require.InDelta(t, 0, l.distance(from.AddScaled(delta, first)), eps, "it stops off the surface")
			require.Negative(t, l.distance(from.AddScaled(delta, first+1e-6)), "it catches on what it only touches")
		}
		for at := first; at > 0; at -= 0.02 {
			require.Greater(t, l.distance(from.AddScaled(delta, at)), -eps, "it goes through a solid")
		}
	})
}

func TestEscapeFindsTheNearestFreePosition(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		r := newRandom(t)
		l := r.level()
		from := l.solids[0].Pos.Add(r.vec(0.7))
		if l.distance(from) > -eps {
			return
		}
		exit, found := Escape(l, from, 0.1, 100)
		require.True(t, found)
		require.InDelta(t, exit.Length, exit.Way.Len(), eps)
		require.InDelta(t, 0, l.distance(from.Add(exit.Way)), 1e-6, "it ends off the surface")
		for angle := 0.0; angle < 2*math.Pi; angle += 0.05 {
			// No position within the depth of an overlap is free, so the search may skip that far.
			for length := 0.0; length < 0.999*exit.Length; {
				depth := -l.distance(from.Add(geom.NewRot(angle).Apply(vec{X: length})))
				if depth < -eps {
					t.Fatalf("it goes %v, but %v at the angle %v is enough", exit.Length, length, angle)
				}
				length += max(depth, 0.001)
			}
		}
	})
}

func TestBoxEscapesThroughAHollowCorner(t *testing.T) {
	square := func(half float64, pos vec) surface.Piece {
		poly := convex.Hull([]vec{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}, 0)
		return surface.Piece{Body: convex.Body{Poly: &poly, Pos: pos, Rot: geom.Identity}}
	}
	// The solids leave free the quarter above and to the right of the origin.
	l := newLevel(square(0.5, vec{}), true, square(5, vec{X: -5, Y: -5}), square(5, vec{X: 5, Y: -5}), square(5, vec{X: -5, Y: 5}))
	for _, from := range []vec{{X: -0.5, Y: -0.5}, {X: -1, Y: -2}} {
		exit, _ := Escape(l, from, 1, 100)
		require.InDelta(t, 0, from.Add(exit.Way).Sub(vec{X: 0.5, Y: 0.5}).Len(), eps, "from %v by %v", from, exit.Way)
	}
}
