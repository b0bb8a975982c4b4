package collide_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// foundBy returns what every query finds of some unit circles along the x axis.
// It fails unless they all agree.
func foundBy(s *scene, opts ...collide.QueryOption) []string {
	s.t.Helper()
	w, from, delta := s.World, vec{-5, 0}, vec{100, 0}
	var along, touched, nearest []string
	for o := range collide.RayAll[named](w, from, delta, opts...) {
		along = append(along, o.self().name)
		require.Equal(s.t, []string{o.self().name}, names(collide.At[named](w, o.self().Pos(), opts...)))
	}
	for o := range collide.Overlap[named](w, shapes.Circle{Radius: 100}, shapes.Pose{}, opts...) {
		touched = append(touched, o.self().name)
	}
	for o := range collide.NearestAll[named](w, from, math.Inf(1), opts...) {
		nearest = append(nearest, o.self().name)
	}
	require.Equal(s.t, along, touched, "Overlap")
	require.Equal(s.t, along, nearest, "NearestAll")
	require.Equal(s.t, len(along) > 0, collide.Any[named](w, shapes.Circle{Radius: 100}, shapes.Pose{}, opts...), "Any")

	byRay, _, _ := collide.Ray[named](w, from, delta, opts...)
	byCast, _, _ := collide.Cast[named](w, unit, shapes.Pose{Pos: from}, delta, opts...)
	byNearest, _, _ := collide.Nearest[named](w, from, 100, opts...)
	for _, first := range []named{byRay, byCast, byNearest} {
		require.Equal(s.t, len(along) > 0, first != nil)
		require.True(s.t, first == nil || first.self().name == along[0])
	}
	return along
}

func TestQueryOptions(t *testing.T) {
	s := newScene(t)
	me := put[ship](s, "me", unit, 0, 0)
	put[rock](s, "plain", unit, 3, 0)
	put[ice](s, "red", unit, 6, 0).SetFilter(collide.Filter{Layers: 1})
	put[rock](s, "off", unit, 9, 0).SetFilter(collide.Filter{Disabled: true})
	notPlain := collide.Where(func(r *rock) bool { return r.name != "plain" })

	assert.Equal(t, []string{"me", "plain", "red"}, foundBy(s, collide.QueryOption{}, collide.Skip(nil)))
	assert.Equal(t, []string{"plain", "red"}, foundBy(s, collide.Skip(&me.thing)))
	assert.Equal(t, []string{"red"}, foundBy(s, collide.OnlyLayers(3)))
	assert.Equal(t, []string{"plain"}, foundBy(s, collide.ExcludeLayers(1), collide.Skip(me)))
	assert.Equal(t, []string{"me", "red"}, foundBy(s, notPlain), "a ship is no rock, so it is kept")
	assert.Equal(t, []string{"red"}, foundBy(s, notPlain, collide.Where(func(o named) bool { return o != me })))
	assert.Empty(t, foundBy(s, collide.Where(func(collide.Object) bool { return false })))
	assert.Equal(t, []string{"plain", "red"}, foundBy(s, collide.OnlyType(meta.For[rock]())))
	assert.Equal(t, []string{"red"}, foundBy(s, collide.OnlyType(meta.For[rock]()), collide.OnlyType(meta.For[ice]())))
	assert.Contains(t, panicText(func() { collide.Where(func(int) bool { return true }) }), "use the pointer")
	s.step("")

	assert.Empty(t, foundBy(s, collide.Where[*rock](nil)))
	assert.ErrorContains(t, s.Step(), "the function given to Where is nil")
}

func TestOnlyTypeTellsDefinedTypesApart(t *testing.T) {
	type critter struct {
		thing
		meta.Tag
	}
	pest := must(meta.Define[critter]("query pest"))
	rat := must(meta.Define[critter]("query rat", pest))
	s := newScene(t)
	put[critter](s, "plain", unit, 0, 0)
	assert.Empty(t, foundBy(s, collide.OnlyType(pest)))
	for i, kind := range []*meta.Type{pest, rat} {
		c := kind.New().(*critter)
		c.name = kind.Name()
		require.NoError(t, s.Add(c, unit, vec{3 + 3*float64(i), 0}))
	}
	assert.Equal(t, []string{"query pest", "query rat"}, foundBy(s, collide.OnlyType(pest)))
	assert.Equal(t, []string{"query rat"}, foundBy(s, collide.OnlyType(rat)))
	s.step("")

	assert.Empty(t, foundBy(s, collide.OnlyType(nil)))
	assert.ErrorContains(t, s.Step(), "Ray found nothing: OnlyType was given a nil type")
}

func TestSlideWithABadQueryOptionStaysWhereItIs(t *testing.T) {
	s := newScene(t)
	me := put[ship](s, "me", unit, 0, 0)
	put[wall](s, "wall", unit, 3, 0)
	collide.Slide[*wall](s.World, me, vec{9, 0}, collide.Solid(collide.OnlyType(nil)))
	assert.Equal(t, vec{}, me.Pos())
	assert.ErrorContains(t, s.Step(), "OnlyType was given a nil type")
}

