package collide

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/carom/carom/collide/internal/wire"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/store"
)

// AppendState appends the world's state to b, for [World.LoadState] on any
// target, in this release or a later one. That is its IDs, the names and order
// of its types, its torus, built-in shapes, poses, filters, paths, attachments
// and contacts, and the removed objects that an end still needs. Worlds that agree
// in those give the same bytes. The game saves its own fields, for each object of [InState].
//
// It is an error in a handler, between a change of rules and the Step that restarts
// the meetings concerned, if two of the world's types have one name, and past the
// limits in docs/state-format.md. After an error it returns b.
func (w *World) AppendState(b []byte) ([]byte, error) {
	if err := w.usable(); err != nil {
		return b, err
	}
	if w.meetings.depth > 0 {
		return b, errors.New("collide: AppendState was called inside a handler")
	}
	if err := w.checkNoRestart("AppendState"); err != nil {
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

// InState yields every T that [World.AppendState] writes, with the ID that
// [World.LoadState] will ask for it by, in the order of adding. Unlike [All], that
// includes the removed objects that are still owed an end, and their ancestors.
func InState[T any](w *World) iter.Seq2[ID, T] {
	checkSelectable[T]()
	return func(yield func(ID, T) bool) {
		w.checkMade()
		s, selected := &w.store, w.book.Select(reflect.TypeFor[T]())
		var ids []ID
		var objects []T
		for slot, id := range s.Recorded(w.neededBodies()) {
			if !selected.Has(s.Entry(slot).Kind()) {
				continue
			}
			if object, ok := as[T](w, selected, slot); ok {
				ids, objects = append(ids, ID(id)), append(objects, object)
			}
		}
		for i, id := range ids { // only now, as the loop may change the world
			if !yield(id, objects[i]) {
				return
			}
		}
	}
}

// state gathers the content of the store, the contacts and the early meetings.
func (w *World) state() (*wire.State, error) {
	bodies, err := w.store.State(w.neededBodies())
	if err != nil {
		return nil, err
	}
	describe := func(p contacts.Pair, touch *geom.Touch, begins int) wire.Contact {
		ids := w.idsOf(p)
		a, _ := bodies.Index(ids[0])
		b, _ := bodies.Index(ids[1])
		return wire.Contact{A: a, B: b, Touch: *touch, Begins: begins}
	}
	state := &wire.State{State: *bodies, Contacts: make([]wire.Contact, 0, w.contacts.Len())}
	w.contacts.Each(func(c *contacts.Contact, touch *geom.Touch) {
		state.Contacts = append(state.Contacts, describe(c.Pair, touch, 0))
	})
	for p, early := range w.early {
		state.Early = append(state.Early, describe(p, &early.touch, early.begins))
	}
	slices.SortFunc(state.Contacts, wire.Contact.Compare)
	slices.SortFunc(state.Early, wire.Contact.Compare)
	return state, nil
}

// neededBodies returns the Body of each removed object that an end needs, by slot.
func (w *World) neededBodies() map[uint32]*store.Body {
	bodies := map[uint32]*store.Body{}
	for slot := range w.store.Needed() {
		bodies[slot] = w.removedBody(slot)
	}
	return bodies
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
// type. That includes the removed ones of [InState].
// object returns a new object that is in no world. If the shape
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

	clear(w.observed)
	held := w.store.Load(&state.State, arrivals)
	pairOf := func(c *wire.Contact) contacts.Pair {
		return contacts.Pair{A: held[c.A], B: held[c.B], KindA: arrivals[c.A].Kind, KindB: arrivals[c.B].Kind}
	}
	for _, c := range state.Contacts {
		w.contacts.Store(w.contacts.Reopen(pairOf(&c)), &c.Touch)
	}
	for _, c := range state.Early {
		w.early[pairOf(&c)] = earlyMeeting{c.Touch, c.Begins}
	}
	w.book.AssumeBegun()
	return nil
}

func (w *World) checkEmpty() error {
	switch {
	case w.store.Len() > 0:
		return fmt.Errorf("the world is not empty: it holds %d objects; load into a new one", w.store.Len())
	case w.contacts.Len()+len(w.early) > 0:
		return errors.New("the world is not empty: removed objects are owed their ends; call Step first")
	}
	return nil
}
