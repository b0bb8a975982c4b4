package collide

import (
	"iter"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// Each query that is a loop returns a closure small enough to inline, so that
// ranging over it allocates nothing.

// openQuery returns a query for every T, which the caller must close.
func openQuery[T any](w *World, name string) *query.Query {
	w.checkMade()
	w.store.PlaceAll()
	return w.view.Open(name, reflect.TypeFor[T]())
}

func poseOf(p shapes.Pose) space.Pose { return space.Pose{Pos: geom.From(p.Pos), Angle: p.Angle} }

// Ray returns the nearest T on the line from origin to origin+delta. A ray
// that starts inside a shape hits it at fraction 0. Bodies that abut are one
// surface: the ray neither slips between them nor hits a face that one covers.
func Ray[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) (object T, hit shapes.Hit, ok bool) {
	q := openQuery[T](w, "Ray")
	defer q.Close()
	if q.AimRay(geom.From(origin), geom.From(delta)) {
		object, ok = firstHit[T](w, q, opts, &hit)
	}
	return object, hit, ok
}

// Cast returns the first T that a shape runs into as it moves by delta. As in
// [shapes.Cast], sliding along a surface is no hit, and a shape that starts in an
// overlap hits at fraction 0. Bodies that abut are one surface, as for [Ray].
func Cast[T any](w *World, shape shapes.Shape, from shapes.Pose, delta mgl64.Vec2, opts ...QueryOption) (object T, hit shapes.Hit, ok bool) {
	q := openQuery[T](w, "Cast")
	defer q.Close()
	if q.AimShape(shape, poseOf(from), geom.From(delta)) {
		object, ok = firstHit[T](w, q, opts, &hit)
	}
	return object, hit, ok
}

func firstHit[T any](w *World, q *query.Query, opts []QueryOption, out *shapes.Hit) (object T, ok bool) {
	slot, hit, ok := q.FirstHit(unwrap(opts))
	if !ok {
		return object, false
	}
	publishHit(hit, out, q.Tester.Torus)
	return as[T](w, q.Selected, slot)
}

// RayAll yields every T on the line from origin to origin+delta, nearest first.
// The first is what [Ray] returns, and each of the others has its own normal.
// It finds its objects as it starts, and skips those that are removed before their turn.
func RayAll[T any](w *World, origin, delta mgl64.Vec2, opts ...QueryOption) iter.Seq2[T, shapes.Hit] {
	return func(yield func(T, shapes.Hit) bool) { rayAll(w, origin, delta, opts, yield) }
}

func rayAll[T any](w *World, origin, delta mgl64.Vec2, opts []QueryOption, yield func(T, shapes.Hit) bool) {
	q := openQuery[T](w, "RayAll")
	defer q.Close()
	if !q.AimRay(geom.From(origin), geom.From(delta)) {
		return
	}
	list := q.AllHits(unwrap(opts))
	for i := range list {
		var hit shapes.Hit
		publishHit(list[i].Hit, &hit, q.Tester.Torus)
		if object, ok := stillThere[T](w, q, list[i].Ref); ok && !yield(object, hit) {
			return
		}
	}
}

// Overlap yields every T that a shape touches, oldest first. Each normal points
// from the shape to the object. It finds its objects as it starts, and skips
// those that are removed before their turn.
func Overlap[T any](w *World, shape shapes.Shape, at shapes.Pose, opts ...QueryOption) iter.Seq2[T, shapes.Manifold] {
	return func(yield func(T, shapes.Manifold) bool) { overlap(w, shape, at, opts, yield) }
}

func overlap[T any](w *World, shape shapes.Shape, at shapes.Pose, opts []QueryOption, yield func(T, shapes.Manifold) bool) {
	q := openQuery[T](w, "Overlap")
	defer q.Close()
	if !q.AimShape(shape, poseOf(at), geom.Vec{}) {
		return
	}
	list := q.AllContacts(unwrap(opts))
	for i := range list {
		if object, ok := stillThere[T](w, q, list[i].Ref); ok && !yield(object, publishManifold(q.Manifold(&list[i]), q.Tester.Torus)) {
			return
		}
	}
}

// Any reports whether a shape touches some T. It is cheaper than [Overlap], as it
// stops at the first, and does not work out how they touch.
func Any[T any](w *World, s shapes.Shape, at shapes.Pose, opts ...QueryOption) bool {
	q := openQuery[T](w, "Any")
	defer q.Close()
	return q.AimShape(s, poseOf(at), geom.Vec{}) && q.Any(unwrap(opts))
}

// At yields every T that contains a point, oldest first. It finds its objects as
// it starts, and skips those that are removed before their turn.
func At[T any](w *World, point mgl64.Vec2, opts ...QueryOption) iter.Seq[T] {
	return func(yield func(T) bool) { allAt(w, point, opts, yield) }
}

func allAt[T any](w *World, point mgl64.Vec2, opts []QueryOption, yield func(T) bool) {
	q := openQuery[T](w, "At")
	defer q.Close()
	if !q.AimPoint(geom.From(point)) {
		return
	}
	for _, touch := range q.AllTouched(unwrap(opts)) {
		if object, ok := stillThere[T](w, q, touch.Ref); ok && !yield(object) {
			return
		}
	}
}

// Nearest returns the T whose shape is nearest to a point, and its distance.
// It looks no farther than within, which may be infinite.
func Nearest[T any](w *World, point mgl64.Vec2, within float64, opts ...QueryOption) (object T, distance float64, ok bool) {
	q := openQuery[T](w, "Nearest")
	defer q.Close()
	if !q.AimNear(geom.From(point), within) {
		return object, 0, false
	}
	slot, distance, ok := q.Nearest(unwrap(opts))
	if ok {
		object, ok = as[T](w, q.Selected, slot)
	}
	return object, distance, ok
}

// NearestAll yields every T within a distance of a point, which may be infinite,
// and how far its shape is, nearest first. It searches as the loop goes, so
// breaking early saves the rest of the work.
//
// The loop may change the world. No object is yielded twice, nor one that the loop
// has added or removed. One that it moves before its turn may count at either place.
func NearestAll[T any](w *World, point mgl64.Vec2, within float64, opts ...QueryOption) iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) { nearestAll(w, point, within, opts, yield) }
}

func nearestAll[T any](w *World, point mgl64.Vec2, within float64, opts []QueryOption, yield func(T, float64) bool) {
	q := openQuery[T](w, "NearestAll")
	defer q.Close()
	if !q.AimNear(geom.From(point), within) {
		return
	}
	q.NearestAll(unwrap(opts), func(slot uint32, distance float64) bool {
		object, ok := as[T](w, q.Selected, slot)
		more := !ok || yield(object, distance)
		w.store.PlaceAll()
		return more
	})
}

// stillThere returns an object that a query found, unless its loop has removed it since.
func stillThere[T any](w *World, q *query.Query, ref slots.Ref) (object T, ok bool) {
	if !w.store.Live(ref) {
		return object, false
	}
	return as[T](w, q.Selected, ref.Index)
}
