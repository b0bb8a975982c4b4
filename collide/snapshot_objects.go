package collide

import (
	"reflect"
	"sync"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/fields"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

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

// saveObjects copies the game's own fields of every object that has a slot, and
// adds to the store's snapshot the Bodys among them that are not in the store.
func (w *World) saveObjects(image *fields.Image, bodies *store.Snapshot) {
	s := &w.store
	image.Reset()
	for _, kind := range s.Kinds() {
		w.saveKind(image, kind)
	}
	for i := range s.Removals() {
		slot := s.Removal(i)
		b := stateOf(s.Object(slot).(Object))
		if b != nil && s.Elsewhere(b) {
			continue // it has moved on to another world, whose state it is
		}
		if b != nil {
			s.SaveOther(bodies, b)
		}
		image.Save(w.planOf(s.Entry(slot).Kind()), fields.Value{At: s.Entry(slot).Data(), Known: ancestry.Word(b)})
	}
	for _, address := range image.Noted() {
		s.SaveOther(bodies, &(*Body)(address).state)
	}
}

func (w *World) saveKind(image *fields.Image, kind uint16) {
	s := &w.store
	if s.Count(kind) == 0 {
		return
	}
	plan := w.planOf(kind)
	batch := make([]fields.Value, 0, 64) // few enough to stay in the cache
	for _, ref := range s.Bucket(kind) {
		if !s.Live(ref) {
			continue
		}
		e := s.Entry(ref.Index)
		object := fields.Value{At: e.Data(), Known: ancestry.Word(e.Body())}
		if plan.SavesNothing(object) {
			return // the type is nothing but its Body, as a wall may be
		}
		batch = append(batch, object)
		if len(batch) == cap(batch) {
			image.Save(plan, batch...)
			batch = batch[:0]
		}
	}
	image.Save(plan, batch...)
}

func (w *World) planOf(kind uint16) *fields.Plan {
	return planner.Plan(w.book.Kind(kind).GoType.Elem())
}
