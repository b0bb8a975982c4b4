package pool

import (
	"errors"
	"slices"

	"github.com/carom/carom/internal/base/paged"
	"github.com/carom/carom/internal/base/slots"
)

// Handle names one object of a [Pool] in 8 bytes. It is safe to keep for ever:
// after the object's release it resolves to nothing, as the zero Handle does.
// Handles are comparable. A handle does not know its pool.
type Handle[T any] struct{ ref slots.Ref }

// Resolve returns the object, or nil and false if it has been released. The
// pointer is good at least until the pool's next EndFrame.
func (h Handle[T]) Resolve(p *Pool[T]) (object *T, ok bool) {
	// This is within a few units of the inliner's budget, which TestResolveInlines guards.
	if p.tap != nil {
		indirectly((*tap).note, p.tap, h.ref)
	}
	if p.slots.Live(h.ref) {
		return &p.store.Pages[h.ref.Index/paged.PageLen][h.ref.Index%paged.PageLen], true
	}
	return
}

// MarshalText always fails, so that JSON and the like cannot lose a Handle in silence.
func (Handle[T]) MarshalText() ([]byte, error) {
	return nil, errors.New("pool: a Handle means nothing in another process; store an ID of your own")
}

// indirectly calls note. The inliner charges a call through a parameter a third
// of what it charges a direct one.
func indirectly(note func(*tap, slots.Ref), t *tap, ref slots.Ref) { note(t, ref) }

// ResolveAll appends one pointer to dst for each handle, nil for a stale one,
// and returns the longer slice.
func (p *Pool[T]) ResolveAll(dst []*T, handles []Handle[T]) []*T {
	if p.tap != nil {
		for _, h := range handles {
			p.tap.note(h.ref)
		}
	}
	dst = slices.Grow(dst, len(handles))
	objects := dst[len(dst):][:len(handles)]
	for i, h := range handles {
		var object *T
		if p.slots.Live(h.ref) {
			object = p.store.At(h.ref.Index)
		}
		objects[i] = object
	}
	return dst[:len(dst)+len(handles)]
}
