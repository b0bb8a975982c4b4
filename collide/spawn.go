package collide

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/pool"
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
	w.checkMade()
	k := w.book.KindFor(reflect.TypeFor[P]())
	if k.Unfit != nil {
		return nil, fmt.Errorf("collide: cannot add %T: %w", P(nil), k.Unfit)
	}
	from, _ := w.store.Pool(k.Index).(*spawnPool[T])
	if from == nil {
		from = &spawnPool[T]{}
		w.store.SetPool(k.Index, from)
	}
	_, object := from.New()
	o := P(object)
	if err := w.add(o, s, at, true); err != nil {
		from.Free(o, 0)
		return nil, err
	}
	return o, nil
}

// A spawnPool is a store.Pool for one type.
type spawnPool[T any] struct{ pool.Pool[T] }

func (p *spawnPool[T]) Holds(object any) bool { return p.HandleOf(object.(*T)) != pool.Handle[T]{} }

// Free makes the memory reusable at once, as the world has already waited out the frame.
func (p *spawnPool[T]) Free(object any, id uint64) {
	p.Release(p.HandleOf(object.(*T)))
	p.EndFrame()
	if b := stateOf(object.(Object)); b != nil {
		b.Retire(object, id)
	}
}
