package surface

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A scene is some solids, both as pieces and as the bare corners that the oracle works on.
type scene struct {
	*rand.Rand
	pieces                  []Piece
	solids, polygons, lines rings // solids has the polygons too
	unit                    float64
}

// rings are closed paths that turn left. That of a segment has two points.
type rings [][]vec

// Encloses counts the sides that a ray from the point crosses.
func (all rings) Encloses(p vec) (inside bool) {
	for _, ring := range all {
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
		if inside {
			break
		}
	}
	return inside
}

// cuts reports whether one of some segments crosses that from p to q.
func (all rings) cuts(p, q vec) bool {
	parts := func(a, b, c, d vec) bool { return b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 }
	for _, s := range all {
		if parts(s[0], s[1], p, q) && parts(p, q, s[0], s[1]) {
			return true
		}
	}
	return false
}

// models are the corners of what scenes are made of. The last two are not convex.
var models = [][][2]float64{
	{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
	{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
	{{0, 0}, {3, 0}, {3, 2}, {0, 2}},
	{{0, 0}, {1, 0}, {1, 1}},
	{{0, 0}, {2, 0}, {2, 1}},
	{{1, 0}, {2, 1}, {1, 2}, {0, 1}},
	{{0, 0}, {2, 0}},
	{{0, 0}, {1, 1}},
	{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
	{{0, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}},
}

// newScene puts models on a lattice, where they often abut, overlap and touch at corners. The lattice
// is scaled, turned and moved, so that rounding opens cracks. With loose set, some models lie anyhow.
func newScene(t *rapid.T, loose bool) *scene {
	s := &scene{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
	s.unit = rapid.SampledFrom([]float64{1, 0.003, 700}).Draw(t, "unit")
	turn := geom.NewRot(float64(s.IntN(2)) * 7 * s.Float64())
	origin := vec{X: s.NormFloat64(), Y: s.NormFloat64()}.Scale(float64(s.IntN(2)) * 50 * s.unit)
	side := 2 + s.IntN(6)
	for part := range int32(1 + s.IntN(3*side)) {
		at, angle := vec{X: float64(s.IntN(side)), Y: float64(s.IntN(side))}, float64(s.IntN(4))*math.Pi/2
		if loose && s.IntN(4) == 0 {
			at.X, angle = at.X+s.Float64(), 7*s.Float64()
		}
		pos, rot, model := origin.Add(turn.Apply(at.Scale(s.unit))), turn.Mul(geom.NewRot(angle)), models[s.IntN(len(models))]
		var local, ring []vec
		for i, p := range model {
			local = append(local, geom.From(p).Scale(s.unit))
			ring = append(ring, pos.Add(rot.Apply(local[i])))
		}
		if len(ring) == 2 {
			s.lines = append(s.lines, ring)
		} else {
			s.solids = append(s.solids, ring)
		}
		if len(ring) <= 4 {
			s.pieces = append(s.pieces, Piece{Body: convex.Body{Poly: new(convex.Hull(local, 0)), Pos: pos, Rot: rot}, Label: Label{Part: part}})
			continue
		}
		s.polygons = append(s.polygons, ring)
		for _, e := range sidesOf(rings{ring}) {
			s.pieces = append(s.pieces, Piece{Edge: e, Label: Label{Part: part}})
		}
	}
	return s
}

func sidesOf(all rings) (sides []Edge) {
	for _, ring := range all {
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			sides = append(sides, Edge{From: from, To: to, Normal: to.Sub(from).Unit().Right(), Line: len(ring) == 2})
		}
	}
	return sides
}

func (s *scene) surface(window geom.Rect) []Piece {
	solids := Solids{Pieces: s.pieces}
	if len(s.polygons) > 0 {
		solids.Polygons = s.polygons
	}
	return new(Builder).Append(nil, solids, len(s.pieces), window)
}

func (s *scene) pointOn(e *Edge) vec { return e.From.AddScaled(e.To.Sub(e.From), s.Float64()) }

// isOpen reports whether the point just beside another, along a normal, is in no solid.
func (s *scene) isOpen(p, normal vec) bool {
	return !s.solids.Encloses(p.AddScaled(normal, 1e-10*s.unit))
}

// facesAThinGap reports whether isOpen would step over a gap that is wider than any crack, as at the tip of a narrow wedge.
func (s *scene) facesAThinGap(p, normal vec) bool {
	return !s.isOpen(p, normal) && !s.solids.Encloses(p.AddScaled(normal, 1e-12*s.unit))
}

// countAt returns how many faces and how many lines with a normal pass through a point.
func (s *scene) countAt(edges []Piece, p, normal vec) (faces, lines int) {
	for i := range edges {
		e := &edges[i].Edge
		if e.Normal.Sub(normal).Len() > 1e-9 || math.Abs(p.Sub(e.From).Dot(normal)) > 1e-9*s.unit || p.Sub(e.From).Dot(p.Sub(e.To)) > 0 {
			continue
		}
		if e.Line {
			lines++
		} else {
			faces++
		}
	}
	return faces, lines
}

// step is the angle between two samples around a point. No two sides on the lattice are as close.
const step = math.Pi / 60

// around returns the direction at an angle from an edge, as seen from one of its ends and turning through its open side.
func around(e *Edge, end int, angle float64) vec {
	return e.End(1-end).Sub(e.End(end)).Unit().Scale(math.Cos(angle)).AddScaled(e.Normal, math.Sin(angle))
}

// walkAround goes round an end of an edge in a small circle. It returns the angle at which it first runs into
// something, to within a step, and whether it comes into the open again after that.
func (s *scene) walkAround(e *Edge, end int) (open float64, pinched bool) {
	at := func(angle float64) vec { return e.End(end).AddScaled(around(e, end, angle), 1e-4*s.unit) }
	open = 2 * math.Pi
	for angle := 1.37 * step; angle < 2*math.Pi; angle += step {
		inside := s.solids.Encloses(at(angle))
		if open == 2*math.Pi && (inside || s.lines.cuts(at(angle-step), at(angle))) {
			open = angle - 0.37*step
		}
		pinched = pinched || open < 2*math.Pi && !inside
	}
	return open, pinched
}
