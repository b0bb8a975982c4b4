package collide

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/shapes"
)

// Add puts o in the world with a shape and a position. o stays in the caller's
// memory, and keeps the angle, filter and sweeping that it was given before.
// An object added by a handler meets others from the next Step. After an error
// the world is unchanged.
func (w *World) Add(o Object, s shapes.Shape, at mgl64.Vec2) error { return w.add(o, s, at, false) }

func (w *World) add(o Object, s shapes.Shape, at mgl64.Vec2, spawning bool) error {
	if w.invalid != nil {
		return w.invalid
	}
	if err := w.admit(o, s, geom.From(at), spawning); err != nil {
		return fmt.Errorf("collide: cannot add %T: %w", o, err)
	}
	return nil
}

var errNilObject = errors.New("it is nil, or a parent that it embeds by pointer is")

func (w *World) admit(o Object, s shapes.Shape, at geom.Vec, spawning bool) error {
	b := BodyOf(o)
	if b == nil {
		return errNilObject
	}
	o = b.outermost(o)
	k := w.kindFor(reflect.TypeOf(o))
	switch {
	case k.unfit != nil:
		return k.unfit
	case b.world == w:
		return errors.New("it is already in this world")
	case b.world != nil:
		return errors.New("it is already in another world; remove it from there first")
	case b.state&wasSpawned != 0 && b.isRemoved() || !spawning && k.pool != nil && k.pool.holds(o):
		return errors.New("it was spawned and removed, so its memory is about to be reused; spawn a new one")
	case !at.InRange():
		return badPosition(at)
	}
	foreign, err := narrow.Validate(s)
	if err == nil {
		err = w.admitShape(b, s)
	}
	if err != nil {
		return err
	}
	b.at.Shape, b.at.Pos, b.at.Rot, b.object = s, w.torus.Fold(at), geom.NewRot(b.at.Angle), o
	w.enter(b, k)
	w.setForeign(b.slot, foreign)
	return nil
}

// enter gives a body a slot.
func (w *World) enter(b *Body, k *kind) {
	ref := w.slots.Take()
	w.entries = grow.To(w.entries, w.slots.Len())
	w.index.Reserve(len(w.entries))
	w.join(k, ref)
	w.adds++
	e := &w.entries[ref.Index]
	*e = entry{body: b, data: ancestry.WordsOf(b.object).Data, added: w.adds, stamp: b.stamp, kind: k.index, group: k.group, flags: e.flags & onLists}
	b.world, b.slot = w, ref.Index
	b.state &^= wasRemoved | wasSpawned
	w.endPath(b.slot)
	w.loosen(b.slot)
}
