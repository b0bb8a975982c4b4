package collide

import (
	"reflect"
	"sync"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/fields"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// savedObjects holds the game's own fields of a world's objects.
type savedObjects struct {
	image fields.Image
	plans []*fields.Plan // by kind, during a save
}

var planner = fields.Planner{Treat: treatmentOf}

// treatmentOf keeps a snapshot out of what an object may hold or embed, but is no part of its state.
func treatmentOf(t reflect.Type) fields.Treatment {
	switch t {
	case reflect.TypeFor[Body]():
		return fields.Noted // the store saves it
	case reflect.TypeFor[Snapshot](), reflect.TypeFor[pool.Recorder](),
		reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.WaitGroup]():
		return fields.Skipped
	case reflect.TypeFor[World](), reflect.TypeFor[meta.Type](), reflect.TypeFor[dispatch.Table](), reflect.TypeFor[dispatch.Registration]():
		return fields.Shallow
	}
	if t.PkgPath() == reflect.TypeFor[shapes.Circle]().PkgPath() {
		return fields.Shallow // a shape never changes
	}
	return fields.Deep
}

// save copies the fields of every object that has a slot, and adds to the
// store's snapshot the Bodys among them that are not in the store.
func (o *savedObjects) save(s *store.Store, bodies *store.Snapshot) {
	o.image.Reset()
	clear(o.plans)
	for slot := range uint32(s.Slots()) {
		e := s.Entry(slot)
		if e.Body() != nil || e.Data() != nil && saveRemoved(s, slot, bodies) {
			o.image.Save(e.Data(), o.plan(s, slot))
		}
	}
	for _, address := range o.image.Noted() {
		s.SaveOther(bodies, &(*Body)(address).state)
	}
}

// saveRemoved saves the Body of a removed object. It reports false for one that
// has moved on to another world, whose state it is.
func saveRemoved(s *store.Store, slot uint32, bodies *store.Snapshot) bool {
	b := stateOf(s.Object(slot).(Object))
	if b == nil {
		return true
	}
	if s.Elsewhere(b) {
		return false
	}
	s.SaveOther(bodies, b)
	return true
}

func (o *savedObjects) plan(s *store.Store, slot uint32) *fields.Plan {
	kind := int(s.Entry(slot).Kind())
	for kind >= len(o.plans) {
		o.plans = append(o.plans, nil)
	}
	if o.plans[kind] == nil {
		o.plans[kind] = planner.Plan(reflect.TypeOf(s.Object(slot)).Elem())
	}
	return o.plans[kind]
}
