package collide

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// Add puts o in the world with a shape and a position. o stays in the caller's
// memory, and keeps the angle, filter and sweeping that it was given before.
// An object added by a handler meets others from the next Step. After an error
// the world is unchanged.
func (w *World) Add(o Object, s shapes.Shape, at mgl64.Vec2) error { return w.add(o, s, at, false) }

func (w *World) add(o Object, s shapes.Shape, at mgl64.Vec2, spawned bool) error {
	if err := w.usable(); err != nil {
		return err
	}
	if err := w.admit(o, s, geom.From(at), spawned); err != nil {
		return fmt.Errorf("collide: cannot add %T: %w", o, err)
	}
	return nil
}

var errNilObject = errors.New("it is nil, or a parent that it embeds by pointer is")

func (w *World) admit(o Object, s shapes.Shape, at geom.Vec, spawned bool) error {
	b := BodyOf(o)
	if b == nil {
		return errNilObject
	}
	o, fresh := b.outermost(o)
	k, err := w.book.KindOf(o)
	if err != nil {
		return err
	}
	return w.store.Add(store.Arrival{Body: &b.state, Object: o, Kind: k.Index, TypeName: k.Type.Name(), Spawned: spawned, Fresh: fresh, Shape: narrow.Value(s), Pos: at})
}
