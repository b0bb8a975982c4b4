package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/store"
)

// A Slide is one slide of a body through what a query finds. The caller sets
// its options between [Open] and Run.
type Slide struct {
	Request
	Ground *store.Body // to ride, or nil

	source querySource
	mover  Mover
	loan   *scratch.Loan[Slide]
}

var pool scratch.Pool[Slide]

var defaultSteepest = SlopeLimit(math.Pi / 4)

// Open returns a slide with the default options, which the caller must Close.
func Open(q *query.Query, b *store.Body, delta vec) *Slide {
	loan := pool.BorrowFor(uint32(q.Store.ID()))
	s := &loan.Value
	s.loan, s.source.Query, q.Mover = loan, q, b
	s.Request = Request{Body: b.Placed(), Delta: delta, Torus: q.Tester.Torus, Steepest: defaultSteepest, Snap: -1}
	s.Body.Pos = s.Torus.Fold(s.Body.Pos)
	return s
}

// Narrow applies an option to the query for solids.
func (s *Slide) Narrow(opts []query.Option) { s.source.options = append(s.source.options, opts...) }

// Run works out the slide, and moves nothing. The result is good until Close.
func (s *Slide) Run() *Result {
	if q, ground, ridden := s.source.Query, s.Ground, &s.source.ridden; s.mayRide() {
		if q.Store.RidePath(ground, q.Mover, &ridden.Path); ridden.Path.Moves() {
			ridden.Solid, s.Ride = s.source.solid(ground.Slot(), ground), ridden
		}
	}
	return s.mover.Slide(&s.source, &s.Request)
}

// mayRide reports whether the body is to follow Ground. A Carry on a ground that is
// not swept already says how that has moved, and the body must not be carried twice.
func (s *Slide) mayRide() bool {
	q, ground := s.source.Query, s.Ground
	return ground != nil && ground.Store() == q.Store && ground != q.Mover && !store.Related(ground, q.Mover) &&
		(ground.Swept() || s.Carry == (vec{}))
}

// Intact reports whether the solids that a result names are still in the world.
func (s *Slide) Intact(r *Result) bool {
	if len(s.source.options) == 0 {
		return true // no function of the game has run
	}
	gone := func(hit Hit) bool { return s.source.Store.Intact(hit.Solid.Slot) == nil }
	lost := r.Floor && gone(r.Ground) || slices.ContainsFunc(r.Hits, gone)
	return !lost
}

// Close hands the slide's memory back, holding on to no world.
func (s *Slide) Close() {
	s.mover.forget()
	clear(s.source.options)
	s.source.options = s.source.options[:0]
	s.Body.Shape, s.Ground, s.source.Query, s.source.ridden.At = nil, nil, nil, nil
	s.loan.Release()
}

// A querySource is the [Source] of a world. The query's Also selects the one-way platforms.
type querySource struct {
	*query.Query
	options []query.Option
	ridden  Motion
}

func (q *querySource) solid(slot uint32, b *store.Body) Solid {
	e := q.Store.Entry(slot)
	return Solid{At: b.At(), Age: e.Added(), Slot: slot, OneWay: q.AlsoSelects(e)}
}

// Near implements [Source].
func (q *querySource) Near(list []Solid, box geom.Rect, delta vec) []Solid {
	add := func(slot uint32, b *store.Body) { list = append(list, q.solid(slot, b)) }
	switch limit := 1.0; {
	case q.Mover.Disabled():
	case delta == (vec{}):
		q.Within(box, q.options, add)
	default:
		q.Along(box, delta, &limit, q.options, add)
	}
	return list
}

// Moving implements [Source].
func (q *querySource) Moving(list []Motion, box geom.Rect) []Motion {
	if !q.Store.HasPaths() || q.Mover.Disabled() {
		return list
	}
	q.Within(box, q.options, func(slot uint32, b *store.Body) {
		if !b.Swept() {
			return
		}
		// A motion that lies beyond the end of the list still has the memory of its arc.
		list = slices.Grow(list, 1)
		next := &list[:len(list)+1][len(list)]
		if q.Store.UnseenPath(b, q.Mover, &next.Path); next.Path.Moves() {
			next.Solid, list = q.solid(slot, b), list[:len(list)+1]
		}
	})
	return list
}
