package shapes_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// planet is a Circle, because it embeds one.
type planet struct {
	Name string
	shapes.Circle
}

func TestEllipseMatchesAFineHull(t *testing.T) {
	e, points := Ellipse{2, 0.75}, regular(20_000, 1)
	for i, p := range points {
		points[i] = vec{e.RX * p[0], e.RY * p[1]}
	}
	hull := must(shapes.NewHull(points, 0))
	inCompound := must(shapes.NewCompound(shapes.Part{Shape: e}))
	forAll(t, 200, func(d *draw) {
		d.grid = false
		var s shapes.Shape = e
		if d.seed%2 == 0 {
			s = inCompound
		}
		p, other, delta := d.pose(3), d.anyConvex(), d.vec(6)
		results := func(s shapes.Shape) [5]float64 {
			m, _ := shapes.Contact(s, p, other.shape, other.pose)
			dist, _, _ := shapes.Distance(s, p, other.shape, other.pose)
			ray, _ := shapes.Ray(s, p, other.pose.Pos, delta)
			cast, _ := shapes.Cast(s, p, delta, other.shape, other.pose)
			return [5]float64{m.Depth, dist, ray.Fraction, cast.Fraction, s.Bounds(p).Min[0]}
		}
		got, want := results(s), results(hull)
		for i, what := range []string{"depth", "distance", "ray", "cast", "bounds"} {
			d.near(got[i], want[i], 2e-6, what)
		}
		d.check(shapes.Contains(s, p, other.pose.Pos) == shapes.Contains(hull, p, other.pose.Pos), "Contains differs")
	})
}

func TestNearlyConcentricCurves(t *testing.T) {
	for _, offset := range []float64{0, 1e-7, 1e-3, 0.1, 1} {
		m, touching := shapes.Contact(Ellipse{1, 1}, shapes.Pose{}, Ellipse{2, 2}, at(0.6*offset, 0.8*offset))
		require.True(t, touching)
		assert.InDelta(t, 3-offset, m.Depth, tol)
	}
}

func TestTypesThatEmbedAShapeAreThatShape(t *testing.T) {
	type rock struct{ *shapes.Polygon }
	type ship struct{ *shapes.Compound }
	plain, embedded := oneOfEach(), oneOfEach()
	box := plain[1].(shapes.Box)
	embedded[0], embedded[1] = planet{"Mars", plain[0].(shapes.Circle)}, &box
	embedded[5], embedded[7] = &rock{plain[5].(*shapes.Polygon)}, ship{plain[7].(*shapes.Compound)}
	assert.Equal(t, digest(plain), digest(embedded))
}

// marker returns a handler whose result shows that it ran, and on what.
func marker[A, B shapes.Shape](depth float64) func(A, shapes.Pose, B, shapes.Pose) (shapes.Manifold, bool) {
	return func(_ A, pa shapes.Pose, _ B, pb shapes.Pose) (shapes.Manifold, bool) {
		return shapes.Manifold{Normal: vec{0, 1}, Depth: depth, Points: [2]vec{pa.Pos, pb.Pos}, Count: 2}, true
	}
}

func TestHandlerRunsInBothOrdersAndInCompounds(t *testing.T) {
	e, circle := Ellipse{2, 1}, shapes.Circle{Radius: 1}
	depth := func(a, b shapes.Shape) float64 {
		m, _ := shapes.Contact(a, shapes.Pose{}, b, at(1, 0))
		return m.Depth
	}
	before := depth(e, circle)
	own := shapes.RegisterContact(marker[Ellipse, shapes.Circle](7))
	general := shapes.RegisterContact(marker[Ellipse, shapes.Convex](8))
	meta.Register[planet]()
	require.NoError(t, shapes.CheckTable())

	m, _ := shapes.Contact(e, at(1, 2), circle, at(3, 4))
	assert.Equal(t, shapes.Manifold{Normal: vec{0, 1}, Depth: 7, Points: [2]vec{{1, 2}, {3, 4}}, Count: 2}, m)
	m, _ = shapes.Contact(circle, at(3, 4), e, at(1, 2))
	assert.Equal(t, shapes.Manifold{Normal: vec{0, -1}, Depth: 7, Points: [2]vec{{1, 2}, {3, 4}}, Count: 2}, m)
	assert.Equal(t, 7.0, depth(planet{Circle: circle}, e))
	assert.Equal(t, 8.0, depth(shapes.Box{}, e))

	nested := must(shapes.NewCompound(shapes.Part{Shape: shapes.Box{W: 1, H: 1}, Pose: at(-9, 0)},
		shapes.Part{Shape: must(shapes.NewCompound(shapes.Part{Shape: e, Pose: at(1, 0)})), Pose: at(0, 2)}))
	m, _ = shapes.Contact(circle, at(3, 3), nested, shapes.Pose{})
	assert.Equal(t, shapes.Manifold{Normal: vec{0, -1}, Depth: 7, Points: [2]vec{{1, 2}, {3, 3}}, Count: 2, PartB: 1}, m)
	assert.Equal(t, 7.0, depth(e, must(shapes.NewCompound(shapes.Part{Shape: circle}))))

	own.Remove()
	general.Remove()
	assert.Equal(t, before, depth(e, circle))
}

