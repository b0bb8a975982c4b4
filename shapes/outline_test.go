package shapes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

func TestPolygonTakesOutlinesAsPeopleTypeThem(t *testing.T) {
	reversed := slices.Clone(ell)
	slices.Reverse(reversed)
	for name, ring := range map[string][]vec{
		"turning left":  ell,
		"turning right": reversed,
		"closed":        append(slices.Clone(ell), ell[0]),
		"duplicates":    {{0, 0}, {0, 0}, {8, 0}, {8, 3}, {3, 3}, {3, 3}, {3, 3}, {3, 8}, {0, 8}},
		"collinear":     {{1, 0}, {5, 0}, {8, 0}, {8, 3}, {6, 3}, {3, 3}, {3, 8}, {0, 8}, {0, 0}},
		"backtracking":  {{0, 0}, {6, 0}, {2, 0}, {8, 0}, {8, 3}, {3, 3}, {3, 8}, {0, 8}},
	} {
		for _, scale := range []float64{1e-6, 1, 1e6} {
			for _, shift := range []float64{0, 1e9 * min(scale, 1)} {
				place := func(p vec) vec { return p.Mul(scale).Add(vec{shift, -shift}) }
				points := make([]vec, len(ring))
				for i, p := range ring {
					points[i] = place(p)
				}
				polygon, err := shapes.NewPolygon(points)
				require.NoError(t, err, name)
				assert.Equal(t, points, slices.Collect(polygon.Points()), name)
				assert.True(t, shapes.Contains(polygon, shapes.Pose{}, place(vec{1, 1})), name)
				assert.False(t, shapes.Contains(polygon, shapes.Pose{}, place(vec{4, 4})), name)
				m, _ := shapes.Contact(polygon, shapes.Pose{}, shapes.Box{W: scale, H: scale}, shapes.Pose{Pos: place(vec{6, 3.25})})
				assert.Equal(t, vec{0, 1}, m.Normal, name)
				assert.InDelta(t, 0.25, m.Depth/scale, 1e-6, name)
			}
		}
	}
}

func TestPolygonWithNoArea(t *testing.T) {
	for name, c := range map[string]struct {
		ring []vec
		want float64 // from (0, 5)
	}{
		"a point":          {[]vec{{0, 1}, {0, 1}}, 4},
		"a segment":        {[]vec{{-1, 1}, {3, 1}, {1, 1}}, 4},
		"typed in tenths":  {[]vec{{0.1, 0.3}, {0.7, 2.1}, {0.2, 0.6}, {1.9, 5.7}, {0.3, 0.9}, {1.1, 3.3}}, 5 / math.Sqrt(10)},
		"an L and back":    {[]vec{{0, 0}, {3, 0}, {3, 9}, {3, 0}}, 3},
		"a box, a whisker": {[]vec{{-1, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 3}, {0, 1}, {-1, 1}}, 2},
	} {
		polygon, err := shapes.NewPolygon(c.ring)
		require.NoError(t, err, name)
		d, _, _ := shapes.Distance(polygon, shapes.Pose{}, shapes.Circle{}, at(0, 5))
		assert.InDelta(t, c.want, d, 1e-12, name)
	}
}

func TestPolygonSaysWhereItCrossesItself(t *testing.T) {
	for where, ring := range map[string][]vec{
		"(1, 1), where the edges from points 0 and 2 meet": {{0, 0}, {2, 2}, {2, 0}, {0, 2}},
		"(3, 3)": {{0, 0}, {3, 3}, {6, 6}, {6, 0}, {3, 3}, {0, 6}},
		"(2, 2)": {{0, 0}, {4, 4}, {4, 0}, {2, 2}, {0, 4}},
		"(0, 0)": {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}},
	} {
		_, err := shapes.NewPolygon(ring)
		assert.EqualError(t, err, "shapes: NewPolygon: the outline crosses itself at "+where)
	}
}

func TestHardOutlinesBuild(t *testing.T) {
	for _, o := range hardOutlines {
		ring := o.ring(3000)
		polygon := must(shapes.NewPolygon(ring))
		for i := range 50 {
			p := ring[i*53].Add(vec{0.3, 0.2})
			assert.Equal(t, ringDistance(ring, p) < 0, shapes.Contains(polygon, shapes.Pose{}, p), "%s at %v", o.name, p)
		}
	}
}

// properlyCrosses reports whether two edges cross, and whether two do so at a
// point that is no vertex.
func properlyCrosses(ring []vec) (anywhere, offVertices bool) {
	apart := func(a, b, p, q vec) bool { return cross(b.Sub(a), p.Sub(a))*cross(b.Sub(a), q.Sub(a)) < 0 }
	for i, a := range ring {
		for j, p := range ring[:i] {
			if b, q := ring[(i+1)%len(ring)], ring[j+1]; apart(a, b, p, q) && apart(p, q, a, b) {
				anywhere = true
				offVertices = offVertices || !slices.ContainsFunc(ring, func(v vec) bool {
					return cross(b.Sub(a), v.Sub(a)) == 0 && cross(q.Sub(p), v.Sub(p)) == 0
				})
			}
		}
	}
	return anywhere, offVertices
}

