package collide

import (
	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// renewIndex puts every body that has changed since the last Step in a new
// tree, and leaves them listed in the batch.
func (w *World) renewIndex(helpers *parallel.Team) {
	for _, slot := range w.indexed {
		w.entries[slot].flags &^= isIndexed
		w.loosen(slot)
	}
	w.indexed = w.indexed[:0]
	w.ledger.Wake(w.loose...)
	w.step.batch = w.index.Settle(w.loose)

	w.step.batch.Resize(len(w.loose))
	w.step.irregular.Store(false)
	parallel.Do(helpers, parallel.Tasks(len(w.loose)), w, (*World).boxTask)
	w.loose = w.loose[:0]
	if w.step.irregular.Load() {
		w.weedBatch()
	}
	w.index.Renew(helpers)
}

func (w *World) boxTask(task int) {
	lo, hi := parallel.Span(task, len(w.loose))
	batch, entries := w.step.batch, w.entries
	ids := batch.IDs[lo:hi]
	boxes, groups := batch.Boxes[lo:][:len(ids)], batch.Groups[lo:][:len(ids)]
	copy(ids, w.loose[lo:hi])
	for i, slot := range ids {
		e := &entries[slot]
		e.tick, e.flags, groups[i] = w.step.tick, e.flags&^isLoose|isStepped, e.group
		b := e.body
		if !e.holds(w, slot) || b.state&(disabled|hasFault|isSwept) != 0 || w.torus.Wraps() {
			w.boxAnyhow(slot, &boxes[i])
		} else if c, ok := b.at.Shape.(shapes.Circle); ok {
			boxes[i] = space.CircleBox(b.at.Pos, c.Radius)
		} else {
			box := narrow.Bounds(&b.at)
			boxes[i] = box.Grow(space.Margin(box, 0))
		}
	}
}

func (w *World) boxAnyhow(slot uint32, box *geom.Rect) {
	b := w.intact(slot)
	if b == nil || b.state&(disabled|hasFault) != 0 {
		w.step.irregular.Store(true)
	}
	if b != nil {
		*box = w.box(b, w.path(slot).From.Sub(b.at.Pos))
	}
}

// box returns what the index holds for a body that has come from the offset back.
func (w *World) box(b *Body, back geom.Vec) geom.Rect {
	box := narrow.Bounds(&b.at)
	if back != (geom.Vec{}) {
		box = box.Union(box.Shift(back))
	}
	if box = w.torus.Pad(box, geom.Vec{}); w.torus.Wraps() {
		return w.torus.Cover(box)
	}
	return box
}

// weedBatch reports the faults in the batch, and takes out what does not belong in the index.
func (w *World) weedBatch() {
	batch, kept := w.step.batch, 0
	for i, slot := range batch.IDs {
		b := w.intact(slot)
		if b == nil {
			w.dropOverwritten(slot)
			continue
		}
		if b.fault != nil {
			w.faults.add(b.takeFault(b.object))
		}
		if b.state&disabled == 0 {
			batch.IDs[kept], batch.Boxes[kept], batch.Groups[kept] = slot, batch.Boxes[i], batch.Groups[i]
			kept++
		}
	}
	batch.Resize(kept)
}

// updateIndex brings the index up to date for a query.
func (w *World) updateIndex() {
	if len(w.loose) == 0 && !w.index.HasShelved() {
		return
	}
	w.index.Update(w.loose, func(slot uint32) (box geom.Rect, group uint8, ok bool) {
		if b := w.intact(slot); b != nil && b.state&disabled == 0 {
			return w.box(b, geom.Vec{}), w.entries[slot].group, true
		}
		return box, 0, false
	})
	for _, slot := range w.loose {
		w.entries[slot].flags &^= isLoose
		w.enlist(&w.indexed, slot, isIndexed)
	}
	w.loose = w.loose[:0]
}
