package collide

import (
	"fmt"
	"iter"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// A QueryOption narrows a query.
//
// Queries see the current poses, leave out disabled bodies, and may be nested
// in handlers and in each other. Between equals they choose the older object.
// One that is given NaN or a bad shape finds nothing, and the next
// [World.Step] returns the error.
type QueryOption struct {
	skip    *Body
	only    uint32
	hasOnly bool
	exclude uint32
}

// Skip leaves out one object, such as the ship that a ray starts in.
func Skip(o Object) QueryOption { return QueryOption{skip: BodyOf(o)} }

// OnlyLayers keeps only the bodies that are on one of the given layers.
func OnlyLayers(layers uint32) QueryOption { return QueryOption{only: layers, hasOnly: true} }

// ExcludeLayers leaves out the bodies that are on any of the given layers.
func ExcludeLayers(layers uint32) QueryOption { return QueryOption{exclude: layers} }

func (o QueryOption) rejects(b *Body) bool {
	return b == o.skip || b.filter.layers&o.exclude != 0 || o.hasOnly && b.filter.layers&o.only == 0
}

func newSearch[T any](w *World, name string, opts []QueryOption) search {
	w.queries.opts = append(w.queries.opts[:0], opts...) // a copy, so that the caller's stay on its stack
	return search{world: w, name: name, selected: w.selection(reflect.TypeFor[T]())}
}

// Ray returns the nearest T on the line from origin to origin+delta. A ray
// that starts inside a shape hits it at fraction 0.
func Ray[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) (T, shapes.Hit, bool) {
	s := newSearch[T](w, "Ray", opts)
	return first[T](&s, s.ray(geom.From(origin), geom.From(delta)))
}

// Cast returns the first T that a shape runs into as it moves by delta. As in
// [shapes.Cast], sliding along a surface is no hit.
func Cast[T any](w *World, shape shapes.Shape, from shapes.Pose, delta mgl64.Vec2, opts ...QueryOption) (T, shapes.Hit, bool) {
	s := newSearch[T](w, "Cast", opts)
	return first[T](&s, s.shape(shape, from, geom.From(delta)))
}

func first[T any](s *search, valid bool) (object T, hit shapes.Hit, ok bool) {
	if !valid {
		return object, hit, false
	}
	slot, ok := s.firstHit(&hit)
	if !ok {
		return object, hit, false
	}
	object, ok = as[T](s.world, s.selected, slot)
	return object, hit, ok
}

// RayAll yields every T on the line from origin to origin+delta, nearest first.
// Like the other loops, it finds its objects as it starts, and skips those
// that are removed before their turn.
func RayAll[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) iter.Seq2[T, shapes.Hit] {
	return func(yield func(T, shapes.Hit) bool) {
		if s := newSearch[T](w, "RayAll", opts); s.ray(geom.From(origin), geom.From(delta)) {
			each(&s, s.allHits(), func(object T, f *finding) bool {
				var hit shapes.Hit
				w.publishHit(&f.hit, &hit)
				return yield(object, hit)
			})
		}
	}
}

// Overlap yields every T that a shape touches, oldest first. Each normal
// points from the shape to the object.
func Overlap[T any](w *World, shape shapes.Shape, at shapes.Pose, opts ...QueryOption) iter.Seq2[T, shapes.Manifold] {
	return func(yield func(T, shapes.Manifold) bool) {
		if s := newSearch[T](w, "Overlap", opts); s.shape(shape, at, geom.Vec{}) {
			each(&s, s.allContacts(), func(object T, f *finding) bool { return yield(object, w.publish(&f.manifold)) })
		}
	}
}

// At yields every T that contains a point, oldest first.
func At[T any](w *World, point mgl64.Vec2, opts ...QueryOption) iter.Seq[T] {
	return func(yield func(T) bool) {
		if s := newSearch[T](w, "At", opts); s.shape(shapes.Circle{}, shapes.Pose{Pos: point}, geom.Vec{}) {
			each(&s, s.allContacts(), func(object T, _ *finding) bool { return yield(object) })
		}
	}
}

// Nearest returns the T whose shape is nearest to a point, and its distance.
// It looks no farther than within, which may be infinite.
func Nearest[T any](w *World, point mgl64.Vec2, within float64, opts ...QueryOption) (object T, distance float64, ok bool) {
	s := newSearch[T](w, "Nearest", opts)
	if math.IsNaN(within) || within < 0 {
		s.refuse(fmt.Errorf("the distance to look within is %v", within))
		return object, 0, false
	}
	if !s.shape(shapes.Circle{}, shapes.Pose{Pos: point}, geom.Vec{}) {
		return object, 0, false
	}
	slot, distance, ok := s.nearest(within)
	if !ok {
		return object, 0, false
	}
	object, ok = as[T](w, s.selected, slot)
	return object, distance, ok
}

// each yields what a search found, and then hands the list back.
func each[T any](s *search, list []finding, yield func(T, *finding) bool) {
	w := s.world
	for i := range list {
		if f := &list[i]; w.slots.Live(f.ref) {
			if object, ok := as[T](w, s.selected, f.ref.Index); ok && !yield(object, f) {
				break
			}
		}
	}
	w.queries.release(list)
}

func (w *World) publishHit(from *geom.Hit, to *shapes.Hit) {
	if (*narrow.Hit)(to).Set(from); w.torus.Wraps() {
		to.Point = w.torus.Fold(from.Point).Array()
	}
}
