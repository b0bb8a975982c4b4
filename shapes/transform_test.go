package shapes_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

func mapped(m mgl64.Mat3, p vec) vec { return m.Mul3x1(p.Vec3(1)).Vec2() }

// matrix draws an affine matrix that stretches by at most 4 to 1, and reports whether it keeps circles round.
func (d *draw) matrix() (m mgl64.Mat3, round bool) {
	x := 0.5 + 1.5*d.Float64()
	y := []float64{x, -x, 0.5 + 1.5*d.Float64()}[d.IntN(3)]
	m = mgl64.Scale2D(x, y)
	if d.IntN(3) > 0 {
		m = mgl64.Translate2D(d.number(5), d.number(5)).Mul3(m)
	}
	if d.IntN(3) > 0 {
		m = mgl64.HomogRotate2D(7 * d.Float64()).Mul3(m).Mul3(mgl64.HomogRotate2D(7 * d.Float64()))
	}
	return m, x == math.Abs(y)
}

func (d *draw) tiles() shapes.Shape {
	palette := []shapes.Shape{nil, nil, d.local(1).shape, d.builtinConvex().shape}
	return must(shapes.NewGrid(3, 2, 1+d.size(), 1+d.size(), func(int, int) shapes.Shape { return palette[d.IntN(4)] }))
}

// A ray and its image hit a shape and its image at the same fraction, and in the same part.
func TestTransformTakesHitsToHits(t *testing.T) {
	forAll(t, 1500, func(d *draw) {
		d.grid = false // exact ties between parts may go either way
		s := d.local(0).shape
		switch d.IntN(4) {
		case 0:
			s = d.tiles()
		case 1:
			s = must(shapes.NewCompound(shapes.Part{Shape: s}, shapes.Part{Shape: d.tiles(), Pose: d.pose(2)}))
		}
		m, round := d.matrix()
		image, err := shapes.Transform(s, m)
		d.check(err == nil, "%v", err)
		tolerance := 1e-6
		if !round {
			tolerance = 0.02 // 0.1% of the largest shape, stretched
		}
		for range 10 {
			from, to := d.vec(3).Normalize().Mul(30), d.vec(3)
			want, hits := shapes.Ray(s, at(0, 0), from, to.Sub(from))
			if !hits {
				_, hits = shapes.Ray(image, at(0, 0), mapped(m, from), mapped(m, to).Sub(mapped(m, from)))
				d.check(!hits, "only the image of the %T is hit", s)
				continue
			}
			gap, _, _ := shapes.Distance(image, at(0, 0), shapes.Circle{}, shapes.Pose{Pos: mapped(m, want.Point)})
			d.near(gap, 0, tolerance, "the way to the hit")
			if round {
				got, _ := shapes.Ray(image, at(0, 0), mapped(m, from), mapped(m, to).Sub(mapped(m, from)))
				d.near(got.Fraction, want.Fraction, 1e-6, "the fraction")
				d.check(got.Part == want.Part, "part %d of the %T became %d", want.Part, s, got.Part)
			}
		}
	})
}

func TestAStretchedCircleIsWithinAThousandthOfItsEllipse(t *testing.T) {
	image := must(shapes.Transform(shapes.Circle{Radius: 2}, mgl64.Scale2D(5, 0.1)))
	for angle := 0.0; angle < 7; angle += 0.001 {
		on := vec{10 * math.Cos(angle), 0.2 * math.Sin(angle)}
		require.True(t, shapes.Contains(image, at(0, 0), on.Mul(0.999)))
		require.False(t, shapes.Contains(image, at(0, 0), on.Mul(1.000001)))
	}
}

func TestAnOutlineThatTouchesItselfSurvivesRounding(t *testing.T) {
	rings := map[string][]vec{
		"a corner on an edge": {{0, 0}, {9, 0}, {9, 9}, {6, 9}, {3, 0}, {2, 9}, {0, 9}},
		"an uneven keyhole":   {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 4}, {1, 4}, {3, 4}, {3, 6}, {6, 6}, {6, 3}, {3, 3}, {3, 4}, {2, 4}, {0, 4}},
		"a whisker":           {{0, 0}, {9, 0}, {9, 9}, {16, 16}, {12, 12}, {9, 9}, {0, 9}},
		"sides that overlap":  {{0, 0}, {9, 0}, {9, 9}, {7, 9}, {7, 0}, {4, 0}, {4, 9}, {0, 9}},
	}
	forAll(t, 300, func(d *draw) {
		m, _ := d.matrix()
		for _, name := range slices.Sorted(maps.Keys(rings)) {
			polygon := must(shapes.NewPolygon(rings[name]))
			image, err := shapes.Transform(polygon, m)
			d.check(err == nil, "%s: %v", name, err)
			for range 20 {
				p := vec{10 * d.Float64(), 10 * d.Float64()}
				d.check(shapes.Contains(polygon, at(0, 0), p) == shapes.Contains(image, at(0, 0), mapped(m, p)), "%s at %v", name, p)
			}
			from, to := mapped(m, vec{20, 5}), mapped(m, vec{8, 5})
			hit, _ := shapes.Ray(image, at(0, 0), from, to.Sub(from))
			d.check(hit.Part == 1, "%s: edge 1 became %d", name, hit.Part)
		}
	})
}

