package collide

import (
	"fmt"
	"iter"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A QueryOption narrows a query.
//
// Queries see the current poses, leave out disabled bodies, and may be nested
// in handlers and in each other. Between equals they choose the older object.
// One that is given NaN or a bad shape finds nothing, and the next
// [World.Step] returns the error.
type QueryOption struct{ option query.Option }

// Skip leaves out one object, such as the ship that a ray starts in, and all that are attached below it.
func Skip(o Object) QueryOption { return QueryOption{query.Option{Skip: stateOf(o)}} }

// OnlyLayers keeps only the bodies that are on one of the given layers.
func OnlyLayers(layers uint32) QueryOption {
	return QueryOption{query.Option{Only: layers, HasOnly: true}}
}

// ExcludeLayers leaves out the bodies that are on any of the given layers.
func ExcludeLayers(layers uint32) QueryOption { return QueryOption{query.Option{Exclude: layers}} }

// openQuery returns a query for every T, which the caller must close.
func openQuery[T any](w *World, name string, opts []QueryOption) *query.Query {
	w.checkMade()
	checkSelectable[T]()
	q := w.view.Open(name, reflect.TypeFor[T]())
	for _, opt := range opts {
		q.Options = append(q.Options, opt.option)
	}
	return q
}

func poseOf(p shapes.Pose) space.Pose { return space.Pose{Pos: geom.From(p.Pos), Angle: p.Angle} }

// Ray returns the nearest T on the line from origin to origin+delta. A ray
// that starts inside a shape hits it at fraction 0.
func Ray[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) (T, shapes.Hit, bool) {
	q := openQuery[T](w, "Ray", opts)
	defer q.Close()
	return first[T](w, q, q.AimRay(geom.From(origin), geom.From(delta)))
}

// Cast returns the first T that a shape runs into as it moves by delta. As in
// [shapes.Cast], sliding along a surface is no hit.
func Cast[T any](w *World, shape shapes.Shape, from shapes.Pose, delta mgl64.Vec2, opts ...QueryOption) (T, shapes.Hit, bool) {
	q := openQuery[T](w, "Cast", opts)
	defer q.Close()
	return first[T](w, q, q.AimShape(shape, poseOf(from), geom.From(delta)))
}

func first[T any](w *World, q *query.Query, valid bool) (object T, hit shapes.Hit, ok bool) {
	if !valid {
		return object, hit, false
	}
	var found geom.Hit
	slot, ok := q.FirstHit(&found)
	if !ok {
		return object, hit, false
	}
	publishHit(&found, &hit, q.Tester.Torus)
	object, ok = as[T](w, q.Selected, slot)
	return object, hit, ok
}

// RayAll yields every T on the line from origin to origin+delta, nearest first.
// Like the other loops, it finds its objects as it starts, and skips those
// that are removed before their turn.
func RayAll[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) iter.Seq2[T, shapes.Hit] {
	return func(yield func(T, shapes.Hit) bool) {
		q := openQuery[T](w, "RayAll", opts)
		defer q.Close()
		if q.AimRay(geom.From(origin), geom.From(delta)) {
			each(w, q, q.AllHits(), func(object T, f *query.Finding) bool {
				var hit shapes.Hit
				publishHit(&f.Hit, &hit, q.Tester.Torus)
				return yield(object, hit)
			})
		}
	}
}

// Overlap yields every T that a shape touches, oldest first. Each normal
// points from the shape to the object.
func Overlap[T any](w *World, shape shapes.Shape, at shapes.Pose, opts ...QueryOption) iter.Seq2[T, shapes.Manifold] {
	return func(yield func(T, shapes.Manifold) bool) {
		q := openQuery[T](w, "Overlap", opts)
		defer q.Close()
		if q.AimShape(shape, poseOf(at), geom.Vec{}) {
			each(w, q, q.AllContacts(), func(object T, f *query.Finding) bool {
				return yield(object, publishManifold(&f.Manifold, q.Tester.Torus))
			})
		}
	}
}

// At yields every T that contains a point, oldest first.
func At[T any](w *World, point mgl64.Vec2, opts ...QueryOption) iter.Seq[T] {
	return func(yield func(T) bool) {
		q := openQuery[T](w, "At", opts)
		defer q.Close()
		if q.AimShape(narrow.Point, space.Pose{Pos: geom.From(point)}, geom.Vec{}) {
			each(w, q, q.AllContacts(), func(object T, _ *query.Finding) bool { return yield(object) })
		}
	}
}

// Nearest returns the T whose shape is nearest to a point, and its distance.
// It looks no farther than within, which may be infinite.
func Nearest[T any](w *World, point mgl64.Vec2, within float64, opts ...QueryOption) (object T, distance float64, ok bool) {
	q := openQuery[T](w, "Nearest", opts)
	defer q.Close()
	if math.IsNaN(within) || within < 0 {
		q.Accept(fmt.Errorf("the distance to look within is %v", within))
		return object, 0, false
	}
	if !q.AimShape(narrow.Point, space.Pose{Pos: geom.From(point)}, geom.Vec{}) {
		return object, 0, false
	}
	slot, distance, ok := q.Nearest(within)
	if !ok {
		return object, 0, false
	}
	object, ok = as[T](w, q.Selected, slot)
	return object, distance, ok
}

// each yields what a query found, less what the loop has removed by then.
func each[T any](w *World, q *query.Query, list []query.Finding, yield func(T, *query.Finding) bool) {
	for i := range list {
		if f := &list[i]; w.store.Live(f.Ref) {
			if object, ok := as[T](w, q.Selected, f.Ref.Index); ok && !yield(object, f) {
				return
			}
		}
	}
}
