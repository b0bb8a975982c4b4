package pool

import (
	"iter"
	"sync"

	"github.com/carom/carom/internal/base/paged"
	"github.com/carom/carom/internal/base/slots"
)

// Pool holds objects of one type in contiguous chunks, at addresses that never
// move. The zero Pool is empty and ready. A Pool must not be copied.
type Pool[T any] struct {
	_ [0]sync.Mutex // makes go vet report a copy

	slots slots.Table
	store paged.Array[T]
	tap   *tap `carom:"ref"` // nil unless recording

	count    int
	released []uint32 // since the last EndFrame

	visible slots.Set   // the live objects, less those in born
	walks   int         // loops in progress
	born    []slots.Ref // made during those loops
}

// New returns a zeroed object and its handle. It reuses the lowest free place,
// so a pool with gaps closes up as objects come and go. It panics past
// 2³¹-1 objects.
func (p *Pool[T]) New() (Handle[T], *T) {
	made := p.slots.Len()
	ref := p.slots.Take()
	if int(ref.Index) < made {
		p.store.Zero(ref.Index) // a pointer kept past EndFrame may have written here
	} else {
		p.store.Reserve(ref.Index)
	}
	if p.walks > 0 {
		p.born = append(p.born, ref)
	} else {
		p.visible.Add(ref.Index)
	}
	p.count++
	return Handle[T]{ref}, p.store.At(ref.Index)
}

// Release makes h stale at once. The object stays readable until
// [Pool.EndFrame]. Release reports false if h is already stale, or zero.
func (p *Pool[T]) Release(h Handle[T]) bool {
	if !p.slots.Live(h.ref) {
		return false
	}
	p.slots.Expire(h.ref.Index)
	p.visible.Remove(h.ref.Index)
	p.released = append(p.released, h.ref.Index)
	p.count--
	return true
}

// EndFrame zeroes the released objects and lets [Pool.New] reuse them. It
// panics inside a loop over the pool, which may still hold them.
func (p *Pool[T]) EndFrame() {
	if p.walks > 0 {
		panic("pool: EndFrame inside a loop over the pool would zero objects in use; call it after the loop")
	}
	for _, index := range p.released {
		p.store.Zero(index) // lets the garbage collector have what it points to
		p.slots.Recycle(index)
	}
	p.released = p.released[:0]
	p.tap.endFrame()
}

// HandleOf returns the handle of a live object in the pool, such as one in a
// run, and the zero Handle for any other pointer. Objects of size zero have no
// address of their own, and so no handle this way.
func (p *Pool[T]) HandleOf(object *T) Handle[T] {
	index, ok := p.store.IndexOf(object)
	if !ok || !p.slots.InUse(index) {
		return Handle[T]{}
	}
	return Handle[T]{p.slots.Ref(index)}
}

// Len returns the number of live objects.
func (p *Pool[T]) Len() int { return p.count }

// Runs yields the live objects as slices of the pool's own memory. The loop
// may release and create objects: a released one is left out of the runs still
// to come, and a new one is left out until the outermost loop ends.
func (p *Pool[T]) Runs() iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		p.beginWalk()
		defer p.endWalk()
		p.walk(yield)
	}
}

// walk finds each run just before it yields it, so that it sees every release.
func (p *Pool[T]) walk(yield func([]T) bool) {
	var base, limit uint32 // the indexes that chunk covers
	var chunk []T
	rest := p.store.Chunks
	for start, ok := p.visible.Next(0); ok; start, ok = p.visible.Next(start) {
		for start >= limit {
			chunk, rest = rest[0], rest[1:]
			base, limit = limit, limit+uint32(len(chunk))
		}
		end := p.visible.Gap(start, limit)
		// The capacity is cut so that an append cannot overwrite a neighbour.
		if !yield(chunk[start-base : end-base : end-base]) {
			return
		}
		start = end
	}
}

func (p *Pool[T]) beginWalk() { p.walks++ }

func (p *Pool[T]) endWalk() {
	p.walks--
	if p.walks > 0 {
		return
	}
	for _, ref := range p.born {
		if p.slots.Live(ref) {
			p.visible.Add(ref.Index)
		}
	}
	p.born = p.born[:0]
}
