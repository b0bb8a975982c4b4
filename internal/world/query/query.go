// Package query searches a world for the bodies that a ray, a shape or a point meets.
//
// A Query owns all the memory that its search writes to, so any number of them
// may run at once, on any goroutines, on a world that none is changing.
package query

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/sight"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/proxies"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// A World is the parts of a world that queries read.
type World struct {
	Store  *store.Store
	Rules  *rules.Book
	Index  *proxies.Index
	Faults *faults.Report
}

// A Query is one search: what it looks for, and its working memory.
type Query struct {
	*World
	Tester space.Tester

	// What it looks at.
	Selected *rules.Selection
	Also     []*rules.Selection // more kinds, such as one-way platforms
	Pushed   []*rules.Selection // the kinds that a slide pushes
	Mover    *store.Body        // whose filter and family apply, or nil

	aim
	selections selections
	name       string
	loan       *scratch.Loan[Query]

	// The state of a walk.
	trees     *broad.Index
	groups    uint64
	abandoned bool // it has met an error, and is to find nothing
	nearby    []uint32
	visited   marks

	// The state of a ray or a cast.
	passes    []*pass
	spare     []*pass // their memory; passes are large, so they are sorted by pointer
	unionPass pass    // of the union
	trials    [2]geom.Hit
	hits      []Hit
	union     union

	// The state of an overlap.
	touches   []Touch
	manifolds []geom.Manifold
	missed    []uint32

	// The state of a search for the nearest.
	shortlist shortlist
	settled   marks // the slots that NearestAll has yielded

	// That of a view.
	field   sight.Field
	rings   [16][]blocker
	inSight []*image

	// Arguments of the narrow phase escape, so they live here and not on the stack.
	shifted, trial narrow.Placed
	manifold       geom.Manifold
	scratch        narrow.Scratch
	pieces         narrow.Pieces
}

// An aim is the probe of a query, which is the point, ray or shape that it searches with.
type aim struct {
	probe  narrow.Placed // a point, for a ray
	delta  geom.Vec
	within float64 // how far to look for the nearest
	newest uint64  // the last Add that a search for the nearest sees

	isRay, isPoint bool
	isThin         bool // the probe has no width
	castsThin      bool // it is thin and is cast, so it passes what it only touches
	skipTouching   bool
}

var pool scratch.Pool[Query]

// Open returns a query for the objects that are a t, which the caller must
// Close. Its errors call it by name.
func (w *World) Open(name string, t reflect.Type) *Query {
	loan := pool.Borrow()
	q := &loan.Value
	q.World, q.name, q.loan, q.Tester.Torus = w, name, loan, w.Store.Torus()
	if q.Selected = q.remembered(target{goType: t}); q.Selected == nil {
		q.selectAnew(t)
	}
	return q
}

// selectAnew panics on a type that no object can be, and then closes the query.
func (q *Query) selectAnew(t reflect.Type) {
	defer func() {
		if q.Selected == nil {
			q.Close()
		}
	}()
	q.Selected = q.selection(target{goType: t})
}

// Close hands the query's memory back, holding on to no world.
func (q *Query) Close() {
	clear(q.Also)
	clear(q.Pushed)
	q.Pushed = q.Pushed[:0]
	q.World, q.Also, q.Mover, q.trees, q.probe.Shape, q.abandoned = nil, q.Also[:0], nil, nil, nil, false
	q.loan.Release()
}

// maxProbeLaps is how many times larger than a torus a query's shape may be.
const maxProbeLaps = 16

// accept reports whether err is nil. Any other goes to the next Step.
func (q *Query) accept(err error) bool {
	if err != nil {
		q.report(err)
	}
	return err == nil
}

func (q *Query) report(err error) {
	q.Faults.Add(fmt.Errorf("collide: %s found nothing: %w", q.name, err))
}

// Abandoned reports whether the query has met an error, which the next Step returns.
func (q *Query) Abandoned() bool { return q.abandoned }

// abandon has the query find nothing, and the next Step say why.
func (q *Query) abandon(err error) {
	if !q.abandoned {
		q.abandoned = true
		q.report(err)
	}
}

// AimPoint makes the probe a point that stands still, and reports whether that is a valid one.
func (q *Query) AimPoint(point geom.Vec) bool {
	if !point.InRange() {
		return q.accept(space.CheckPosition(point))
	}
	q.probe.Shape, q.probe.Pos, q.probe.Rot, q.probe.Angle = narrow.Point, q.Tester.Fold(point), geom.Identity, 0
	q.delta, q.isRay, q.isPoint, q.isThin = geom.Vec{}, false, true, true
	return true
}

// AimRay is AimPoint for a ray.
func (q *Query) AimRay(origin, delta geom.Vec) bool {
	if !q.AimPoint(origin) {
		return false
	}
	q.delta, q.isRay = delta, true
	return q.accept(q.Tester.CheckDelta(delta))
}

// AimShape is AimPoint for a shape, which may move.
func (q *Query) AimShape(shape any, pose space.Pose, delta geom.Vec) bool {
	_, err := narrow.Validate(shape)
	if !q.accept(err) || !q.accept(space.CheckAngle(pose.Angle)) || !q.AimRay(pose.Pos, delta) {
		return false
	}
	q.probe.Shape, q.probe.Rot, q.probe.Angle = shape, geom.NewRot(pose.Angle), pose.Angle
	q.isRay, q.isPoint, q.isThin = false, false, narrow.Thin(&q.scratch, shape)
	return q.accept(q.Tester.CheckFit(q.probe, maxProbeLaps))
}
