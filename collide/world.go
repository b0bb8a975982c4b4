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
// same results, bit for bit, on every platform. As with a Go map, any number of
// goroutines may query a world that none is changing.
package collide

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/base/recorder"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/types/fields"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/detect"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/proxies"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// A World holds objects and runs the rules for those that touch. Make one with [NewWorld].
type World struct {
	// Each piece of state has one owner.
	store    store.Store     // the bodies, their paths and their families
	book     rules.Book      // their types, and the rules for each pair of those
	index    proxies.Index   // where they are, roughly
	contacts contacts.Set    // which of them touch
	detector detect.Detector // the working state of a Step
	meetings meetings        // that of the handlers that are running
	faults   faults.Report   // for the next Step to return

	early    map[contacts.Pair]earlyMeeting // begun by Collide, for the next Step to adopt
	observed map[[2]uint64]bool             // the IDs of pairs that are half way through a restart, and have had their observers

	view       query.World          // the owners that queries read
	unspawned  map[reflect.Type]any // for each T, a *[]T with the rest of its latest chunk
	kept       int                  // how many removed objects the last release had to keep
	spareImage fields.Image         // for Save
	recorder   *recorder.Log
	invalid    error // of an option
}

type settings struct {
	torus       space.Torus
	workers     int
	maxContacts int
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
		s.workers = n
		if n < 0 {
			return fmt.Errorf("Workers(%d) needs a count of 0 or more", n)
		}
		return nil
	}}
}

// MaxContacts sets how many contacts the world may hold, 4,000,000 by default.
// A Step that finds more runs no handler and returns [ErrTooManyContacts].
func MaxContacts(n int) Option {
	return Option{func(s *settings) error {
		s.maxContacts = min(n, 1<<30)
		if n < 1 {
			return fmt.Errorf("MaxContacts(%d) needs a count of 1 or more", n)
		}
		return nil
	}}
}

// NewWorld returns an empty world.
func NewWorld(opts ...Option) *World {
	w := &World{early: map[contacts.Pair]earlyMeeting{}, observed: map[[2]uint64]bool{}, unspawned: map[reflect.Type]any{}}
	s := settings{maxContacts: 4_000_000}
	for _, opt := range opts {
		if opt.apply == nil {
			continue
		}
		if err := opt.apply(&s); err != nil {
			w.invalid = fmt.Errorf("collide: NewWorld: %w", err)
		}
	}
	w.store.Init(s.torus, &w.faults)
	w.store.Meetings = w.owedEnds
	rules.Init[Body, Contact](&w.book)
	w.index.Init(&w.store, &w.book)
	w.view = query.World{Store: &w.store, Rules: &w.book, Index: &w.index, Faults: &w.faults}
	w.detector.Config = detect.Config{
		Store: &w.store, Rules: &w.book, Index: &w.index, Contacts: &w.contacts, Faults: &w.faults,
		Workers: s.workers, MaxContacts: s.maxContacts,
	}
	return w
}

func (w *World) checkMade() {
	if w == nil || w.store.ID() == 0 {
		panic("collide: the World is nil or zero; make one with collide.NewWorld")
	}
}

// usable is checkMade for the calls that return the error of a bad option.
func (w *World) usable() error {
	w.checkMade()
	return w.invalid
}

// Size returns the width and height given to [Wrap], and false if the world does not wrap.
func (w *World) Size() (mgl64.Vec2, bool) {
	w.checkMade()
	torus := w.store.Torus()
	return torus.Size.Array(), torus.Wraps()
}

// Between returns the shortest move from one point to another, which in a
// wrapping world may cross an edge.
func (w *World) Between(from, to mgl64.Vec2) mgl64.Vec2 {
	w.checkMade()
	return w.store.Torus().Shortest(geom.From(to.Sub(from))).Array()
}
