package debugdraw_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type vec = mgl64.Vec2

type line struct {
	a, b vec
	ink  color.RGBA
}

type sketch []line

func (s *sketch) Line(a, b vec, ink color.RGBA) { *s = append(*s, line{a, b, ink}) }

func draw(w *collide.World) (s sketch) {
	debugdraw.Draw(&s, w)
	return s
}

func (s sketch) length() (sum float64) {
	for _, l := range s {
		sum += l.b.Sub(l.a).Len()
	}
	return sum
}

func (s sketch) in(ink color.RGBA) (kept sketch) {
	for _, l := range s {
		if l.ink == ink {
			kept = append(kept, l)
		}
	}
	return kept
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type ellipse struct{ a, b float64 }

func (e ellipse) Bounds(p shapes.Pose) shapes.AABB { return shapes.Circle{Radius: e.a}.Bounds(p) }

func (e ellipse) Support(d vec) vec {
	return vec{e.a * e.a * d[0], e.b * e.b * d[1]}.Mul(1 / math.Hypot(e.a*d[0], e.b*d[1]))
}

type (
	wheel  struct{ shapes.Circle }
	island struct{ *shapes.Polygon }
	fog    struct{}
)

func (fog) Bounds(p shapes.Pose) shapes.AABB { return shapes.Circle{Radius: 1}.Bounds(p) }

// An outline that lies on the shape and is as long as its perimeter is its outline.
func TestOutlines(t *testing.T) {
	triangle := []vec{{0, 0}, {4, 0}, {0, 3}}
	notched := must(shapes.NewPolygon([]vec{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}))
	inner := must(shapes.NewCompound(shapes.Part{Shape: shapes.Box{W: 4, H: 1}, Pose: shapes.Pose{Pos: vec{5, 0}, Angle: 1}}))
	nested := must(shapes.NewCompound(
		shapes.Part{Shape: notched},
		shapes.Part{Shape: inner, Pose: shapes.Pose{Pos: vec{0, 9}, Angle: 2}},
	))
	for name, c := range map[string]struct {
		shape  shapes.Shape
		length float64
	}{
		"circle and spoke": {shapes.Circle{Radius: 2}, 4*math.Pi + 2},
		"box":              {shapes.Box{W: 3, H: 1}, 8},
		"pointer to box":   {&shapes.Box{W: 3, H: 1}, 8},
		"segment":          {shapes.Segment{A: vec{1, 1}, B: vec{4, 5}}, 5},
		"capsule":          {shapes.Capsule{A: vec{1, 1}, B: vec{4, 5}, Radius: 1}, 10 + 2*math.Pi},
		"round capsule":    {shapes.Capsule{Radius: 1}, 2 * math.Pi},
		"hull":             {must(shapes.NewHull(triangle, 0)), 12},
		"rounded hull":     {must(shapes.NewHull(triangle, 1)), 12 + 2*math.Pi},
		"polygon":          {notched, 8},
		"chain":            {must(shapes.NewChain(triangle)), 9},
		"compound":         {nested, 18},
		"custom convex":    {ellipse{5, 1}, 21.01},
		"embedded value":   {wheel{shapes.Circle{Radius: 2}}, 4*math.Pi + 2},
		"embedded pointer": {island{notched}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			w, crate, at := collide.NewWorld(), &Crate{}, shapes.Pose{Pos: vec{7, -3}, Angle: 0.6}
			crate.SetAngle(at.Angle)
			require.NoError(t, w.Add(crate, c.shape, at.Pos))
			lines := draw(w)
			assert.InEpsilon(t, c.length, lines.length(), 0.002)
			for _, l := range lines {
				gap, _, _ := shapes.Distance(c.shape, at, shapes.Circle{}, shapes.Pose{Pos: l.b})
				require.Less(t, gap, 1e-6)
			}
		})
	}
}

func TestAttachedBodyIsJoinedToItsParent(t *testing.T) {
	w, hero, sword, feet := collide.NewWorld(collide.Wrap(100, 100)), &Crate{}, &Ball{}, &Ball{}
	for _, o := range []collide.Object{hero, sword, feet} {
		require.NoError(t, w.Add(o, shapes.Box{W: 2, H: 2}, vec{98, 50}))
	}
	require.NoError(t, w.Attach(sword, hero, shapes.Pose{Pos: vec{5, 0}}))
	require.NoError(t, w.Attach(feet, hero, shapes.Pose{}))
	var tethers [][2]vec
	for _, l := range draw(w) {
		if l.ink != debugdraw.Color(meta.Of(hero)) && l.ink != debugdraw.Color(meta.Of(sword)) {
			tethers = append(tethers, [2]vec{l.a, l.b})
		}
	}
	assert.ElementsMatch(t, [][2]vec{{{3, 50}, {-2, 50}}, {{103, 50}, {98, 50}}}, tethers, "it takes the short way, over the seam")
}

