package collide

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// Spawn makes a zeroed T, and adds it. It allocates objects 16 or more at a time,
// side by side, and the garbage collector frees them together.
//
// Their memory is never reused, so a pointer is safe to keep: after the object's
// removal, [World.Has] reports false for it. It cannot be added again.
func Spawn[T any, P interface {
	*T
	Object
}](w *World, s shapes.Shape, at mgl64.Vec2) (P, error) {
	return spawn[T, P](w, s, at, nil)
}

// SpawnAs is [Spawn] for a type from [meta.Define], whose Go type must be
// exactly T. The object is zeroed but for its [meta.Tag]: as with Spawn, no
// constructor runs.
func SpawnAs[T any, P interface {
	*T
	Object
}](w *World, t *meta.Type, s shapes.Shape, at mgl64.Vec2) (P, error) {
	return spawn[T, P](w, s, at, func(o any) error { return meta.SetType(o, t) })
}

// spawnChunk is how many objects Spawn allocates at once. More would be faster,
// but one that lives on keeps the memory of all its chunk.
const spawnChunk = 16

// spawn makes an object, gives it to prepare unless that is nil, and adds it.
func spawn[T any, P interface {
	*T
	Object
}](w *World, s shapes.Shape, at mgl64.Vec2, prepare func(any) error) (P, error) {
	w.checkMade()
	unused, _ := w.unspawned[reflect.TypeFor[T]()].(*[]T)
	if unused == nil {
		unused = new([]T)
		w.unspawned[reflect.TypeFor[T]()] = unused
	}
	if len(*unused) == 0 {
		*unused = make([]T, spawnChunk)
	}
	o := P(&(*unused)[0])
	*unused = (*unused)[1:]
	if prepare != nil {
		if err := prepare(o); err != nil {
			return nil, fmt.Errorf("collide: SpawnAs: %w", err)
		}
	}
	if err := w.add(o, s, at, true); err != nil {
		return nil, err
	}
	return o, nil
}
