package collide

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/ancestry"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/shapes"
)

// Add puts o in the world with a shape and a position. o stays in the caller's
// memory, and keeps the angle, filter and sweeping that it was given before.
// An object added by a handler meets others from the next Step. After an error
// the world is unchanged.
func (w *World) Add(o Object, s shapes.Shape, at mgl64.Vec2) error {
	if w.invalid != nil {
		return w.invalid
	}
	if err := w.add(o, s, geom.From(at)); err != nil {
		return fmt.Errorf("collide: cannot add %T: %w", o, err)
	}
	return nil
}

var errNilObject = errors.New("it is nil, or a parent that it embeds by pointer is")

func (w *World) add(o Object, s shapes.Shape, at geom.Vec) error {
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
	case b.state&wasSpawned != 0 && b.isRemoved():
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
	b.at.Shape, b.at.Pos, b.object = s, w.torus.Fold(at), o
	b.placed()
	w.enter(b, k)
	w.setForeign(b.slot, foreign)
	return nil
}

// enter gives a body a slot.
func (w *World) enter(b *Body, k *kind) {
	ref := w.slots.Take()
	w.entries = grow.To(w.entries, w.slots.Len())
	w.index.Reserve(len(w.entries))
	w.adds++
	e := &w.entries[ref.Index]
	*e = entry{body: b, data: ancestry.WordsOf(b.object).Data, added: w.adds, stamp: b.stamp, kind: k.index, flags: e.flags & onLists}
	b.world, b.slot = w, ref.Index
	b.state &^= wasRemoved | wasSpawned
	w.join(k, ref)
	w.endPath(b.slot)
	w.loosen(b.slot)
}

// Remove takes o out of the world, and reports false if it was not in it. From
// then on o gets only the ends of its contacts: in this Step if a handler
// removed it, and otherwise in the next.
func (w *World) Remove(o Object) bool {
	b := BodyOf(o)
	if b == nil {
		return false
	}
	if b.checkOriginal(); b.world != w {
		return false
	}
	w.faults.add(b.takeFault(b.object))
	b.world = nil
	b.state |= wasRemoved
	b.stamp++
	w.leave(b.slot)
	return true
}

// dropOverwritten removes an object whose Body the game has assigned over.
func (w *World) dropOverwritten(slot uint32) {
	e := &w.entries[slot]
	if e.body == nil {
		return
	}
	w.faults.add(fmt.Errorf("collide: a %T was overwritten while in the world, and has been dropped; "+
		"remove an object before assigning to it", w.object(slot)))
	// Unless it has been added again since, what it says of a world is stale.
	if b := e.body; b.world != nil && (b.world == w && b.slot == slot || b.world.entries[b.slot].body != b) {
		b.world = nil
	}
	w.leave(slot)
}

// A removal is a slot that must outlive its object, for the sake of the ends
// that it is owed or of its pooled memory.
type removal struct {
	slot uint32
	step uint64 // the last Step to have started by then
}

func (w *World) leave(slot uint32) {
	e := &w.entries[slot]
	e.body = nil
	w.setForeign(slot, false)
	w.slots.Expire(slot)
	w.index.Drop(slot)
	w.ledger.Wake(slot)
	w.part(w.kinds[e.kind])
	if e.flags&(isStepped|isSpawned) == 0 {
		w.recycle(slot)
	} else {
		w.removals = append(w.removals, removal{slot, w.step.number})
	}
}

func (w *World) recycle(slot uint32) {
	e := &w.entries[slot]
	if e.flags&isSpawned != 0 {
		w.kinds[e.kind].pool.free(w.object(slot))
	}
	*e = entry{flags: e.flags & onLists}
	w.slots.Recycle(slot)
}

// EndFrame is for a game that never calls Step: it lets the memory of removed
// objects from [Spawn] be reused. Step does that itself. It is an error inside
// a handler.
func (w *World) EndFrame() error {
	if w.depth > 0 {
		return errors.New("collide: EndFrame was called inside a handler")
	}
	// An object that is still owed an end has to wait for a Step.
	for _, r := range w.removals {
		w.entries[r.slot].flags &^= isStepped
	}
	for id := range w.ledger.Awake() {
		w.entries[w.ledger.At(id).A].flags |= isStepped
		w.entries[w.ledger.At(id).B].flags |= isStepped
	}
	w.endFrame(func(r removal) bool { return w.entries[r.slot].flags&isStepped == 0 })
	return nil
}

func (w *World) endFrame(due func(removal) bool) {
	waiting := w.removals[:0]
	for _, r := range w.removals {
		if due(r) {
			w.recycle(r.slot)
		} else {
			waiting = append(waiting, r)
		}
	}
	w.removals = waiting
	if w.recorder != nil {
		w.recorder.EndFrame(w.id)
	}
}
