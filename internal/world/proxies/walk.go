package proxies

import "github.com/carom/carom/internal/geometry/geom"

// Along visits the bodies of the given groups whose proxies a box may touch as
// it moves by delta, in no order. On a torus it may come to one several times.
func (x *Index) Along(box geom.Rect, delta geom.Vec, groups uint64, visit func(slot uint32)) {
	trees, torus := x.Trees(), x.store.Torus()
	walk := func(box geom.Rect) {
		if delta == (geom.Vec{}) {
			trees.Overlap(box, groups, visit)
			return
		}
		trees.Sweep(box, delta, 1, groups, func(slot uint32) float64 {
			visit(slot)
			return 1
		})
	}
	box = torus.Pad(box, delta)
	if !torus.Wraps() {
		walk(box)
	} else if all, ok := trees.Bounds(groups); ok {
		for shift := range torus.Images(box, delta, all) {
			walk(box.Shift(shift.Neg()))
		}
	}
}
