package shapes_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

var nan, inf = math.NaN(), math.Inf(1)

func errorOf[T any](_ T, err error) error { return err }

func TestConstructorsNameTheCause(t *testing.T) {
	for want, points := range map[string][]vec{
		"there are no points":                 nil,
		"point 1 (NaN, 0) has a NaN":          {{0, 0}, {nan, 0}},
		"point 0 (0, -Inf) has an infinity":   {{0, -inf}},
		"point 0 (1e+300, 0) is beyond":       {{1e300, 0}},
		"more than the limit of 250000 verti": make([]vec, shapes.MaxVertices+1),
	} {
		assert.ErrorContains(t, errorOf(shapes.NewHull(points, 0)), want)
		assert.ErrorContains(t, errorOf(shapes.NewPolygon(points)), want)
		assert.ErrorContains(t, errorOf(shapes.NewChain(points)), want)
	}
	assert.EqualError(t, errorOf(shapes.NewHull(ell, -1)), "shapes: NewHull: the radius is negative (-1)")
	assert.ErrorContains(t, errorOf(shapes.NewCompound()), "no parts")
	assert.ErrorContains(t, errorOf(shapes.NewCompound(shapes.Part{Shape: shapes.Box{}, Pose: shapes.Pose{Angle: nan}})), "part 0: the pose {[0 0] NaN} has a NaN")
}

func TestNestingCannotExceedTheLimit(t *testing.T) {
	row := func(s shapes.Shape, n int) []shapes.Part { return slices.Repeat([]shapes.Part{{Shape: s}}, n) }
	_, err := shapes.NewCompound(row(must(shapes.NewCompound(row(shapes.Circle{}, 1000)...)), 1000)...)
	assert.ErrorContains(t, err, "more than 250000 parts")
}

type boundsOnly shapes.AABB

func (b boundsOnly) Bounds(shapes.Pose) shapes.AABB { return shapes.AABB(b) }

func TestBadNumbersAreErrorsAndTouchNothing(t *testing.T) {
	huge := shapes.Circle{Radius: 100}
	for want, s := range map[string]shapes.Shape{
		"shapes.Circle: the radius is negative (-1)": shapes.Circle{Radius: -1},
		"shapes.Box: the height is NaN":              shapes.Box{W: 1, H: nan},
		"the width is infinity":                      &shapes.Box{W: inf},
		"the radius 1e+200 is beyond":                shapes.Capsule{Radius: 1e200},
		"B (0, +Inf) has an infinity":                shapes.Segment{B: vec{0, inf}},
		"planet: the radius is NaN":                  planet{Circle: shapes.Circle{Radius: nan}},
		"its Bounds have a negative size":            boundsOnly{Min: vec{1, 1}},
		"the Min of its Bounds (NaN, NaN)":           Ellipse{nan, 1},
		"its Support (NaN, NaN)":                     Ellipse{},
	} {
		assert.ErrorContains(t, shapes.Validate(s), want)
		assert.ErrorContains(t, errorOf(shapes.NewCompound(shapes.Part{Shape: s})), want)
		checkTouchesNothing(t, s, shapes.Pose{}, huge)
	}
	for _, p := range []shapes.Pose{at(nan, 0), at(0, inf), at(1e300, 0), {Angle: inf}} {
		checkTouchesNothing(t, huge, p, huge)
	}
}

func checkTouchesNothing(t *testing.T, s shapes.Shape, p shapes.Pose, other shapes.Shape) {
	_, touching := shapes.Contact(other, shapes.Pose{}, s, p)
	_, ray := shapes.Ray(s, p, vec{-1, 0}, vec{2, 0})
	_, cast := shapes.Cast(s, p, vec{1, 0}, other, shapes.Pose{})
	d, _, _ := shapes.Distance(s, p, other, shapes.Pose{})
	assert.False(t, touching || ray || cast || d != inf || shapes.Contains(s, p, vec{}), "%#v at %v", s, p)
}

// panicOf returns the error that fn panics with.
func panicOf(fn func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	fn()
	return nil
}

func TestShapesThatWereNeverMadePanic(t *testing.T) {
	for want, s := range map[string]shapes.Shape{
		"the shape is nil":         nil,
		"a nil *shapes.Hull":       (*shapes.Hull)(nil),
		"a nil *shapes.Circle":     (*shapes.Circle)(nil),
		"a nil *shapes_test.Ellip": (*Ellipse)(nil),
		"embedded pointer":         struct{ *shapes.Chain }{},
		"make it with NewHull":     new(shapes.Hull),
		"make it with NewPolygon":  new(shapes.Polygon),
		"make it with NewChain":    new(shapes.Chain),
		"make it with NewCompound": new(shapes.Compound),
	} {
		assert.ErrorContains(t, shapes.Validate(s), want)
		err := panicOf(func() { shapes.Contact(shapes.Box{}, shapes.Pose{}, s, shapes.Pose{}) })
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "shapes.Box")
	}
}

func TestShapesKeepNoSliceOfTheCaller(t *testing.T) {
	points, list := slices.Clone(ell), []shapes.Part{{Shape: shapes.Box{W: 8, H: 8}, Pose: at(4, 4)}}
	all := []shapes.Shape{must(shapes.NewHull(points, 0)), must(shapes.NewPolygon(points)), must(shapes.NewChain(points)), must(shapes.NewCompound(list...))}
	require.Equal(t, ell, points)
	clear(points)
	clear(list)
	for _, s := range all {
		assert.Equal(t, shapes.AABB{Max: vec{8, 8}}, s.Bounds(shapes.Pose{}), "%T", s)
	}
	assert.Equal(t, ell, slices.Collect(all[2].(*shapes.Chain).Points()))
	assert.Equal(t, at(4, 4), slices.Collect(all[3].(*shapes.Compound).Parts())[0].Pose)
}

