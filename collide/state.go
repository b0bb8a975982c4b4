package collide

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/carom/carom/collide/internal/wire"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/store"
)

// AppendState appends the world's state to b, for [World.LoadState] on any
// target, in this release or a later one. That is its IDs, the names and order
// of its types, its torus, built-in shapes, poses, filters, paths, attachments
// and contacts, and the removed objects that are owed an end. Worlds that agree
// in those give the same bytes. The game saves its own fields, by [ID].
//
// It is an error in a handler or in a loop over [All], if two of the world's
// types have one name, and past the limits in docs/state-format.md. After an
// error it returns b.
func (w *World) AppendState(b []byte) ([]byte, error) {
	if err := w.usable(); err != nil {
		return b, err
	}
	// Other goroutines may loop over All meanwhile, so only a loop on this one counts.
	if err := w.checkIdle("AppendState"); err != nil && (w.meetings.depth > 0 || calledFromAll()) {
		return b, err
	}
	state, err := w.state()
	if err == nil {
		b, err = wire.Append(b, state)
	}
	if err != nil {
		return b, fmt.Errorf("collide: cannot write the state: %w", err)
	}
	return b, nil
}

// calledFromAll reports whether the caller is in the body of a loop over All.
func calledFromAll() bool {
	var calls [256]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.Function, "carom/collide.list[...]") {
			return true
		}
	}
	return false
}

// state gathers the content of the store and the contacts.
func (w *World) state() (*wire.State, error) {
	s, owed := &w.store, map[uint32]*store.Body{}
	w.contacts.Each(func(c *contacts.Contact, _ *geom.Touch) {
		for _, slot := range [...]uint32{c.A, c.B} {
			if s.Entry(slot).Body() == nil {
				owed[slot] = w.removedBody(slot)
			}
		}
	})
	bodies, err := s.State(owed)
	if err != nil {
		return nil, err
	}
	state := &wire.State{State: *bodies, Contacts: make([]wire.Contact, 0, w.contacts.Len())}
	w.contacts.Each(func(c *contacts.Contact, touch *geom.Touch) {
		a, _ := bodies.Index(s.Entry(c.A).Added())
		b, _ := bodies.Index(s.Entry(c.B).Added())
		state.Contacts = append(state.Contacts, wire.Contact{A: a, B: b, Touch: *touch})
	})
	slices.SortFunc(state.Contacts, func(p, q wire.Contact) int { return cmp.Or(p.A-q.A, p.B-q.B) })
	return state, nil
}

// noBody stands in for the Body of a removed object whose embedded pointer has been set to nil.
var noBody store.Body

// removedBody returns the Body that the end handlers of a removed object will see.
func (w *World) removedBody(slot uint32) *store.Body {
	return cmp.Or(stateOf(w.store.Object(slot).(Object)), &noBody)
}

// LoadState fills an empty world with the state that [World.AppendState] wrote.
// The world needs the same [Wrap]. Given the same rules and the same calls, it
// then runs the same handlers in the same order, with the same bits, as the
// world that wrote it. Handles do not cross: store IDs.
//
// LoadState calls object once for each object, with its ID and the name of its
// type. That includes a removed one that is owed an end, which the game may have
// no fields for. object returns a new object that is in no world. If the shape
// is or holds a custom one, object also sets it, with [Body.SetShape]. One name
// must always get the same type, though that may have another name by now.
//
// The data may come from anywhere: what is cut short, corrupt, too new or too
// large is an error, before object is ever called. LoadState runs no handler,
// and is an error in one or in a loop over [All]. After an error the world is unchanged.
func (w *World) LoadState(data []byte, object func(id ID, typeName string) (Object, error)) error {
	if err := cmp.Or(w.usable(), w.checkIdle("LoadState")); err != nil {
		return err
	}
	if err := w.load(data, object); err != nil {
		return fmt.Errorf("collide: cannot load the state: %w", err)
	}
	return nil
}

func (w *World) load(data []byte, object func(ID, string) (Object, error)) error {
	if object == nil {
		return errors.New("the function that makes the objects is nil")
	}
	if err := w.checkEmpty(); err != nil {
		return err
	}
	state, err := wire.Read(data, w.store.Torus())
	if err != nil {
		return err
	}
	arrivals, err := w.makeObjects(&state.State, object)
	if err != nil {
		return err
	}
	// The game's function has run, and may have added to the world.
	if err := cmp.Or(w.checkEmpty(), state.CheckShapes()); err != nil {
		return err
	}

	held := w.store.Load(&state.State, arrivals)
	for i := range state.Contacts {
		c := &state.Contacts[i]
		id := w.contacts.Reopen(contacts.Pair{A: held[c.A], B: held[c.B], KindA: arrivals[c.A].Kind, KindB: arrivals[c.B].Kind})
		w.contacts.Store(id, &c.Touch)
	}
	return nil
}

func (w *World) checkEmpty() error {
	switch {
	case w.store.Len() > 0:
		return fmt.Errorf("the world is not empty: it holds %d objects; load into a new one", w.store.Len())
	case w.contacts.Len() > 0:
		return errors.New("the world is not empty: removed objects are owed their ends; call Step first")
	}
	return nil
}
