package collide

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/fields"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

var planner = fields.Planner{Treat: treatmentOf}

// treatmentOf knows the types that need no tag, since it is clear whether they lead to state.
func treatmentOf(t reflect.Type) fields.Treatment {
	isPointer, isInterface, named := t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface, t
	if isPointer {
		named = t.Elem()
	}
	switch named {
	case bodyType:
		if !isPointer {
			return fields.Noted // the store saves it
		}
	case reflect.TypeFor[Snapshot](), reflect.TypeFor[pool.Recorder](),
		reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.WaitGroup]():
		if !isPointer {
			return fields.Skipped
		}
		return fields.Kept
	case reflect.TypeFor[World](), reflect.TypeFor[meeting](), reflect.TypeFor[SlideOption](), reflect.TypeFor[QueryOption](),
		reflect.TypeFor[meta.Type](), reflect.TypeFor[dispatch.Table](), reflect.TypeFor[dispatch.Registration](), reflect.TypeFor[time.Location](),
		reflect.TypeFor[shapes.Hull](), reflect.TypeFor[shapes.Polygon](), reflect.TypeFor[shapes.Chain](),
		reflect.TypeFor[shapes.Compound](), reflect.TypeFor[shapes.Grid]():
		return fields.Kept
	}
	isShape := t.Implements(reflect.TypeFor[shapes.Shape]())
	switch from := named.PkgPath(); {
	case (isPointer || isInterface) && t.Implements(reflect.TypeFor[Object]()):
		return fields.Object
	case isInterface && isShape, from == bodyType.PkgPath()+"/level", t == reflect.TypeOf(bodyType):
		return fields.Kept // it never changes
	case isPointer && isShape, from == "math/rand", from == "math/rand/v2":
		return fields.Followed
	case from == reflect.TypeFor[pool.Buckets]().PkgPath() && (named.Name() == "anyBucket" || strings.HasPrefix(named.Name(), "bucket[")):
		return fields.Followed // the pools of a pool.Buckets
	}
	return fields.Ordinary
}

// saveFields copies the game's own fields of every object that has a slot, and of those that they point to.
func (w *World) saveFields(image *fields.Image) error {
	s := &w.store
	for _, kind := range s.Kinds() {
		if err := w.saveKind(image, kind); err != nil {
			return cannotSave(w.book.Kind(kind).GoType, err)
		}
	}
	for i := range s.Removals() {
		if err := w.saveOutsider(image, s.Object(s.Removal(i)).(Object)); err != nil {
			return err
		}
	}
	for o := image.NextObject(); o != nil; o = image.NextObject() {
		if err := w.saveOutsider(image, o.(Object)); err != nil {
			return err
		}
	}
	return nil
}

func cannotSave(t reflect.Type, err error) error {
	return fmt.Errorf("collide: cannot save a %v: %w", t, err)
}

func (w *World) saveKind(image *fields.Image, kind uint16) error {
	s := &w.store
	if s.Count(kind) == 0 {
		return nil
	}
	plan := planner.Plan(w.book.Kind(kind).GoType.Elem())
	batch := make([]fields.Value, 0, 64) // few enough to stay in the cache
	for _, ref := range s.Bucket(kind) {
		if !s.Live(ref) {
			continue
		}
		e := s.Entry(ref.Index)
		object := fields.Value{At: e.Data(), Known: ancestry.Word(e.Body())}
		if plan.SavesNothing(object) {
			break // the type is nothing but its Body, as a wall may be
		}
		batch = append(batch, object)
		if len(batch) == cap(batch) {
			if err := image.Save(plan, batch...); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return image.Save(plan, batch...)
}

// saveOutsider saves an object unless a world has it: this one saves it anyway, and another owns its state.
func (w *World) saveOutsider(image *fields.Image, o Object) error {
	if ancestry.WordsOf(o).Data == nil {
		return nil
	}
	b := stateOf(o)
	if b == nil {
		return saveOnce(image, o)
	}
	if w.store.Elsewhere(b) {
		return nil
	}
	// o may be only a part of the object that holds its Body, or a wrapper around that.
	whole, _ := b.Object().(Object)
	if whole == nil || stateOf(whole) != b {
		return saveOnce(image, o)
	}
	if b.Store() == nil {
		if err := saveOnce(image, whole); err != nil {
			return err
		}
	}
	if same := reflect.TypeOf(whole) == reflect.TypeOf(o); same && whole == o || !same && embeds(whole, o) {
		return nil
	}
	return saveOnce(image, o)
}

func saveOnce(image *fields.Image, o Object) error {
	t, at := reflect.TypeOf(o), ancestry.WordsOf(o).Data
	if t.Kind() != reflect.Pointer {
		return nil // a value in an interface never changes
	}
	if err := image.SaveOnce(planner.Plan(t.Elem()), at); err != nil {
		return cannotSave(t, err)
	}
	return nil
}

// saveOtherBodies adds to the store's snapshot the Bodys of saved objects that are not in the store.
func (w *World) saveOtherBodies(image *fields.Image, bodies *store.Snapshot) {
	s := &w.store
	for i := range s.Removals() { // Save may have just dropped one that was overwritten
		if b := stateOf(s.Object(s.Removal(i)).(Object)); b != nil && !s.Elsewhere(b) {
			s.SaveOther(bodies, b)
		}
	}
	for _, address := range image.Noted() {
		s.SaveOther(bodies, &(*Body)(address).state)
	}
}
