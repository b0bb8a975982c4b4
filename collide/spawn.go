package collide

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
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
	return spawn[T, P](w, s, at, nil)
}

// SpawnAs is [Spawn] for a type from [meta.Define], whose Go type must be
// exactly T. The object is zeroed but for its [meta.Tag]: as with Spawn, no
// constructor runs. All the types of one T share its pool.
func SpawnAs[T any, P interface {
	*T
	Object
}](w *World, t *meta.Type, s shapes.Shape, at mgl64.Vec2) (P, error) {
	return spawn[T, P](w, s, at, func(o any) error { return meta.SetType(o, t) })
}

// spawn takes an object from the pool, gives it to prepare unless that is nil, and adds it.
func spawn[T any, P interface {
	*T
	Object
}](w *World, s shapes.Shape, at mgl64.Vec2, prepare func(any) error) (P, error) {
	w.checkMade()
	from, _ := w.store.Pool(P(nil)).(*spawnPool[T])
	if from == nil {
		from = &spawnPool[T]{}
		w.store.SetPool(P(nil), from)
	}
	o := P(from.New())
	if prepare != nil {
		if err := prepare(o); err != nil {
			from.Free(o, 0)
			return nil, fmt.Errorf("collide: SpawnAs: %w", err)
		}
	}
	if err := w.add(o, s, at, true); err != nil {
		from.Free(o, 0)
		return nil, err
	}
	return o, nil
}
