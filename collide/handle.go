package collide

import (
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
	b := BodyOf(o)
	if b == nil || b.world == nil {
		return Handle[T]{}
	}
	b.checkOriginal()
	return Handle[T]{b.world.slots.Ref(b.slot), uint32(b.world.id)}
}

// Resolve returns the object. It reports false once the object has been
// removed, even if it was added again, and in any world but its own.
func (h Handle[T]) Resolve(w *World) (object T, ok bool) {
	ok = h.world == uint32(w.id) && w.slots.Live(h.ref) && w.intact(h.ref.Index) != nil
	if w.recorder != nil {
		w.recorder.Note(w.id, h.ref, ok)
	}
	if !ok {
		return object, false
	}
	outermost := w.object(h.ref.Index)
	if object, ok = outermost.(T); ok {
		return object, true
	}
	return meta.Cast[T](outermost)
}

// Record sends the resolves of this world's handles to r, or stops recording
// if r is nil. Step and EndFrame each end a frame.
func (w *World) Record(r *pool.Recorder) { w.recorder = (*recorder.Log)(r) }
