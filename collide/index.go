package collide

import (
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/internal/space"
	"github.com/carom/carom/internal/team"
	"github.com/carom/carom/shapes"
)

// renewIndex puts every body that has changed since the last Step in a new
// tree, and leaves them listed in the batch.
func (w *World) renewIndex(helpers *team.Team) {
	for _, slot := range w.indexed {
		w.entries[slot].flags &^= isIndexed
		w.loosen(slot)
	}
	w.indexed = w.indexed[:0]
	w.ledger.Wake(w.loose...)
	w.index.Settle(w.loose, &w.batch)

	w.batch.Resize(len(w.loose))
	w.step.irregular.Store(false)
	team.Do(helpers, team.Tasks(len(w.loose)), w, (*World).boxTask)
	w.loose = w.loose[:0]
	if w.step.irregular.Load() {
		w.weedBatch()
	}
	w.index.Renew(&w.batch, helpers)
}

func (w *World) boxTask(task int) {
	lo, hi := team.Span(task, len(w.loose))
	ids, boxes, groups, tick := w.batch.IDs[lo:hi], w.batch.Boxes[lo:hi], w.batch.Groups[lo:hi], uint16(w.step.number)
	entries, irregular, plane := w.entries, false, !w.torus.Wraps()
	for i, slot := range w.loose[lo:hi] {
		e := &entries[slot]
		ids[i], e.tick, e.flags = slot, tick, e.flags&^isLoose|isStepped
		if !e.holds(w, slot) {
			irregular = true
			continue
		}
		b := e.body
		irregular = irregular || b.state&(disabled|hasFault) != 0
		groups[i] = w.groups[e.kind%maxKinds]
		if c, ok := b.at.Shape.(shapes.Circle); ok && plane && !b.swept {
			boxes[i] = space.CircleBox(b.at.Pos, c.Radius)
		} else if b.swept {
			boxes[i] = w.box(b, w.path(slot).From.Sub(b.at.Pos))
		} else {
			boxes[i] = w.box(b, geom.Vec{})
		}
	}
	if irregular {
		w.step.irregular.Store(true)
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
	batch, kept := &w.batch, 0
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
	if len(w.loose) == 0 {
		return
	}
	batch := &w.batch
	batch.Resize(0)
	for _, slot := range w.loose {
		if b := w.intact(slot); b != nil && b.state&disabled == 0 {
			batch.IDs = grow.Append(batch.IDs, slot)
			batch.Boxes = grow.Append(batch.Boxes, w.box(b, geom.Vec{}))
			batch.Groups = grow.Append(batch.Groups, w.groups[w.entries[slot].kind])
		} else {
			w.index.Drop(slot)
		}
	}
	for _, slot := range w.loose {
		w.entries[slot].flags &^= isLoose
		w.enlist(&w.indexed, slot, isIndexed)
	}
	w.loose = w.loose[:0]
	w.index.Update(batch)
}
