package collide

import (
	"errors"
	"fmt"
	"slices"
)

// Has reports whether o is in the world. In an end handler, that tells a removal from a parting.
func (w *World) Has(o Object) bool {
	b := BodyOf(o)
	if b == nil {
		return false
	}
	b.checkOriginal()
	return b.world == w
}

// Remove takes o out of the world, and reports false if it was not in it. From
// then on o gets only the ends of its contacts: in this Step if a handler
// removed it, and otherwise in the next.
func (w *World) Remove(o Object) bool {
	if !w.Has(o) {
		return false
	}
	b := o.body()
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
	if slices.ContainsFunc(w.removals, w.mayBeOwedEnd) {
		w.noteOwedEnds()
	}
	w.endFrame(func(r removal) bool { return !w.mayBeOwedEnd(r) })
	return nil
}

func (w *World) mayBeOwedEnd(r removal) bool { return w.entries[r.slot].flags&isStepped != 0 }

// noteOwedEnds narrows mayBeOwedEnd to the objects that are, which have to wait for a Step.
func (w *World) noteOwedEnds() {
	for _, r := range w.removals {
		w.entries[r.slot].flags &^= isStepped
	}
	for id := range w.ledger.Awake() {
		w.entries[w.ledger.At(id).A].flags |= isStepped
		w.entries[w.ledger.At(id).B].flags |= isStepped
	}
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
