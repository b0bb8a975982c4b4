package shapes_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom/carom/shapes"
)

var effort = flag.Int("effort", 1, "multiplies the number of cases in each property test")

// A draw makes random input. On the grid its numbers are small integers and
// nothing is turned, so shapes often touch exactly, as random floats never do.
type draw struct {
	*rand.Rand
	*testing.T
	grid   bool
	seed   int
	models []model
}

// forAll runs a property on seeded cases, half of them on the grid.
func forAll(t *testing.T, cases int, property func(d *draw)) {
	t.Parallel()
	for seed := range cases * *effort {
		property(&draw{Rand: rand.New(rand.NewPCG(uint64(seed), 4)), T: t, grid: seed%2 == 1, seed: seed})
	}
}

// check stops the test, showing the shapes drawn, unless ok is true.
func (d *draw) check(ok bool, format string, args ...any) {
	if ok {
		return
	}
	d.Helper()
	report := fmt.Sprintf("seed %d: ", d.seed) + fmt.Sprintf(format, args...)
	for _, m := range d.models {
		report += fmt.Sprintf("\n%T at %v: %v", m.shape, m.pose, m.pieces)
	}
	d.Fatal(report)
}

func (d *draw) near(got, want, tol float64, what string) {
	if !(math.Abs(got-want) <= tol) {
		d.Helper()
		d.check(false, "%s is %v, want %v", what, got, want)
	}
}

func (d *draw) number(reach int) float64 {
	if d.grid {
		return float64(d.IntN(2*reach+1) - reach)
	}
	return (2*d.Float64() - 1) * float64(reach)
}

func (d *draw) vec(reach int) vec { return vec{d.number(reach), d.number(reach)} }

func (d *draw) size() float64 { return math.Abs(d.number(2)) }

func (d *draw) points(n, reach int) []vec {
	points := make([]vec, n)
	for i := range points {
		points[i] = d.vec(reach)
	}
	return points
}

func (d *draw) pose(reach int) shapes.Pose {
	p := shapes.Pose{Pos: d.vec(reach)}
	if !d.grid {
		p.Angle = d.number(7)
	}
	return p
}

// put places a model that is at the origin.
func (d *draw) put(local model, p shapes.Pose) model {
	m := model{shape: local.shape, pose: p}
	m.add(local, p)
	d.models = append(d.models, m)
	return m
}

func convexModel(s shapes.Shape, radius float64, points ...vec) model {
	return model{shape: s, pieces: []blob{{hullOf(points), radius}}}
}

func boxModel(w, h float64) model {
	return convexModel(shapes.Box{W: w, H: h}, 0, vec{-w / 2, -h / 2}, vec{w / 2, -h / 2}, vec{w / 2, h / 2}, vec{-w / 2, h / 2})
}

func regular(n int, radius float64) []vec {
	points := make([]vec, n)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		points[i] = vec{radius * cos, radius * sin}
	}
	return points
}

func (d *draw) builtinConvex() model {
	r, p, q := d.size(), d.vec(2), d.vec(2)
	points := d.points(1+d.IntN(9), 3)
	switch d.IntN(7) {
	case 0:
		return convexModel(shapes.Circle{Radius: r}, r, vec{})
	case 1:
		return boxModel(2*r, 2*d.size())
	case 2:
		return convexModel(shapes.Segment{A: p, B: q}, 0, p, q)
	case 3:
		return convexModel(shapes.Capsule{A: p, B: q, Radius: r}, r, p, q)
	case 4:
		return convexModel(must(shapes.NewHull(points, r)), r, points...)
	case 5:
		if !d.grid && d.IntN(8) == 0 {
			points = regular(25+d.IntN(20), 2)
		}
	}
	return convexModel(must(shapes.NewHull(points, 0)), 0, points...)
}

// convex also draws convex Polygons, and shapes that show only their Support.
func (d *draw) convex() model {
	m := d.builtinConvex()
	switch pick := d.IntN(8); {
	case pick == 0:
		m.shape = disguised{m.shape.(shapes.Convex)}
	case pick == 1 && m.pieces[0].radius == 0:
		m.shape = must(shapes.NewPolygon(m.pieces[0].points))
	}
	return m
}

func chainModel(points []vec) model {
	m := model{shape: must(shapes.NewChain(points))}
	for i := range points[1:] {
		m.pieces = append(m.pieces, blob{points: points[i : i+2]})
	}
	return m
}

func polygonModel(ring []vec) model {
	m := chainModel(append(slices.Clone(ring), ring[0]))
	m.shape, m.solids = must(shapes.NewPolygon(ring)), [][]vec{ring}
	return m
}

// rock returns a jagged ring around the origin, in either winding.
func (d *draw) rock() []vec {
	ring := []vec{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
	if !d.grid {
		ring = regular(5+d.IntN(8), 1)
	}
	for i := range ring {
		ring[i] = ring[i].Mul(1 + d.size())
	}
	if d.IntN(2) == 0 {
		slices.Reverse(ring)
	}
	return ring
}

func (d *draw) compound(depth int) model {
	var m model
	list := make([]shapes.Part, 1+d.IntN(3))
	for i := range list {
		part, pose := d.local(depth+1), d.pose(2)
		list[i] = shapes.Part{Shape: part.shape, Pose: pose}
		m.add(part, pose)
	}
	m.shape = must(shapes.NewCompound(list...))
	return m
}

// local draws any kind of shape, at the origin.
func (d *draw) local(depth int) model {
	switch pick := d.IntN(6); {
	case pick == 0:
		return chainModel(d.points(2+d.IntN(5), 3))
	case pick <= 2 && depth == 0 || pick == 1:
		return polygonModel(d.rock())
	case pick == 3 && depth < 2:
		return d.compound(depth)
	}
	return d.convex()
}

func (d *draw) anyShape() model { return d.put(d.local(0), d.pose(4)) }

func (d *draw) anyConvex() model { return d.put(d.convex(), d.pose(3)) }

func contactOf(a, b model) (shapes.Manifold, bool) {
	return shapes.Contact(a.shape, a.pose, b.shape, b.pose)
}

func castOf(a model, delta vec, b model) (shapes.Hit, bool) {
	return shapes.Cast(a.shape, a.pose, delta, b.shape, b.pose)
}
