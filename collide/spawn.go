package collide

import (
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
	k := w.kindFor(reflect.TypeFor[P]())
	if k.pool == nil {
		k.pool = &spawnPool[T]{}
	}
	_, object := k.pool.(*spawnPool[T]).New()
	o := P(object)
	if err := w.add(o, s, at, true); err != nil {
		k.pool.free(o)
		return nil, err
	}
	b := o.body()
	b.state |= wasSpawned
	w.entries[b.slot].flags |= isSpawned
	return o, nil
}

// A freer is a pool of a type that is not known where its objects are removed.
type freer interface {
	holds(object any) bool
	free(object any)
}

type spawnPool[T any] struct{ pool.Pool[T] }

func (p *spawnPool[T]) holds(object any) bool { return p.HandleOf(object.(*T)) != pool.Handle[T]{} }

// free makes the memory reusable at once, as the world has already waited out the frame.
func (p *spawnPool[T]) free(object any) {
	p.Release(p.HandleOf(object.(*T)))
	p.EndFrame()
	// Until it is reused, a pointer that was kept too long still finds a removed object.
	if b := BodyOf(object.(Object)); b != nil {
		b.object, b.state = object.(Object), wasRemoved|wasSpawned
	}
}
