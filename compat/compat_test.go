// Package compat_test guards against four changes that look harmless, and yet
// break programs that were written against the first release. The apidiff check
// in .ci/api accepts the first two.
package compat_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// methods returns the names of a type's exported methods, in order.
func methods(t reflect.Type) string {
	var names []string
	for method := range t.Methods() {
		if method.IsExported() {
			names = append(names, method.Name)
		}
	}
	return strings.Join(names, " ")
}

// fields returns the names of a struct's fields, private ones too, in order.
func fields(t reflect.Type) string {
	var names []string
	for field := range t.Fields() {
		names = append(names, field.Name)
	}
	return strings.Join(names, " ")
}

// A new method joins the method set of each struct that embeds the type. There it
// can hide the game's own field or method, or make a selector ambiguous.
func TestEmbeddedTypesGainNoMethod(t *testing.T) {
	for embedded, want := range map[reflect.Type]string{
		reflect.TypeFor[*collide.Body]():    "Angle Filter Move Object Pos Pose SetAngle SetFilter SetPos SetShape SetSwept Shape",
		reflect.TypeFor[*shapes.Box]():      "Bounds Support",
		reflect.TypeFor[*shapes.Capsule]():  "Bounds Support",
		reflect.TypeFor[*shapes.Chain]():    "Bounds Points",
		reflect.TypeFor[*shapes.Circle]():   "Bounds Support",
		reflect.TypeFor[*shapes.Compound](): "Bounds Parts",
		reflect.TypeFor[*shapes.Hull]():     "Bounds Points Radius Support",
		reflect.TypeFor[*shapes.Polygon]():  "Bounds Points",
		reflect.TypeFor[*shapes.Segment]():  "Bounds Support",
	} {
		assert.Equal(t, want, methods(embedded), "%v", embedded)
	}
}

// An exported or embedded field of Body would reach every object in the same way.
func TestBodyHasOnlyPrivateNamedFields(t *testing.T) {
	for field := range reflect.TypeFor[collide.Body]().Fields() {
		assert.False(t, field.IsExported() || field.Anonymous, "the field %s", field.Name)
	}
	assert.Empty(t, meta.For[collide.Body]().Parents())
}

// A game may write these without keys, as in Box{2, 1}, or convert them to a struct of its own.
func TestOpenStructsGainNoField(t *testing.T) {
	for open, want := range map[reflect.Type]string{
		reflect.TypeFor[collide.Filter]():    "Layers Excludes Disabled",
		reflect.TypeFor[collide.PairCalls](): "A B Count",
		reflect.TypeFor[collide.Stats]():     "Bodies Moved Candidates Contacts Calls",
		reflect.TypeFor[pool.Site]():         "File Line Hits Misses Repeats",
		reflect.TypeFor[pool.Usage]():        "Type Objects Bytes",
		reflect.TypeFor[shapes.AABB]():       "Min Max",
		reflect.TypeFor[shapes.Box]():        "W H",
		reflect.TypeFor[shapes.Capsule]():    "A B Radius",
		reflect.TypeFor[shapes.Circle]():     "Radius",
		reflect.TypeFor[shapes.Hit]():        "Fraction Point Normal Part",
		reflect.TypeFor[shapes.Manifold]():   "Normal Depth Points Count PartA PartB",
		reflect.TypeFor[shapes.Part]():       "Shape Pose",
		reflect.TypeFor[shapes.Pose]():       "Pos Angle",
		reflect.TypeFor[shapes.Segment]():    "A B",
	} {
		assert.Equal(t, want, fields(open), "%v", open)
	}
}

// A game's type that implements one of these today would no longer do so.
func TestInterfacesGainNoMethod(t *testing.T) {
	for _, want := range []struct {
		of       reflect.Type
		exported string
		sealed   bool // it has a private method, so a game implements it only by embedding
	}{
		{reflect.TypeFor[collide.Object](), "", true},
		{reflect.TypeFor[collide.Scope](), "", true},
		{reflect.TypeFor[debugdraw.Canvas](), "Line", false},
		{reflect.TypeFor[pool.Allocator](), "Alloc Free Usage", true},
		{reflect.TypeFor[shapes.Convex](), "Bounds Support", false},
		{reflect.TypeFor[shapes.Shape](), "Bounds", false},
	} {
		assert.Equal(t, want.exported, methods(want.of), "%v", want.of)
		if !want.sealed {
			assert.Len(t, strings.Fields(want.exported), want.of.NumMethod(), "%v has a private method", want.of)
		}
	}
}

// A func, slice or map field would stop a game from using == on one of these, or on a
// struct that holds one, and from using it as the key of a map.
func TestComparableStructsStayComparable(t *testing.T) {
	for _, value := range []any{
		collide.Body{}, collide.Contact{}, collide.Filter{}, collide.Handle[collide.Object]{}, collide.PairCalls{},
		collide.QueryOption{}, collide.SlideOption{}, collide.SlideResult{},
		pool.Block{}, pool.Handle[int]{}, pool.Site{}, pool.Usage{},
		shapes.AABB{}, shapes.Box{}, shapes.Capsule{}, shapes.Circle{}, shapes.Hit{}, shapes.Manifold{},
		shapes.Part{}, shapes.Pose{}, shapes.Segment{},
		// An interface field keeps the type comparable, and yet panics if it holds a func or a slice.
		collide.Skip(&collide.Body{}), collide.OnlyLayers(1), collide.OneWay[*collide.Body](), collide.StepUp(1),
	} {
		assert.True(t, reflect.ValueOf(value).Comparable(), "%T", value)
	}
	assert.True(t, reflect.TypeFor[meta.Type]().Comparable())
}
