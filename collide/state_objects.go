package collide

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// An objectMaker has the game make the objects of a state, and checks them. It changes none.
type objectMaker struct {
	world    *World
	state    *store.State
	arrivals []store.Arrival // by record
	kinds    []*rules.Kind   // by the state's type
	last     map[uint64]int  // the last record of each object, by its current ID
	ids      map[*store.Body]uint64
}

// makeObjects returns the object of each record, and gives the records their custom shapes.
func (w *World) makeObjects(state *store.State, object func(ID, string) (Object, error)) ([]store.Arrival, error) {
	m := objectMaker{
		world: w, state: state, arrivals: make([]store.Arrival, len(state.Records)), kinds: make([]*rules.Kind, len(state.Types)),
		last: make(map[uint64]int, len(state.Records)), ids: make(map[*store.Body]uint64, len(state.Records)),
	}
	for i := range state.Records {
		m.last[state.Records[i].Current] = i
	}
	made := make([]Object, len(state.Records))
	for i := range state.Records {
		r := &state.Records[i]
		if m.last[r.Current] != i {
			continue
		}
		var err error
		if made[i], err = object(ID(r.Current), state.Types[r.Type]); err != nil {
			return nil, m.blame(r, err)
		}
	}
	// The game's code has finished, so what is checked now stays true. An object's last record goes first.
	for i := range slices.Backward(state.Records) {
		if err := m.take(i, made[i]); err != nil {
			return nil, m.blame(&state.Records[i], err)
		}
	}
	return m.arrivals, nil
}

func (m *objectMaker) blame(r *store.Record, err error) error {
	return fmt.Errorf("object %d, of type %.200q: %w", r.Current, m.state.Types[r.Type], err)
}

// take makes o the object of a record. For any record but an object's last, o is nil.
func (m *objectMaker) take(i int, o Object) error {
	r, a := &m.state.Records[i], &m.arrivals[i]
	var kind *rules.Kind
	var err error
	if last := m.last[r.Current]; last == i {
		kind, err = m.admit(r, o, a)
	} else {
		*a = m.arrivals[last]
		kind, err = m.formerKind(r, a.Object)
	}
	if err != nil {
		return err
	}
	if known := m.kinds[r.Type]; known != nil && known != kind {
		return fmt.Errorf("that name was given two types, %v and %v", kind, known)
	}
	m.kinds[r.Type], a.Kind, a.TypeName = kind, kind.Index, kind.Type.Name()
	if r.Shape != nil {
		return nil
	}
	// A removed object's shape is never tested again, and the game may not know it any more.
	if a.Body.At().Shape == nil && !r.Removed {
		return errors.New("its shape is or holds a custom one, which a state leaves out; give the object a valid one with SetShape")
	}
	r.Shape = a.Body.Placed().Shape
	return nil
}

// admit checks an object that the game has made, as Add would, and fills in its arrival.
func (m *objectMaker) admit(r *store.Record, o Object, a *store.Arrival) (*rules.Kind, error) {
	b := BodyOf(o)
	if b == nil {
		return nil, errNilObject
	}
	if id, repeated := m.ids[&b.state]; repeated {
		return nil, fmt.Errorf("it is the same %T as object %d; make a new one for each ID", o, id)
	}
	m.ids[&b.state] = r.Current
	o, fresh := b.outermost(o)
	*a = store.Arrival{Body: &b.state, Object: o, Fresh: fresh}
	if err := m.world.store.CheckArrival(a); err != nil {
		return nil, err
	}
	return m.world.book.KindOf(o)
}

// formerKind returns the kind that an object had before it was removed and added
// again. meta.SetType may have changed it in between, but not its Go type.
func (m *objectMaker) formerKind(r *store.Record, object any) (*rules.Kind, error) {
	goType, name := reflect.TypeOf(object), m.state.Types[r.Type]
	if known := m.kinds[r.Type]; known != nil && known.GoType == goType {
		return known, nil
	}
	sample := reflect.New(goType.Elem()).Interface()
	if meta.Of(sample).Name() != name {
		former, err := meta.ByName(name)
		if err == nil {
			err = meta.SetType(sample, former)
		}
		if err != nil {
			return nil, fmt.Errorf("that was its type before it was added again: %w", err)
		}
	}
	return m.world.book.KindOf(sample)
}
