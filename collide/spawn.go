package collide

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/internal/ancestry"
	"github.com/carom/carom/shapes"
)

// Spawn makes a zeroed T in the world's pool for that type, and adds it. Once
// the pool is warm it allocates nothing.
//
// After the object's removal its memory is not reused until the next Step to
// start has returned: a pointer is good for the frame, a [Handle] for ever.
func Spawn[T any, P interface {
	*T
	Object
}](w *World, s shapes.Shape, at mgl64.Vec2) (P, error) {
	k := w.kindFor(reflect.TypeFor[P]())
	if k.pool == nil {
		k.pool = &spawnPool[T]{}
	}
	handle, cell := k.pool.(*spawnPool[T]).cells.New()
	*cell = spawnCell[T]{handle: handle} // also undoes writes through a stale pointer
	o := P(&cell.object)
	if err := w.Add(o, s, at); err != nil {
		k.pool.free(o)
		return nil, err
	}
	b := o.body()
	b.state |= wasSpawned
	w.entries[b.slot].flags |= isSpawned
	return o, nil
}

// A freer is a pool of a type that is not known where its objects are removed.
type freer interface{ free(Object) }

type spawnPool[T any] struct{ cells pool.Pool[spawnCell[T]] }

// Invariant: object is the first field, so a spawned object's address is its cell's.
type spawnCell[T any] struct {
	object T
	handle pool.Handle[spawnCell[T]]
}

// free makes the memory reusable at once, as the world has already waited out the frame.
func (p *spawnPool[T]) free(o Object) {
	p.cells.Release((*spawnCell[T])(ancestry.WordsOf(o).Data).handle)
	p.cells.EndFrame()
}
