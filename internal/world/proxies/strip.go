package proxies

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// Strip returns a narrow strip that holds the body of a slot along its whole
// path, given its proxy. There is one if it is long and slanted, or has
// travelled far that way, and does not swing round an ancestor. path is scratch.
func (x *Index) Strip(slot uint32, proxy geom.Rect, path *space.Path) (broad.Strip, bool) {
	if x.store.Entry(slot).Form() == store.Disc {
		return broad.Strip{}, false
	}
	b := x.store.Intact(slot)
	if b == nil || math.IsInf(narrow.Radius(b.At().Shape), 1) { // a custom shape is not asked for more bounds
		return broad.Strip{}, false
	}
	if x.store.Swings(b) {
		return broad.Strip{}, false
	}
	x.store.Path(b, path)
	// On a torus the proxy is an image of this box, unless it was cut to the size of the torus.
	torus := x.store.Torus()
	box := torus.Pad(x.store.SweptBounds(b), geom.Vec{})
	if size := box.Max.Sub(box.Min); torus.Wraps() && (size.X >= torus.Size.X || size.Y >= torus.Size.Y) {
		return broad.Strip{}, false
	}
	strip, ok := stripOf(b.At(), path.Delta().Neg(), box)
	if path.Turn != 0 {
		// No point strays farther than its arc is long. The test of a turn is exact to 1/1000 of the size.
		stray := float64(narrow.Radius(b.At().Shape) * (math.Abs(path.Turn) + 0.01))
		strip.Low, strip.High = strip.Low-stray, strip.High+stray
	}
	return strip.Shift(proxy.Min.Sub(box.Min)), ok
}

// stripOf returns a narrow strip, if there is one, that holds a built-in shape
// as it moves by delta. box is the padded bounds of that move.
func stripOf(p *narrow.Placed, delta geom.Vec, box geom.Rect) (broad.Strip, bool) {
	rounding := space.Slack(4 * p.Pos.Reach()) // the position may lie far outside the box
	return broad.StripOf(box, func(axis geom.Vec) (low, high float64) {
		// Turn the shape so that the axis becomes x, and take its bounds.
		turned := narrow.Placed{Shape: p.Shape, Rot: geom.Rot{Cos: axis.X, Sin: -axis.Y}.Mul(p.Rot)}
		bounds, at, move := narrow.Bounds(&turned), p.Pos.Dot(axis), delta.Dot(axis)
		return at + bounds.Min.X + min(move, 0) - rounding, at + bounds.Max.X + max(move, 0) + rounding
	})
}
