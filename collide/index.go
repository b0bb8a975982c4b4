package collide

import (
	"github.com/carom/carom/internal/geom"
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
	w.step.batch = w.index.Settle(w.loose)

	w.step.batch.Resize(len(w.loose))
	w.step.irregular.Store(false)
	team.Do(helpers, team.Tasks(len(w.loose)), w, (*World).boxTask)
	w.loose = w.loose[:0]
	if w.step.irregular.Load() {
		w.weedBatch()
	}
	w.index.Renew(helpers)
}

func (w *World) boxTask(task int) {
	lo, hi := team.Span(task, len(w.loose))
	batch := w.step.batch
	ids, boxes := batch.IDs[lo:hi], batch.Boxes[lo:hi]
	copy(ids, w.loose[lo:hi])
	var others [team.Grain]uint16
	for _, i := range others[:w.boxCircles(ids, boxes, batch.Groups[lo:hi], &others)] {
		b := w.intact(ids[i])
		if b == nil || b.state&(disabled|hasFault) != 0 {
			w.step.irregular.Store(true)
		}
		switch {
		case b == nil:
		case b.swept:
			boxes[i] = w.box(b, w.path(b.slot).From.Sub(b.at.Pos))
		case w.torus.Wraps():
			boxes[i] = w.box(b, geom.Vec{})
		default:
			box := narrow.Bounds(&b.at)
			boxes[i] = box.Grow(space.Margin(box, 0))
		}
	}
}

// boxCircles notes the groups of the bodies and that they have been examined,
// and gives plain circles their boxes. It lists the others, and returns how many.
// With no call in it, the loop keeps to registers.
func (w *World) boxCircles(ids []uint32, boxes []geom.Rect, groups []uint8, others *[team.Grain]uint16) (count uint) {
	entries, plane := w.entries, !w.torus.Wraps()
	boxes, groups = boxes[:len(ids)], groups[:len(ids)]
	for i, slot := range ids {
		e := &entries[slot]
		e.tick, e.flags, groups[i] = w.step.tick, e.flags&^isLoose|isStepped, w.groups[e.kind%maxKinds]
		if b := e.body; e.holds(w, slot) && b.state&(disabled|hasFault) == 0 && !b.swept && plane {
			if c, ok := b.at.Shape.(shapes.Circle); ok {
				boxes[i] = space.CircleBox(b.at.Pos, c.Radius)
				continue
			}
		}
		others[count%team.Grain] = uint16(i)
		count++
	}
	return count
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
			return w.box(b, geom.Vec{}), w.groups[w.entries[slot].kind], true
		}
		return box, 0, false
	})
	for _, slot := range w.loose {
		w.entries[slot].flags &^= isLoose
		w.enlist(&w.indexed, slot, isIndexed)
	}
	w.loose = w.loose[:0]
}
