package broad

import "github.com/carom/carom/internal/geometry/geom"

// A seam holds the moved items that lie near the edge of a torus.
type seam struct {
	batch Batch
	tree  tree
}

// PairsAcross is [Walker.Pairs] for the pairs whose boxes overlap once one is
// shifted by a period, along one axis or both. Every box must start within the
// first period, and be no larger than it.
//
// A pair may be reported several times. One walker does all the work, after the
// others have finished, since few items lie at a seam.
func (w *Walker) PairsAcross(s *Search, period geom.Vec, sink Sink) {
	w.search, w.sink, w.stopped, w.n, s.outsized = s, sink, false, 0, s.outsized[:0]
	moved, near, far := &s.x.moved.batch, &s.seam.batch, period
	for _, t := range s.x.trees {
		far = geom.Vec{X: max(far.X, t.box.Max.X), Y: max(far.Y, t.box.Max.Y)}
	}
	for i := range moved.Boxes {
		if end := moved.Boxes[i].Max; end.X > far.X || end.Y > far.Y {
			far = geom.Vec{X: max(far.X, end.X), Y: max(far.Y, end.Y)}
		}
	}
	near.Resize(0)
	over := far.Sub(period) // how far anything reaches past a seam
	for i := range moved.Boxes {
		if box := &moved.Boxes[i]; box.Min.X <= over.X || box.Min.Y <= over.Y || box.Max.X >= period.X || box.Max.Y >= period.Y {
			near.add(moved.IDs[i], *box, moved.Groups[i])
		}
	}
	if len(near.IDs) == 0 {
		return
	}
	s.seam.tree.name = s.x.moved.name()
	s.x.builder.build(&s.seam.tree, near)
	for i, box := range near.Boxes {
		for _, dx := range [...]float64{-period.X, 0, period.X} {
			for _, dy := range [...]float64{-period.Y, 0, period.Y} {
				if shift := (geom.Vec{X: dx, Y: dy}); shift != (geom.Vec{}) && !w.stopped && box.Shift(shift).Overlaps(geom.Rect{Max: far}) {
					w.pairImage(near.IDs[i], box, shift, s.wants[near.Groups[i]%Groups])
				}
			}
		}
	}
	w.flush()
}

func (w *Walker) pairImage(id uint32, box geom.Rect, shift geom.Vec, groups uint64) {
	s, image := w.search, box.Shift(shift)
	add := func(leaf *node, lane int) {
		other, around := leaf.child[lane], leaf.box(lane)
		if size := box.Max.Sub(box.Min); isLarge(&around, 6*(size.X+size.Y)) { // the slanted one may be the other
			if strip, ok := w.sink.Strip(other, around); ok && !strip.crosses(image) {
				return
			}
		}
		if other != id {
			w.add(id, other)
		}
	}
	var strip Strip // the zero Strip holds everything
	if isLarge(&box, shift.Reach()/24) {
		if own, ok := w.sink.Strip(id, box); ok {
			strip = own.Shift(shift)
		}
	}
	for _, t := range s.x.trees {
		s.x.overlapStrip(t.nodes, t.root(), &image, &strip, groups, add)
	}
	// Two moved items would each find the other, by opposite shifts. That is left
	// to the one that reaches past the period, as it may have a strip.
	if t := &s.seam.tree; shift.X < 0 || shift.X == 0 && shift.Y < 0 {
		s.x.overlapStrip(t.nodes, t.root(), &image, &strip, groups, add)
	}
}
