package shapes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// A maker gives a new shape, about 1 in radius, on each call.
type maker func(d *draw) shapes.Shape

func always(s shapes.Shape) maker { return func(*draw) shapes.Shape { return s } }

var (
	aCircle  = always(shapes.Circle{Radius: 1})
	aBox     = always(shapes.Box{W: 1.5, H: 1.5})
	aCapsule = always(shapes.Capsule{A: vec{-0.6, 0}, B: vec{0.6, 0}, Radius: 0.4})
	aHexagon = always(must(shapes.NewHull(regular(6, 1), 0)))
)

func aHull(d *draw) shapes.Shape { return must(shapes.NewHull(regular(3+d.IntN(6), 1), 0)) }

func aRock(d *draw) shapes.Shape {
	ring := regular(8+d.IntN(7), 1)
	for i := range ring {
		ring[i] = ring[i].Mul(0.6 + 0.4*d.Float64())
	}
	return must(shapes.NewPolygon(ring))
}

// scatter returns too many pairs for the processor to learn their branches. They
// are those that keep accepts, among pairs whose bounds overlap.
func scatter(a, b maker, keep func(depth float64, touching bool) bool) *[1024][2]narrow.Placed {
	d := &draw{Rand: rand.New(rand.NewPCG(1, 2))}
	put := func(s shapes.Shape, p shapes.Pose) narrow.Placed {
		return narrow.Placed{Shape: s, Pos: geom.From(p.Pos), Rot: geom.NewRot(p.Angle), Angle: p.Angle}
	}
	pairs := new([1024][2]narrow.Placed)
	for i := range pairs {
		sa, sb := a(d), b(d)
		for {
			pa, pb := d.pose(1), d.pose(3)
			m, touching := shapes.Contact(sa, pa, sb, pb)
			pairs[i] = [2]narrow.Placed{put(sa, pa), put(sb, pb)}
			if narrow.Bounds(&pairs[i][0]).Overlaps(narrow.Bounds(&pairs[i][1])) && keep(m.Depth, touching) {
				break
			}
		}
	}
	return pairs
}

func shallow(depth float64, touching bool) bool { return touching && depth < 0.15 }
func anyDepth(_ float64, touching bool) bool    { return touching }
func apart(_ float64, touching bool) bool       { return !touching }

// BenchmarkContact times the call that a world makes for each pair.
func BenchmarkContact(b *testing.B) {
	for _, c := range []struct {
		name string
		a, b maker
	}{
		{"circle-hexagon", aCircle, aHexagon},
		{"capsule-box", aCapsule, aBox},
		{"hull-hull", aHull, aHull},
		{"circle-rock", aCircle, aRock},
		{"hull-rock", aHull, aRock},
		{"rock-rock", aRock, aRock},
		{"ellipse-box", always(Ellipse{1, 0.5}), aBox},
		{"hull4096-hull4096", always(must(shapes.NewHull(regular(4096, 1), 0))), always(must(shapes.NewHull(regular(4096, 1), 0)))},
	} {
		for i, keep := range []func(float64, bool) bool{apart, shallow, anyDepth} {
			b.Run(c.name+[]string{"/apart", "/shallow", "/any"}[i], func(b *testing.B) {
				pairs, s := scatter(c.a, c.b, keep), new(narrow.Scratch)
				var m geom.Manifold
				for i := 0; b.Loop(); i++ {
					p := &pairs[i%len(pairs)]
					narrow.Contact(s, &p[0], &p[1], &m)
				}
			})
		}
	}
}

func BenchmarkQueries(b *testing.B) {
	boxes, hulls, s := scatter(aCapsule, aBox, apart), scatter(aHull, aHull, apart), new(narrow.Scratch)
	var h geom.Hit
	run := func(name string, pairs *[1024][2]narrow.Placed, query func(p, q *narrow.Placed)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				query(&pairs[i%len(pairs)][0], &pairs[i%len(pairs)][1])
			}
		})
	}
	run("NewRot", hulls, func(p, _ *narrow.Placed) { p.Rot = geom.NewRot(p.Angle) })
	run("Bounds/hull", hulls, func(p, _ *narrow.Placed) { narrow.Bounds(p) })
	run("Ray/box", boxes, func(p, q *narrow.Placed) { narrow.Ray(s, q, p.Pos, q.Pos.Sub(p.Pos).Add(geom.Vec{X: 0.7}), &h) })
	run("Ray/hull", hulls, func(p, q *narrow.Placed) { narrow.Ray(s, q, p.Pos, q.Pos.Sub(p.Pos).Add(geom.Vec{X: 0.7}), &h) })
	run("Cast/capsule-box", boxes, func(p, q *narrow.Placed) { narrow.Cast(s, p, q.Pos.Sub(p.Pos), q, &h) })
	run("Distance/hull-hull", hulls, func(p, q *narrow.Placed) { narrow.Distance(s, p, q) })
	run("public/Contact/capsule-box", scatter(aCapsule, aBox, shallow), func(p, q *narrow.Placed) {
		shapes.Contact(p.Shape.(shapes.Shape), shapes.Pose{Pos: p.Pos.Array(), Angle: p.Angle}, q.Shape.(shapes.Shape), shapes.Pose{Pos: q.Pos.Array(), Angle: q.Angle})
	})
}

// hardOutlines make rings of about n points that are slow for simple methods.
var hardOutlines = []struct {
	name string
	ring func(n int) []vec
}{
	{"star", func(n int) []vec {
		ring := regular(n&^1, 100)
		for i := 0; i < len(ring); i += 2 {
			ring[i] = ring[i].Mul(0.1)
		}
		return ring
	}},
	{"comb", func(n int) []vec {
		var ring []vec
		for y := 0.0; len(ring) < n-2; y += 2 {
			ring = append(ring, vec{1, y}, vec{100, y}, vec{100, y + 1}, vec{1, y + 1})
		}
		return append(ring, vec{0, ring[len(ring)-1][1]}, vec{0, 0})
	}},
	{"spiral", func(n int) []vec {
		ring := make([]vec, n&^1)
		for i := range n / 2 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			ring[i], ring[len(ring)-1-i] = vec{cos, sin}.Mul(float64(i+8)), vec{cos, sin}.Mul(float64(i+4))
		}
		return ring
	}},
}

// BenchmarkNewPolygon reports time per n log n, which stays about level.
func BenchmarkNewPolygon(b *testing.B) {
	for _, o := range hardOutlines {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(o.name, "/", n), func(b *testing.B) {
				ring := o.ring(n)
				for b.Loop() {
					must(shapes.NewPolygon(ring))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n)/math.Log2(float64(n)), "ns/nlogn")
			})
		}
	}
}

// BenchmarkLargeOutline shows that a query's time barely grows with the outline.
func BenchmarkLargeOutline(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		var comb shapes.Shape = must(shapes.NewPolygon(hardOutlines[1].ring(n)))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				shapes.Contact(comb, shapes.Pose{}, shapes.Box{W: 1, H: 0.5}, at(50, float64(i%(n/4))*2+1.2))
			}
		})
	}
}