func TestBuiltinPairsCannotBeReplaced(t *testing.T) {
	assert.Panics(t, func() { shapes.RegisterContact(marker[*shapes.Hull, shapes.Box](1)) })
	assert.Panics(t, func() { shapes.RegisterContact[Ellipse, shapes.Box](nil) })
	before := digest(oneOfEach())
	defer shapes.RegisterContact(marker[shapes.Circle, shapes.Convex](1)).Remove()
	assert.Equal(t, before, digest(oneOfEach()))
}

func TestAmbiguousHandlersAreReported(t *testing.T) {
	defer shapes.RegisterContact(marker[Ellipse, shapes.Convex](1)).Remove()
	defer shapes.RegisterContact(marker[shapes.Convex, shapes.Box](2)).Remove()
	inCompound := must(shapes.NewCompound(shapes.Part{Shape: Ellipse{1, 1}}))
	for _, s := range []shapes.Shape{Ellipse{1, 1}, inCompound} {
		assert.ErrorIs(t, narrow.CanPair(s, shapes.Box{}), dispatch.ErrAmbiguous)
		assert.ErrorIs(t, panicOf(func() { shapes.Contact(s, shapes.Pose{}, shapes.Box{}, shapes.Pose{}) }), dispatch.ErrAmbiguous)
	}
}

func TestShapeThatIsNotConvexNeedsAHandler(t *testing.T) {
	circle, origin := shapes.Circle{Radius: 1}, shapes.Pose{}
	inCompound := must(shapes.NewCompound(shapes.Part{Shape: Sea{}}))
	const missing = "no contact algorithm for shapes_test.Sea and shapes.Circle"
	assert.ErrorContains(t, narrow.CanPair(Sea{}, circle), missing)
	assert.ErrorContains(t, narrow.CanPair(circle, inCompound), missing)
	assert.ErrorContains(t, panicOf(func() { shapes.Contact(Sea{}, origin, circle, origin) }), missing)

	defer shapes.RegisterContact(seaAndCircle).Remove()
	for _, s := range []shapes.Shape{Sea{}, inCompound} {
		assert.True(t, narrow.Opaque(s))
		require.NoError(t, narrow.CanPair(s, circle))
		require.Error(t, narrow.CanPair(s, shapes.Box{}))
		m, _ := shapes.Contact(s, origin, circle, at(5, 0.25))
		assert.Equal(t, 0.75, m.Depth)
		assert.Regexp(t, "no Distance algorithm for .* and shapes.Circle; shapes_test.Sea must", panicOf(func() { shapes.Distance(circle, origin, s, origin) }))
		assert.Regexp(t, "no Cast algorithm for .* and shapes.Circle", panicOf(func() { shapes.Cast(circle, origin, vec{}, s, origin) }))
		assert.ErrorContains(t, panicOf(func() { shapes.Ray(s, origin, vec{}, vec{}) }), "shapes_test.Sea")
		assert.ErrorContains(t, panicOf(func() { shapes.Contains(s, origin, vec{}) }), "shapes_test.Sea")
	}
}

func TestQueriesWorkAfterAHandlerPanics(t *testing.T) {
	before := digest(oneOfEach())
	defer shapes.RegisterContact(func(Ellipse, shapes.Pose, shapes.Box, shapes.Pose) (shapes.Manifold, bool) { panic("oops") }).Remove()
	for range 100 {
		require.PanicsWithValue(t, "oops", func() { shapes.Contact(shapes.Box{}, shapes.Pose{}, Ellipse{1, 1}, shapes.Pose{}) })
	}
	assert.Equal(t, before, digest(oneOfEach()))
}

// erratic claims to be Convex, but its Support wanders.
type erratic struct{ calls *int }

func (erratic) Bounds(p shapes.Pose) shapes.AABB { return shapes.Circle{Radius: 3}.Bounds(p) }

func (e erratic) Support(vec) vec {
	*e.calls++
	return vec{math.Sin(float64(*e.calls)), math.Cos(float64(*e.calls * 7))}
}

func TestFaultySupportCannotHangAQuery(t *testing.T) {
	for _, other := range oneOfEach() {
		checkFinite(t, erratic{new(int)}, at(1, 1), other, shapes.Pose{}, vec{3, 1})
	}
}
