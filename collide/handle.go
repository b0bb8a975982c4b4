package collide

import (
	"errors"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/base/recorder"
	"github.com/carom/carom/internal/base/slots"
)

// A Handle names an object in a world, and is safe to keep for ever. It is
// small and comparable. The zero Handle resolves to nothing.
type Handle[T any] struct {
	ref   slots.Ref
	world uint32
}

// HandleOf returns the handle of an added or spawned object, and the zero
// Handle for any other.
func HandleOf[T Object](o T) Handle[T] {
	b := stateOf(o)
	if b == nil || b.Store() == nil {
		return Handle[T]{}
	}
	b.CheckOriginal()
	return Handle[T]{b.Store().Ref(b.Slot()), uint32(b.Store().ID())}
}

// Resolve returns the object. It reports false once the object has been
// removed, even if it was added again, and in any world but its own.
func (h Handle[T]) Resolve(w *World) (object T, ok bool) {
	w.checkMade()
	s := &w.store
	ok = h.world == uint32(s.ID()) && s.Live(h.ref)
	if ok && s.Intact(h.ref.Index) == nil {
		s.Suspect(h.ref.Index)
		ok = false
	}
	if w.recorder != nil {
		w.recorder.Note(s.ID(), h.ref, ok)
	}
	if !ok {
		return object, false
	}
	outermost := s.Object(h.ref.Index)
	if object, ok = outermost.(T); ok {
		return object, true
	}
	return meta.Cast[T](outermost)
}

// MarshalText always fails, so that JSON and the like cannot lose a Handle in
// silence. It means nothing in another process: store the object's [ID].
func (Handle[T]) MarshalText() ([]byte, error) {
	return nil, errors.New("collide: a Handle means nothing in another process; store the ID from IDOf, and look it up with Find")
}

// Record sends the resolves of this world's handles to r, or stops recording
// if r is nil. Step and EndFrame each end a frame.
func (w *World) Record(r *pool.Recorder) {
	w.checkMade()
	w.recorder = (*recorder.Log)(r)
}
