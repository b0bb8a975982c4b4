package broad

import "github.com/carom/carom/internal/geometry/geom"

// PairsAcross is [Walker.Pairs] for the pairs whose boxes overlap once one is
// shifted by a period, along one axis or both. Every box must start within the
// first period, and be no larger than it.
//
// A pair may be reported several times, but only once in a batch. One walker
// does all the work, since few items lie at a seam.
func (w *Walker) PairsAcross(x *Index, period geom.Vec, sink Sink) {
	w.start(x, nil, sink)
	// Deferred items need not be searched for. Each is in the batch, and so finds its own pairs.
	all := nothing
	for _, t := range x.trees {
		all = all.Union(t.box)
	}
	inner := geom.Rect{Min: all.Max.Sub(period), Max: all.Min.Add(period)} // no shift of the trees reaches into this
	for i, box := range x.renewed.Boxes {
		if box.Min.X <= inner.Min.X || box.Min.Y <= inner.Min.Y || box.Max.X >= inner.Max.X || box.Max.Y >= inner.Max.Y {
			w.shiftAround(i, period, all)
		}
	}
}

// shiftAround finds the pairs of the eight shifted images of one item of the batch.
func (w *Walker) shiftAround(i int, period geom.Vec, all geom.Rect) {
	b := &w.x.renewed
	for _, dx := range [...]float64{-period.X, 0, period.X} {
		for _, dy := range [...]float64{-period.Y, 0, period.Y} {
			if shift := (geom.Vec{X: dx, Y: dy}); shift != (geom.Vec{}) && b.Boxes[i].Shift(shift).Overlaps(all) {
				w.pairImage(b.IDs[i], b.Boxes[i], shift, w.x.Wants[b.Groups[i]%Groups])
			}
		}
	}
}

func (w *Walker) pairImage(id uint32, box geom.Rect, shift geom.Vec, groups uint64) {
	if w.stopped {
		return
	}
	x, image := w.x, box.Shift(shift)
	add := func(leaf *node, lane int) {
		// Here the slanted one may be the other, if it is at rest or this item is deferred.
		other, around := leaf.child[lane], leaf.box(lane)
		if size := box.Max.Sub(box.Min); isLarge(around, 16*float32(size.X+size.Y)) {
			if s, ok := w.stripOf(other, around); ok && !s.crosses(image) {
				return
			}
		}
		w.add(id, other)
	}
	strip := Strip{} // the zero Strip holds everything
	if isLarge(box, float32(shift.Reach())/8) {
		if s, ok := w.stripOf(id, box); ok {
			strip = s.Shift(shift)
		}
	}
	// Two items of the newest tree would each find the other, by opposite shifts.
	// That is left to the one that reaches past the period, as it may have a strip.
	reachesPast := shift.X < 0 || shift.X == 0 && shift.Y < 0
	for _, t := range x.trees {
		if t == x.newest && x.home[id] == t.name && !reachesPast {
			continue
		}
		x.overlapStrip(&x.nodes[t.root()], &image, &strip, groups, add)
	}
	if w.n > 0 {
		w.flush()
	}
}

// add puts a pair in the batch, unless it is an item and its own image.
func (w *Walker) add(a, b uint32) {
	if a != b {
		w.pairs[w.n] = Pair{A: a, B: b}
		w.gathered(w.n + 1)
	}
}
