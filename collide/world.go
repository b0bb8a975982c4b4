// Package collide finds which objects touch and calls the most specific rule
// for their types.
//
// A game embeds [Body] in its types, adds them to a [World], says what happens
// when two types meet with [OnBegin], [OnTouch] and [OnEnd], and calls
// [World.Step] once a frame. A pair of types with no rule is never tested.
// [Ray], [Overlap] and the other queries ask about the world by type, and
// [Slide] moves a character through it.
//
// Handlers may add, remove, move, query and register. The same calls give the
// same results, bit for bit, on every platform. One goroutine uses a world at a
// time; separate worlds run in parallel.
package collide

import (
	"fmt"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/base/recorder"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
)

// A World holds objects and runs the rules for those that touch. Make one with [NewWorld].
type World struct {
	settings
	interior space.Region // the positions that need no folding
	id       uint64       // tells this world's handles from another's

	// The objects.
	slots    slots.Table
	entries  []entry // by slot
	adds     uint64  // how many there have been
	removals []removal
	census   census
	recorder *recorder.Log

	// Their types, and the rules for each pair of them.
	kindOf         map[reflect.Type]*kind
	kinds          []*kind // as first seen
	buckets        []*kind // as first added
	selections     map[reflect.Type]*selection
	selected       *selection // the last one used
	listing        int        // how many loops over All are under way
	compactionOwed bool
	own            ruleSet
	matrix         matrix

	// Where they are.
	changes
	index  broad.Index
	ledger *contacts.Ledger

	// Working state of steps, handlers and queries.
	step     step
	meetings []*meeting // one for each level of nested calls
	depth    int
	queries  queries
	faults   report // for the next Step to return
}

type settings struct {
	torus       space.Torus
	workers     int
	maxContacts int
	invalid     error
}

// An Option configures a [World]. After a bad one, Add, Collide, Step and Check return the error.
type Option struct{ apply func(*settings) error }

// Wrap makes the world a torus from (0, 0) to (width, height). Positions,
// contacts, queries and sliding all wrap. No body may be larger than it.
func Wrap(width, height float64) Option {
	return Option{func(s *settings) error {
		size := geom.Vec{X: width, Y: height}
		if !size.InRange() || min(width, height) < 1/geom.MaxCoord {
			return fmt.Errorf("Wrap(%v, %v) needs a finite, positive width and height", width, height)
		}
		s.torus.Size = size
		return nil
	}}
}

// Workers limits how many goroutines a Step uses to find contacts. The default,
// or 0, is one for each core once enough bodies move to gain from it. The
// results do not depend on it.
func Workers(n int) Option {
	return Option{func(s *settings) error {
		if s.workers = n; n < 0 {
			return fmt.Errorf("Workers(%d) needs a count of 0 or more", n)
		}
		return nil
	}}
}

// MaxContacts sets how many contacts the world may hold, 4,000,000 by default.
// A Step that finds more runs no handler and returns [ErrTooManyContacts].
func MaxContacts(n int) Option {
	return Option{func(s *settings) error {
		if s.maxContacts = min(n, 1<<30); n < 1 {
			return fmt.Errorf("MaxContacts(%d) needs a count of 1 or more", n)
		}
		return nil
	}}
}

// NewWorld returns an empty world.
func NewWorld(opts ...Option) *World {
	w := &World{
		settings:   settings{maxContacts: 4_000_000},
		id:         recorder.NewOwner(),
		kindOf:     map[reflect.Type]*kind{},
		selections: map[reflect.Type]*selection{},
		ledger:     &contacts.Ledger{},
	}
	for _, opt := range opts {
		if opt.apply == nil {
			continue
		}
		if err := opt.apply(&w.settings); err != nil {
			w.invalid = fmt.Errorf("collide: NewWorld: %w", err)
		}
	}
	for phase, table := range global.tables {
		w.own.tables[phase] = dispatch.NewTable(dispatch.Extends(table))
	}
	w.index.NoShelf = w.torus.Wraps() // the search of the seam needs every box in a tree
	w.queries.tester.Torus, w.interior = w.torus, w.torus.Interior()
	return w
}

func (w *World) checkMade() {
	if w == nil || w.id == 0 {
		panic("collide: the World is nil or zero; make one with collide.NewWorld")
	}
}

// Size returns the width and height given to [Wrap], and false if the world does not wrap.
func (w *World) Size() (mgl64.Vec2, bool) { return w.torus.Size.Array(), w.torus.Wraps() }

// Between returns the shortest move from one point to another, which in a
// wrapping world may cross an edge.
func (w *World) Between(from, to mgl64.Vec2) mgl64.Vec2 {
	way := to.Sub(from)
	if size, wraps := w.Size(); wraps {
		return mgl64.Vec2{math.Remainder(way[0], size[0]), math.Remainder(way[1], size[1])}
	}
	return way
}