func TestAScaledGridKeepsItsTilesInTheirCells(t *testing.T) {
	grid := must(shapes.NewGrid(4, 3, 0.1, 0.3, func(int, int) shapes.Shape { return shapes.Box{W: 0.1, H: 0.3} }))
	image := must(shapes.Transform(grid, mgl64.Scale2D(1.0/3, 7))).(*shapes.Grid)
	w, h := image.CellSize()
	assert.Equal(t, shapes.Box{W: w, H: h}, image.At(3, 2))
}

func TestAGridOfAnySizeKeepsItsPartNumbers(t *testing.T) {
	var tile shapes.Shape = shapes.Box{W: 1, H: 1}
	const side = 600 // more tiles than a compound holds
	full := must(shapes.NewGrid(side, side, 1, 1, func(int, int) shapes.Shape { return tile }))
	hit, _ := shapes.Ray(must(shapes.Transform(full, mgl64.Scale2D(1, -1))), at(0, 0), vec{7.5, -1000}, vec{0, 1000})
	assert.Equal(t, (side-1)*side+7, hit.Part)

	sparse := must(must(shapes.NewGrid(1<<16, 1<<15, 1, 1, nil)).With(1<<16-1, 1<<15-1, tile))
	hit, _ = shapes.Ray(must(shapes.Transform(sparse, mgl64.Scale2D(-1, 1))), at(0, 0), vec{0, 1<<15 - 0.5}, vec{-1e5, 0})
	assert.Equal(t, math.MaxInt32, hit.Part)

	_, hits := shapes.Ray(must(shapes.Transform(must(shapes.NewGrid(2, 2, 1, 1, nil)), mgl64.HomogRotate2D(1))), at(0, 0), vec{-5, 0}, vec{9, 1})
	assert.False(t, hits)
}

func TestTheTilesOfATransformedGridAreStillOneSurface(t *testing.T) {
	floor := must(shapes.NewGrid(12, 2, 0.3, 0.3, func(int, int) shapes.Shape { return shapes.Box{W: 0.3, H: 0.3} }))
	forAll(t, 200, func(d *draw) {
		m, _ := d.matrix()
		image, crate := must(shapes.Transform(floor, m)), must(shapes.Transform(shapes.Box{W: 0.2, H: 0.2}, m))
		hit, hits := shapes.Cast(crate, shapes.Pose{Pos: m.Mat2().Mul2x1(vec{0.2, -0.1})}, m.Mat2().Mul2x1(vec{3, 0}), image, at(0, 0))
		d.check(!hits, "a crate that slides along the floor is caught: %+v", hit)
	})
}

func TestTransformKeepsACustomConvexOne(t *testing.T) {
	once := must(shapes.Transform(disguised{shapes.Circle{Radius: 1}}, mgl64.Scale2D(3, 1)))
	twice := must(shapes.Transform(once, mgl64.Translate2D(1, 0))).(shapes.Convex)
	assert.Equal(t, vec{4, 0}, twice.Support(vec{1, 0}))
	assert.Equal(t, shapes.AABB{Min: vec{-2, -1}, Max: vec{4, 1}}, twice.Bounds(at(0, 0)))
}

func TestTransformRefusesWhatItCannotDo(t *testing.T) {
	for cause, m := range map[string]mgl64.Mat3{
		"singular":   {1, 2, 0, 2, 4, 0, 0, 0, 1},
		"projective": {1, 0, 0.5, 0, 1, 0, 0, 0, 1},
		"NaN":        mgl64.Translate2D(math.NaN(), 0),
		"1e+60":      mgl64.Scale2D(1e70, 1),
	} {
		_, err := shapes.Transform(shapes.Box{W: 1, H: 1}, m)
		assert.ErrorContains(t, err, cause)
	}
	_, err := shapes.Transform(struct{ shapes.Shape }{shapes.Circle{}}, mgl64.Ident3())
	assert.ErrorContains(t, err, "Support")
	for _, bad := range []shapes.Shape{nil, (*shapes.Grid)(nil), new(shapes.Hull), shapes.Circle{Radius: -1}} {
		_, err := shapes.Transform(bad, mgl64.Ident3())
		assert.Error(t, err)
	}
}
