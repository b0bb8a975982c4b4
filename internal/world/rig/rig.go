// Package rig wires a store, its rules and its index together, so that the owners
// that work on them can be tested with no World. Only tests import it.
package rig

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/proxies"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// An Object is what a rig holds.
type Object struct{ State store.Body }

// A Ball is one kind of Object.
type Ball struct{ Object }

// A Wall is the other kind.
type Wall struct{ Object }

type contact struct{}

// A Rig is the owners below a step.
type Rig struct {
	Store  store.Store
	Rules  rules.Book
	Index  proxies.Index
	Faults faults.Report
	tb     testing.TB
}

// New returns an empty rig, with no rule.
func New(tb testing.TB, torus space.Torus) *Rig {
	r := &Rig{tb: tb}
	r.Store.Init(torus, &r.Faults)
	rules.Init[Object, contact](&r.Rules)
	r.Index.Init(&r.Store, &r.Rules)
	return r
}

// AddBall adds a Ball, and returns its body.
func (r *Rig) AddBall(shape any, at geom.Vec) *store.Body {
	ball := &Ball{}
	return r.add(ball, &ball.State, shape, at)
}

// AddWall adds a Wall, and returns its body.
func (r *Rig) AddWall(shape any, at geom.Vec) *store.Body {
	wall := &Wall{}
	return r.add(wall, &wall.State, shape, at)
}

func (r *Rig) add(object any, b *store.Body, shape any, at geom.Vec) *store.Body {
	kind, err := r.Rules.KindOf(object)
	require.NoError(r.tb, err)
	require.NoError(r.tb, r.Store.Add(store.Arrival{
		Body: b, Object: object, Kind: kind.Index, TypeName: kind.Type.Name(), Fresh: true, Shape: shape, Pos: at,
	}))
	return b
}

// AddRule gives the types A and B a rule, whose handler does nothing.
func AddRule[A, B any](r *Rig, phase rules.Phase) {
	r.Rules.Scope().For(meta.For[A](), meta.For[B]()).Add(phase, routing.Must(routing.WithContext(func(_, _ *Object, _ *contact) {})))
}

// Step calls search between the beginning and the end of a step, and returns that step's error.
func (r *Rig) Step(search func()) error {
	r.Rules.BeginStep(&r.Store, &r.Faults)
	search()
	r.Store.EndPaths()
	r.Store.Release(func([]uint32) {})
	return r.Faults.Take()
}
