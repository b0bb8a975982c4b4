package sliding

import (
	"math"
	"slices"
)

// The oracle is slow and plain geometry, in the level's own units. It shares no code with the library.

// A figure is a convex polygon that turns left, a segment or a point, rounded by a radius.
type figure struct {
	points []vec
	radius float64
}

func rectangle(left, bottom, right, top float64) figure {
	return figure{points: []vec{{left, bottom}, {right, bottom}, {right, top}, {left, top}}}
}

func (f figure) at(p vec) figure {
	moved := figure{slices.Clone(f.points), f.radius}
	for i := range moved.points {
		moved.points[i] = moved.points[i].Add(p)
	}
	return moved
}

func (f figure) hasArea() bool { return f.radius > 0 || len(f.points) > 2 }

// reach returns how far the figure extends along a unit vector.
func (f figure) reach(dir vec) float64 {
	most := math.Inf(-1)
	for _, p := range f.points {
		most = max(most, p.Dot(dir))
	}
	return most + f.radius
}

func (f figure) edge(i int) (from, to vec) { return f.points[i], f.points[(i+1)%len(f.points)] }

func distanceToEdge(p, from, to vec) float64 {
	along, share := to.Sub(from), 0.0
	if along != (vec{}) {
		share = max(0, min(1, p.Sub(from).Dot(along)/along.Dot(along)))
	}
	return p.Sub(from.Add(along.Mul(share))).Len()
}

// gap returns the distance between two figures, or less than zero for the depth
// of their overlap. One of them has an area without its radius.
func gap(a, b figure) float64 {
	widest, nearest := math.Inf(-1), math.Inf(1)
	for _, pair := range [2][2]figure{{a, b}, {b, a}} {
		own, other := pair[0], figure{points: pair[1].points}
		for i := range own.points {
			from, to := own.edge(i)
			if from != to {
				normal := vec{to[1] - from[1], from[0] - to[0]}.Normalize()
				widest = max(widest, -other.reach(normal.Mul(-1))-from.Dot(normal))
			}
			for _, p := range other.points {
				nearest = min(nearest, distanceToEdge(p, from, to))
			}
		}
	}
	if widest <= 0 {
		return widest - a.radius - b.radius
	}
	return nearest - a.radius - b.radius
}

// clearance returns the least gap between a figure and any of some solids, and at most 1.
func clearance(f figure, solids []figure) float64 {
	least := 1.0
	for _, solid := range solids {
		if f.points[0].Sub(solid.points[0]).Len() < 5 || solid.points[0].Sub(solid.points[2]).Len() > 2 {
			least = min(least, gap(f, solid))
		}
	}
	return least
}

// isBuried reports whether a point has solids all round it, as one in a seam does.
func isBuried(p vec, solids []figure) bool {
	for i := range 16 {
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 8)
		if clearance(figure{points: []vec{p.Add(vec{cos, sin}.Mul(eps))}}, solids) > 0 {
			return false
		}
	}
	return true
}

// isClear reports whether a figure at most touches the union of some solids.
func isClear(f figure, solids []figure) bool {
	if clearance(f, solids) < -eps {
		return false
	}
	return f.radius > 0 || !slices.ContainsFunc(f.points, func(p vec) bool { return isBuried(p, solids) })
}

// firstTime returns the least number up to limit for which a test holds, given
// that it holds for all that are greater.
func firstTime(limit float64, test func(float64) bool) float64 {
	low, high := 0.0, limit
	for range 50 {
		if middle := (low + high) / 2; test(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
