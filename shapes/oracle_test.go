package shapes_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/shapes"
)

// The oracle shares no code with the package. It builds the hull of all
// differences of two point sets, and measures it edge by edge.

// A blob is the hull of points in the world, rounded by a radius.
type blob struct {
	points []vec
	radius float64
}

func cross(a, b vec) float64 { return a[0]*b[1] - a[1]*b[0] }

func transform(p shapes.Pose, points []vec) []vec {
	sin, cos := math.Sincos(p.Angle)
	moved := make([]vec, len(points))
	for i, v := range points {
		moved[i] = p.Pos.Add(vec{cos*v[0] - sin*v[1], sin*v[0] + cos*v[1]})
	}
	return moved
}

func hullOf(points []vec) []vec {
	points = slices.Clone(points)
	slices.SortFunc(points, func(a, b vec) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	points = slices.Compact(points)
	if len(points) < 3 {
		return points
	}
	var hull []vec
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && cross(hull[n-1].Sub(hull[n-2]), p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// minus returns the moves of a that make it touch b.
func (b blob) minus(a blob) blob {
	var points []vec
	for _, p := range b.points {
		for _, q := range a.points {
			points = append(points, p.Sub(q))
		}
	}
	return blob{hullOf(points), a.radius + b.radius}
}

func segmentDistance(p, a, b vec) float64 {
	e, d := b.Sub(a), p.Sub(a)
	switch {
	case d.Dot(e) <= 0:
		return d.Len()
	case d.Dot(e) >= e.Dot(e):
		return p.Sub(b).Len()
	}
	return math.Abs(cross(e, d)) / e.Len()
}

// ringDistance is negative inside the ring, by the even-odd rule.
func ringDistance(ring []vec, p vec) float64 {
	d, inside := math.Inf(1), false
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		d = min(d, segmentDistance(p, a, b))
		if (a[1] > p[1]) != (b[1] > p[1]) && (cross(b.Sub(a), p.Sub(a)) > 0) == (b[1] > a[1]) {
			inside = !inside
		}
	}
	if inside {
		return -d
	}
	return d
}

// distance is negative inside. The points must be a hull already.
func (b blob) distance(p vec) float64 { return ringDistance(b.points, p) - b.radius }

// deepest returns the least distance along delta, and when. Distance to a
// convex set is convex along a line, so a ternary search finds it.
func (b blob) deepest(delta vec) (dist, time float64) {
	low, high := 0.0, 1.0
	for range 80 {
		p, q := low+(high-low)/3, high-(high-low)/3
		if b.distance(delta.Mul(p)) <= b.distance(delta.Mul(q)) {
			high = q
		} else {
			low = p
		}
	}
	return b.distance(delta.Mul(low)), low
}

// entry returns when the distance along delta first falls to 1e-13, which it
// must have by the time before.
func (b blob) entry(delta vec, before float64) float64 {
	low := 0.0
	for range 50 {
		if mid := (low + before) / 2; b.distance(delta.Mul(mid)) > 1e-13 {
			low = mid
		} else {
			before = mid
		}
	}
	return before
}

// A model is a shape at a pose, and the same thing in the oracle's terms.
type model struct {
	shape  shapes.Shape
	pose   shapes.Pose
	pieces []blob  // convex parts and edges
	solids [][]vec // rings with a solid inside
}

// differences returns b-a for every pair of pieces.
func differences(a, b model) []blob {
	var all []blob
	for _, p := range a.pieces {
		for _, q := range b.pieces {
			all = append(all, q.minus(p))
		}
	}
	return all
}

// separation is the least distance between pieces, or minus how deep a corner of
// one model lies in a solid of the other. It is exact if positive or both are convex.
func separation(a, b model) float64 {
	least := math.Inf(1)
	for _, d := range differences(a, b) {
		least = min(least, d.distance(vec{}))
	}
	for _, pair := range [2][2]model{{a, b}, {b, a}} {
		for _, ring := range pair[0].solids {
			for _, piece := range pair[1].pieces {
				for _, p := range piece.points {
					least = min(least, ringDistance(ring, p)-piece.radius)
				}
			}
		}
	}
	return least
}

func (m model) moved(d vec) model {
	by := shapes.Pose{Pos: d}
	moved := model{shape: m.shape, pose: shapes.Pose{Pos: m.pose.Pos.Add(d), Angle: m.pose.Angle}}
	moved.add(m, by)
	return moved
}

// add puts the geometry of a part into m, at a pose.
func (m *model) add(part model, p shapes.Pose) {
	for _, b := range part.pieces {
		m.pieces = append(m.pieces, blob{transform(p, b.points), b.radius})
	}
	for _, ring := range part.solids {
		m.solids = append(m.solids, transform(p, ring))
	}
}

func pointModel(p vec) model {
	return model{shape: shapes.Circle{}, pose: shapes.Pose{Pos: p}, pieces: []blob{{points: []vec{p}}}}
}