func TestSkipLeavesOutThoseBelow(t *testing.T) {
	s := newScene(t)
	root, arm, hand := put[ship](s, "root", unit, 0, 0), put[rock](s, "arm", unit, 0, 0), put[ice](s, "hand", unit, 0, 0)
	require.NoError(t, s.Attach(arm, root, shapes.Pose{Pos: vec{3, 0}}))
	require.NoError(t, s.Attach(hand, arm, shapes.Pose{Pos: vec{3, 0}}))
	assert.Empty(t, foundBy(s, collide.Skip(root)))
	assert.Equal(t, []string{"root"}, foundBy(s, collide.Skip(arm)))
	assert.Equal(t, []string{"root", "arm"}, foundBy(s, collide.Skip(hand)))
}

func TestQueryOptionsCompare(t *testing.T) {
	where := collide.Where(func(*rock) bool { return true })
	set := map[collide.QueryOption]bool{where: true, collide.SkipTouching(): true, collide.OnlyType(meta.For[rock]()): true}
	assert.True(t, set[where] && set[collide.SkipTouching()] && set[collide.OnlyType(meta.For[rock]())])
	assert.False(t, set[collide.QueryOption{}] || set[collide.Where(func(*rock) bool { return false })])
}

// recurse makes the stack grow, and so move.
func recurse(depth int) int {
	var padding [1024]int
	if depth > 0 {
		padding[depth] = recurse(depth - 1)
	}
	return padding[depth] + 1
}

func TestWhereMayQueryAndGrowTheStack(t *testing.T) {
	s := newScene(t)
	put[rock](s, "hidden", unit, 4, 0)
	put[rock](s, "in sight", unit, 0, 9)
	put[wall](s, "wall", shapes.Box{W: 1, H: 4}, 2, 0)
	asked := 0
	r, _, _ := collide.Nearest[*rock](s.World, vec{}, 20, collide.Where(func(r *rock) bool {
		asked += recurse(200) / 201
		_, _, blocked := collide.Ray[*wall](s.World, vec{}, r.Pos())
		return !blocked
	}))
	assert.Equal(t, "in sight", r.name)
	assert.Equal(t, 2, asked)
}

func TestWhereThatChangesTheWorldIsReported(t *testing.T) {
	for _, opts := range [][]collide.Option{nil, {collide.Wrap(1000, 1000)}} {
		s := newScene(t, opts...)
		for i := range 300 {
			put[rock](s, fmt.Sprint(i), unit, 3*float64(i), 0)
		}
		assert.Empty(t, foundBy(s, collide.Where(func(r *rock) bool {
			for other := range collide.All[*rock](s.World) {
				other.Move(vec{0, 0.001})
			}
			return collide.Any[*rock](s.World, unit, r.Pose())
		})))
		assert.ErrorContains(t, s.Step(), "the function given to Where changed the world")
		assert.Empty(t, foundBy(s, collide.Where(func(r *rock) bool { return s.Remove(r) })), "what is removed is not found")
		_ = s.Step()
		collide.Ray[*rock](s.World, vec{}, vec{900, 0}, collide.Where(func(r *rock) bool { r.Move(vec{0, 9}); return false }))
		assert.ErrorContains(t, s.Step(), "the function given to Where changed the world")
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	for _, opts := range [][]collide.Option{nil, {collide.Wrap(64, 64)}} {
		s := newScene(t, opts...)
		w, me := s.World, put[ship](s, "me", unit, 4, 4)
		for i := range 32 {
			put[wall](s, "tile", shapes.Box{W: 2, H: 2}, 2*float64(i), 1)
			put[rock](s, "rock", unit, 2*float64(i), 8)
		}
		var point shapes.Shape = shapes.Circle{}
		var probe shapes.Shape = unit
		solid, found := meta.For[wall](), 0
		run := func() {
			where := collide.Where(func(t *wall) bool { return t.Pos().Y() < me.Pos().Y() })
			for _, x := range []float64{4.5, 5} { // on a tile, and down a seam
				from, down := shapes.Pose{Pos: vec{x, 4}}, vec{0, -8}
				collide.Ray[named](w, from.Pos, down, where, collide.Skip(me))
				collide.Ray[*wall](w, vec{x, 2}, down, collide.SkipTouching())
				collide.Cast[named](w, point, from, down, collide.OnlyType(solid), where)
				collide.Cast[*wall](w, probe, shapes.Pose{Pos: vec{x, 1.5}}, down)
				collide.Nearest[named](w, from.Pos, 9, where, collide.ExcludeLayers(1))
				collide.Any[*wall](w, point, shapes.Pose{Pos: vec{x, 1}}, where, collide.SkipTouching())
				for range collide.RayAll[named](w, from.Pos, down, where) {
					found++
				}
				for range collide.Overlap[named](w, probe, from, where) {
					found++
				}
				for range collide.At[*wall](w, vec{x, 1}, where) {
					found++
				}
				for range collide.NearestAll[named](w, from.Pos, 20, where) {
					found++
				}
			}
		}
		assert.Zero(t, testing.AllocsPerRun(100, run))
		assert.Positive(t, found)
	}
}
