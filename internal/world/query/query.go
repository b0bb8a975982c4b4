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
	Also     *rules.Selection // more kinds, or nil
	Mover    *store.Body      // whose filter and family apply, or nil
	Options  []Option

	// What it looks with. A ray has a Probe with no shape, at its origin.
	Probe narrow.Placed
	Delta geom.Vec

	name  string
	loan  *scratch.Loan[Query]
	cast  geom.Hit
	found []Finding

	selectedIn uint64 // the ID of the store that Selected is for; queries come in runs
}

var pool scratch.Pool[Query]

// Open returns a query for the objects that are a t, which the caller must
// Close. Its errors call it by name.
func (w *World) Open(name string, t reflect.Type) *Query {
	loan := pool.Borrow()
	q := &loan.Value
	if q.selectedIn != w.Store.ID() || !w.Rules.StillSelects(q.Selected, t) {
		q.Selected, q.selectedIn = w.Rules.Select(t), w.Store.ID()
	}
	q.World, q.name, q.loan, q.Tester.Torus = w, name, loan, w.Store.Torus()
	return q
}

// Close hands the query's memory back, holding on to no world.
func (q *Query) Close() {
	clear(q.Options)
	q.World, q.Also, q.Mover, q.Options, q.Probe.Shape = nil, nil, nil, q.Options[:0], nil
	q.loan.Release()
}

// maxProbeLaps is how many times larger than a torus a query's shape may be.
const maxProbeLaps = 16

// Accept reports whether err is nil. Any other goes to the next Step.
func (q *Query) Accept(err error) bool {
	if err != nil {
		q.Faults.Add(fmt.Errorf("collide: %s found nothing: %w", q.name, err))
	}
	return err == nil
}

// AimRay makes the query a ray, and reports whether that is a valid one.
func (q *Query) AimRay(origin, delta geom.Vec) bool {
	if !origin.InRange() {
		return q.Accept(space.CheckPosition(origin))
	}
	q.Probe.Shape, q.Probe.Pos, q.Delta = nil, q.Tester.Fold(origin), delta
	return q.Accept(q.Tester.CheckDelta(delta))
}

// AimShape is AimRay for a shape, which may stand still.
func (q *Query) AimShape(shape any, pose space.Pose, delta geom.Vec) bool {
	_, err := narrow.Validate(shape)
	if !q.Accept(err) || !q.Accept(space.CheckAngle(pose.Angle)) || !q.AimRay(pose.Pos, delta) {
		return false
	}
	q.Probe.Shape, q.Probe.Rot, q.Probe.Angle = shape, geom.NewRot(pose.Angle), pose.Angle
	return q.Accept(q.Tester.CheckFit(q.Probe, maxProbeLaps))
}
