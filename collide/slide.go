package collide

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/crowd"
	"github.com/carom/carom/internal/world/mover"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// A SlideResult says how a [Slide] went.
type SlideResult struct {
	// Moved is how far the body went, recovery and snapping included.
	Moved mgl64.Vec2
	// Floor says that it ended on a floor. Wall and Ceiling say that it ran into one.
	Floor, Wall, Ceiling bool
	// Ground is the solid under most of its foot, and GroundNormal the normal there, if Floor is set.
	// Where a crease or the edge of a step holds the body up, GroundNormal is Up.
	Ground       Object
	GroundNormal mgl64.Vec2
	// Stuck says that it could not get out of an overlap, or give way to a swept
	// solid, as when it is crushed between two solids.
	Stuck bool

	count   int
	objects [mover.MaxHits]Object
	hits    [mover.MaxHits]shapes.Hit
}

// Hits yields the first eight surfaces that the body ran into, in order. A
// hit's Fraction is the part of the whole move that was spent by then.
func (r SlideResult) Hits() iter.Seq2[Object, shapes.Hit] {
	return func(yield func(Object, shapes.Hit) bool) {
		for i := range r.count {
			if !yield(r.objects[i], r.hits[i]) {
				return
			}
		}
	}
}

// Slide moves o by delta as a character moves: it stops at every T that its
// [Filter] lets it touch, and slides along it. Its own family never blocks it.
// Before that, its ground carries it, swept solids that have moved in this frame
// push it, and it gets out of any overlap. Slide runs no handler. It leaves o in
// touch with its floor and with what stopped it, for the next Step.
//
// With [Up], o keeps its sideways speed on floors, does not creep down them,
// and stays on them downhill. Bad input counts as a bad value given to a setter.
func Slide[T any](w *World, o Object, delta mgl64.Vec2, opts ...SlideOption) (result SlideResult) {
	q := openQuery[T](w, "Slide")
	defer q.Close()
	b := stateOf(o)
	if b == nil {
		w.faults.Add(fmt.Errorf("collide: cannot slide %T: %w", o, errNilObject))
		return result
	}
	b.CheckOriginal()
	if err := slide(q, b, geom.From(delta), opts, &result); err != nil {
		b.Fail("Slide", err)
	}
	return result
}

// slide moves a body through what a query finds. An error leaves everything as it was.
func slide(q *query.Query, b *store.Body, delta geom.Vec, opts []SlideOption, out *SlideResult) error {
	s := mover.Open(q, b, delta)
	defer s.Close()
	for i := range opts {
		if err := opts[i].apply(s, q); err != nil {
			return err
		}
		if opts[i].which == setRide {
			s.Ground = opts[i].ground
		}
	}
	if err := checkSlide(q, b, &s.Request); err != nil {
		return err
	}
	result := runSlide(q, s, opts)
	if q.Abandoned() { // it has found no solids, and reported why
		return nil
	}
	if !s.Intact(result) {
		return errors.New("the function given to Where changed the world")
	}
	if err := space.CheckPosition(result.Pos); err != nil {
		return err
	}
	out.publish(result, q, s.Body.Pos)
	b.GoTo(result.Pos, store.Travel)
	var ground *store.Body
	if result.Floor {
		ground = q.Store.Intact(result.Ground.Solid.Slot)
	}
	q.Store.NoteSlid(b, ground)
	return nil
}

// runSlide works out a slide, and moves nothing but what that pushes.
func runSlide(q *query.Query, s *mover.Slide, opts []SlideOption) *mover.Result {
	if len(q.Pushed) == 0 {
		return s.Run()
	}
	p := crowd.OpenPusher(q, s)
	defer p.Close()
	for i := range opts {
		p.Options = opts[i].solid.appendTo(p.Options)
	}
	return p.Run()
}

func checkSlide(q *query.Query, b *store.Body, req *mover.Request) error {
	if len(q.Also) > 0 && req.Up == (geom.Vec{}) {
		return errors.New("OneWay needs Up, to know which side is solid")
	}
	err := cmp.Or(req.Torus.CheckDelta(req.Delta), req.Torus.CheckDelta(req.Carry), req.Torus.CheckDelta(req.Up.Scale(req.StepUp)))
	if err == nil && b.Store() != q.Store {
		return q.Store.CheckFit(b)
	}
	return err
}

// publish fills r from the result of a slide that began at a position.
func (r *SlideResult) publish(result *mover.Result, q *query.Query, from geom.Vec) {
	object := func(hit *mover.Hit) Object { return q.Store.Entry(hit.Solid.Slot).Body().Object().(Object) }
	r.Moved = result.Pos.Sub(from).Array()
	r.Floor, r.Wall, r.Ceiling, r.Stuck = result.Floor, result.Wall, result.Ceiling, result.Stuck
	if r.Floor {
		r.Ground, r.GroundNormal = object(&result.Ground), result.Ground.Normal.Array()
	}
	r.count = len(result.Hits)
	for i := range result.Hits {
		hit := &result.Hits[i]
		r.objects[i] = object(hit)
		publishHit(&geom.Hit{Fraction: hit.Fraction, Point: hit.Point, Normal: hit.Normal, Part: hit.Part}, &r.hits[i], q.Tester.Torus)
	}
}