func TestUnknownShapeIsItsBounds(t *testing.T) {
	defer shapes.RegisterContact(func(fog, shapes.Pose, shapes.Shape, shapes.Pose) (shapes.Manifold, bool) {
		return shapes.Manifold{}, false
	}).Remove()
	w := collide.NewWorld()
	require.NoError(t, w.Add(&Crate{}, fog{}, vec{5, 5}))
	lines := draw(w)
	require.Len(t, lines, 4)
	assert.Equal(t, [2]vec{{4, 4}, {6, 6}}, [2]vec{lines[0].a, lines[2].a})
}

func TestLonePointIsACross(t *testing.T) {
	w := collide.NewWorld()
	require.NoError(t, w.Add(&Ball{}, shapes.Circle{}, vec{5, 5}))
	lines := draw(w)
	require.Len(t, lines, 2)
	assert.Positive(t, lines.length())
	assert.Equal(t, vec{10, 10}, lines[0].a.Add(lines[0].b))
}

// resting returns a ball that touches a long floor, and a point, in a given unit.
func resting(t *testing.T, unit float64, origin vec) *collide.World {
	w := collide.NewWorld()
	collide.OnBegin(w, func(*Crate, *Ball, *collide.Contact) {})
	require.NoError(t, w.Add(&Crate{}, shapes.Box{W: 100 * unit, H: 2 * unit}, origin))
	require.NoError(t, w.Add(&Ball{}, shapes.Circle{Radius: unit}, origin.Add(vec{0, -1.5 * unit})))
	require.NoError(t, w.Add(&Ball{}, shapes.Circle{}, origin.Add(vec{0, -9 * unit})))
	require.NoError(t, w.Step())
	return w
}

func TestContactIsAnArrowAlongTheNormal(t *testing.T) {
	white := color.RGBA{R: 255, G: 255, B: 255, A: 255}
	assert.Contains(t, draw(resting(t, 1, vec{})).in(white), line{vec{0, -0.75}, vec{0, -1.75}, white})
}

func TestMarksFollowTheUnit(t *testing.T) {
	want := draw(resting(t, 1, vec{})).length()
	for _, unit := range []float64{1e-12, 1e12} {
		assert.InEpsilon(t, want*unit, draw(resting(t, unit, vec{})).length(), 1e-9)
	}
}

func TestBodyOnTheSeamShowsInEveryCorner(t *testing.T) {
	w := collide.NewWorld(collide.Wrap(20, 10))
	require.NoError(t, w.Add(&Crate{}, shapes.Box{W: 2, H: 2}, vec{}))
	var visible []vec
	for _, l := range draw(w) {
		if l.a[0] > 0 && l.a[0] < 20 && l.a[1] > 0 && l.a[1] < 10 {
			visible = append(visible, l.a)
		}
	}
	assert.ElementsMatch(t, []vec{{1, 1}, {19, 1}, {1, 9}, {19, 9}}, visible)
}

func TestColours(t *testing.T) {
	w, off := collide.NewWorld(), &Crate{}
	off.SetFilter(collide.Filter{Disabled: true})
	for _, o := range []collide.Object{&Crate{}, off, &Ball{}} {
		require.NoError(t, w.Add(o, shapes.Box{W: 1, H: 1}, vec{}))
	}
	lines := draw(w)
	assert.Len(t, lines, 12)
	assert.Len(t, lines.in(debugdraw.Color(meta.For[Crate]())), 4, "the disabled crate is dimmed")
	assert.Len(t, lines.in(debugdraw.Color(meta.For[Ball]())), 4)

	outer := meta.For[Ball]()
	type Ball struct{ collide.Body }
	require.NotEqual(t, outer.ID(), meta.For[Ball]().ID())
	assert.Equal(t, debugdraw.Color(outer), debugdraw.Color(meta.For[Ball]()), "the name decides, not the ID")
}