// checkFinite runs every query, and wants finite numbers and unit normals.
func checkFinite(t *testing.T, a shapes.Shape, pa shapes.Pose, b shapes.Shape, pb shapes.Pose, delta vec) {
	check := func(query string, found bool, normal vec, numbers ...float64) {
		for _, x := range numbers {
			if found && (x-x != 0 || !(math.Abs(normal.Len()-1) < 1e-9)) {
				t.Fatalf("%s gives normal %v and %v for %T %v at %v, %T %v at %v, delta %v", query, normal, numbers, a, a.Bounds(shapes.Pose{}), pa, b, b.Bounds(shapes.Pose{}), pb, delta)
			}
		}
	}
	m, touching := shapes.Contact(a, pa, b, pb)
	check("Contact", touching, m.Normal, math.Sqrt(m.Depth), m.Points[0].Len(), m.Points[1].Len())
	d, onA, onB := shapes.Distance(a, pa, b, pb)
	check("Distance", d != inf, vec{1, 0}, math.Sqrt(d), onA.Len(), onB.Len())
	h, hit := shapes.Ray(a, pa, pb.Pos, delta)
	check("Ray", hit, h.Normal, math.Sqrt(h.Fraction), math.Sqrt(1-h.Fraction), h.Point.Len())
	h, hit = shapes.Cast(a, pa, delta, b, pb)
	check("Cast", hit, h.Normal, math.Sqrt(h.Fraction), math.Sqrt(1-h.Fraction), h.Point.Len())
}

func TestExtremeNumbersGiveFiniteAnswers(t *testing.T) {
	sizes := []float64{0, 5e-324, 1e-200, 1e-160, 1e-99, 1e-17, 1e-6, 1, 1e9, 1e17, 1e59}
	forAll(t, 8000, func(d *draw) {
		few := [3]float64{sizes[d.IntN(len(sizes))], sizes[d.IntN(len(sizes))], sizes[d.IntN(len(sizes))]}
		number := func() float64 { return few[d.IntN(3)] * d.number(2) }
		point := func() vec { return vec{number(), number()} }
		pose := func() shapes.Pose { return shapes.Pose{Pos: point(), Angle: number()} }
		shape := func() shapes.Shape {
			points, r := []vec{point(), point(), point(), point(), point()}, math.Abs(number())
			hull := must(shapes.NewHull(points, r))
			all := []shapes.Shape{
				shapes.Circle{Radius: r}, shapes.Box{W: r, H: math.Abs(number())}, shapes.Segment{A: point(), B: point()},
				shapes.Capsule{A: point(), B: point(), Radius: r}, hull, disguised{hull}, must(shapes.NewChain(points)),
			}
			if polygon, err := shapes.NewPolygon(points); err == nil {
				all = append(all, polygon, polygon)
			}
			pick := func() shapes.Shape { return all[d.IntN(len(all))] }
			all = append(all, must(shapes.NewCompound(shapes.Part{Shape: pick(), Pose: pose()}, shapes.Part{Shape: pick()})))
			return pick()
		}
		checkFinite(d.T, shape(), pose(), shape(), pose(), point())
	})
}

func oneOfEach() []shapes.Shape {
	polygon, capsule := must(shapes.NewPolygon(ell)), shapes.Capsule{A: vec{-1, 0}, B: vec{1, 1}, Radius: 0.5}
	return []shapes.Shape{
		shapes.Circle{Radius: 1}, shapes.Box{W: 2, H: 1}, shapes.Segment{B: vec{2, 1}}, capsule,
		must(shapes.NewHull(ell, 0.25)), polygon, must(shapes.NewChain(ell)),
		must(shapes.NewCompound(shapes.Part{Shape: polygon, Pose: at(-1, 0)}, shapes.Part{Shape: capsule})),
	}
}

// everyQuery runs all queries on all pairs, apart and in overlap, and passes on their numbers.
func everyQuery(all []shapes.Shape, use func(numbers [8]float64)) {
	for _, a := range all {
		for _, b := range all {
			for _, pb := range [...]shapes.Pose{{Pos: vec{0.7, 0.9}, Angle: 0.3}, {Pos: vec{-14, 1.1}, Angle: 1e9}} {
				pa, delta := shapes.Pose{Angle: -0.1}, vec{20, -0.4}
				m, _ := shapes.Contact(a, pa, b, pb)
				d, _, _ := shapes.Distance(a, pa, b, pb)
				ray, _ := shapes.Ray(a, pa, pb.Pos, delta)
				cast, _ := shapes.Cast(b, pb, delta, a, pa)
				shapes.Contains(a, pa, pb.Pos)
				use([8]float64{m.Depth, m.Normal[0], m.Points[0][1], d, ray.Fraction, cast.Fraction, cast.Normal[1], b.Bounds(pb).Max[0]})
			}
		}
	}
}

func digest(all []shapes.Shape) (sum uint64) {
	everyQuery(all, func(numbers [8]float64) {
		for _, x := range numbers {
			sum = (sum^math.Float64bits(x))*1099511628211 + sum>>32
		}
	})
	return sum
}

func TestQueriesDoNotAllocate(t *testing.T) {
	all := append(oneOfEach(), Ellipse{2, 1}, planet{Circle: shapes.Circle{Radius: 1}})
	assert.Zero(t, testing.AllocsPerRun(20, func() { digest(all) }))
}

// The sum was taken on amd64. A target that gives another has fused an operation.
func TestQueriesGiveTheSameBitsEverywhere(t *testing.T) {
	all := append(oneOfEach(), disguised{shapes.Circle{Radius: 2}})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.Equal(t, uint64(0x310429fcbf71a3d6), digest(all)) })
	}
	group.Wait()
}