func windingAt(ring []vec, p vec) (winding int) {
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if side := cross(b.Sub(a), p.Sub(a)); a[1] <= p[1] && b[1] > p[1] && side > 0 {
			winding++
		} else if a[1] > p[1] && b[1] <= p[1] && side < 0 {
			winding--
		}
	}
	return winding
}

// beside returns points just off each edge, on both sides of every stretch that
// vertices cut it into. If no edges cross, each region has one.
func beside(ring []vec) (points []vec) {
	for i, a := range ring {
		e := ring[(i+1)%len(ring)].Sub(a)
		for _, v := range ring {
			if t := v.Sub(a).Dot(e) / e.Dot(e); cross(e, v.Sub(a)) == 0 && t >= 0 && t < 1 {
				on, aside := v.Add(e.Normalize().Mul(0.3)), vec{-e[1], e[0]}.Normalize().Mul(1e-5)
				points = append(points, on.Add(aside), on.Sub(aside))
			}
		}
	}
	return points
}

// checkGridRing compares NewPolygon with brute force on a ring of small integers.
func checkGridRing(t *testing.T, ring []vec) {
	low, high, probes := 0, 0, beside(ring)
	for _, p := range probes {
		low, high = min(low, windingAt(ring, p)), max(high, windingAt(ring, p))
	}
	polygon, err := shapes.NewPolygon(ring)
	// A line drawn out and back may cross at a vertex, as it changes no area. If
	// that is accepted, the answers must be right.
	if anywhere, offVertices := properlyCrosses(ring); offVertices || high-low > 1 || anywhere && err != nil {
		require.ErrorContains(t, err, "crosses itself at (", "%v", ring)
		return
	}
	require.NoError(t, err, "%v", ring)
	for _, p := range append(probes, ring...) {
		want := math.Abs(ringDistance(ring, p))
		if windingAt(ring, p) != 0 {
			want = 0
		}
		d, _, _ := shapes.Distance(polygon, shapes.Pose{}, shapes.Circle{}, shapes.Pose{Pos: p})
		require.InDelta(t, want, d, 1e-12, "%v at %v", ring, p)
		require.Equal(t, want == 0, shapes.Contains(polygon, shapes.Pose{}, p), "%v at %v", ring, p)
		if m, inside := shapes.Contact(polygon, shapes.Pose{}, shapes.Circle{}, shapes.Pose{Pos: p}); inside && m.Depth > 0 {
			out := p.Add(m.Normal.Mul(m.Depth + 1e-7))
			require.True(t, windingAt(ring, out) == 0 || math.Abs(ringDistance(ring, out)) < 2e-7 && onVertex(ring, out), "%v at %v: %+v", ring, p, m)
		}
	}
}

func onVertex(ring []vec, p vec) bool {
	return slices.ContainsFunc(ring, func(v vec) bool { return v.Sub(p).Len() < 2e-7 })
}

func TestPolygonMatchesBruteForce(t *testing.T) {
	forAll(t, 6000, func(d *draw) {
		d.grid = true
		checkGridRing(d.T, d.points(1+d.IntN(9), 1+d.IntN(2)))
	})
}

// FuzzNewPolygon reads a ring on a small grid, where the answer is known, and
// then skews it, which turns its exact touches into near misses.
func FuzzNewPolygon(f *testing.F) {
	for _, ring := range [][]vec{ell, keyhole, {{0, 0}, {2, 2}, {2, 0}, {0, 2}}, {{1, 1}, {3, 3}, {2, 2}}} {
		var data []byte
		for _, p := range ring {
			data = append(data, byte(p[0])<<4|byte(p[1]))
		}
		f.Add(data, 0.1, 0.3, 1e9)
		f.Add(data, 1e-90, 1e-120, 0.0)
	}
	f.Fuzz(func(t *testing.T, data []byte, scale, skew, shift float64) {
		if len(data) == 0 || len(data) > 48 {
			t.Skip()
		}
		ring, skewed := make([]vec, len(data)), make([]vec, len(data))
		for i, b := range data {
			x, y := float64(b>>4), float64(b&15)
			ring[i], skewed[i] = vec{x, y}, vec{x*scale + y*skew + shift, y*scale - x*skew}
		}
		checkGridRing(t, ring)
		polygon, err := shapes.NewPolygon(skewed)
		if err != nil {
			require.Regexp(t, `crosses itself at \([-+.e\d]+, [-+.e\d]+\)|NaN|infinity|beyond`, err.Error())
			return
		}
		for _, p := range skewed {
			d, _, _ := shapes.Distance(polygon, shapes.Pose{}, shapes.Circle{}, shapes.Pose{Pos: p})
			box := polygon.Bounds(shapes.Pose{})
			require.LessOrEqual(t, d, 1e-13*max(box.Min.Len(), box.Max.Len())+1e-99, "distance to its own %v", p)
		}
		size, middle := math.Abs(scale), shapes.Pose{Pos: skewed[0].Add(skewed[len(skewed)/2]).Mul(0.5)}
		for _, other := range []shapes.Shape{shapes.Circle{Radius: size}, shapes.Box{W: size, H: size}} {
			checkFinite(t, polygon, shapes.Pose{}, other, middle, vec{scale, skew})
		}
		checkFinite(t, polygon, shapes.Pose{}, polygon, at(scale, 0), vec{skew, scale})
	})
}
