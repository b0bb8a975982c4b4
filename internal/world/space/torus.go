// Package space runs the exact tests between placed shapes in a world's space,
// which is a plane or a torus.
package space

import (
	"iter"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// MaxLaps is how many times a path may go round a torus. Work grows with each lap.
const MaxLaps = 1024

// A Torus repeats every Size from the origin. The zero Torus is the plane.
type Torus struct{ Size geom.Vec }

// Wraps reports whether t is not the plane.
func (t Torus) Wraps() bool { return t.Size.X > 0 }

// A Region is a box from the origin, or around it. Floats of one sign order as
// their bits do, and integers compare faster.
type Region struct{ mask, width, height uint64 }

// Holds reports whether p lies inside r, which NaN does not.
func (r *Region) Holds(p geom.Vec) bool {
	return math.Float64bits(p.X)&r.mask < r.width && math.Float64bits(p.Y)&r.mask < r.height
}

// Interior returns valid positions that Fold leaves as they are.
func (t Torus) Interior() Region {
	if t.Wraps() {
		return Region{math.MaxUint64, math.Float64bits(t.Size.X), math.Float64bits(t.Size.Y)}
	}
	return Region{math.MaxInt64, math.Float64bits(geom.MaxCoord), math.Float64bits(geom.MaxCoord)}
}

// Fold returns the image of p that lies in the torus.
func (t Torus) Fold(p geom.Vec) geom.Vec {
	if !t.Wraps() {
		return p
	}
	return geom.Vec{X: fold(p.X, t.Size.X), Y: fold(p.Y, t.Size.Y)}
}

func fold(x, size float64) float64 {
	if x >= 0 && x < size {
		return x
	}
	x = math.Mod(x, size)
	if x <= 0 {
		x += size
	}
	if x == size { // also from rounding, just below zero
		return 0
	}
	return x
}

// Within reports whether v is at most so many laps long on each axis.
func (t Torus) Within(v geom.Vec, laps float64) bool {
	return !t.Wraps() || math.Abs(v.X) <= laps*t.Size.X && math.Abs(v.Y) <= laps*t.Size.Y
}

// OnlyAsPlaced reports whether two shapes that lie gap apart, and reach so far
// together, are too far from each other's images to touch one. They can then be
// tested as on the plane.
func (t Torus) OnlyAsPlaced(gap geom.Vec, reach float64) bool {
	const share = 0.999 // of the torus, which leaves ample room for rounding
	return !t.Wraps() || math.Abs(gap.X)+reach < share*t.Size.X && math.Abs(gap.Y)+reach < share*t.Size.Y
}

// Cover returns a box that starts in the torus, is no larger than it, and has
// an image over every point of r. r must have room to spare for rounding.
func (t Torus) Cover(r geom.Rect) geom.Rect {
	r.Min.X, r.Max.X = cover(r.Min.X, r.Max.X, t.Size.X)
	r.Min.Y, r.Max.Y = cover(r.Min.Y, r.Max.Y, t.Size.Y)
	return r
}

func cover(low, high, size float64) (float64, float64) {
	if high-low >= size {
		return 0, size
	}
	start := fold(low, size)
	return start, start + (high - low)
}

// Pad grows a box by more than the rounding of the exact tests, for a shape
// that moves by delta, so that no test of boxes hides what they would accept.
func (t Torus) Pad(r geom.Rect, delta geom.Vec) geom.Rect {
	return r.Grow(Margin(r, math.Abs(delta.X)+math.Abs(delta.Y)+t.Size.X+t.Size.Y))
}

// Margin is how far Pad grows a box, given the sizes of the move and the torus together.
func Margin(r geom.Rect, sizes float64) float64 {
	return Slack(math.Abs(r.Min.X+r.Max.X) + math.Abs(r.Min.Y+r.Max.Y) + ((r.Max.X - r.Min.X) + (r.Max.Y - r.Min.Y) + sizes))
}

// CircleBox is a quick way to the padded box of a circle, given the Slack of
// the torus. Rounding is monotonic, so a little extra radius is all that it needs.
func CircleBox(at geom.Vec, radius, slack float64) geom.Rect {
	radius = float64(radius*(1+0x1p-42)) + slack
	return geom.Rect{Min: geom.Vec{X: at.X - radius, Y: at.Y - radius}, Max: geom.Vec{X: at.X + radius, Y: at.Y + radius}}
}

// PathBox is a quick way to the padded box of a circle that travels in a straight line.
func PathBox(from, to geom.Vec, radius, sizes float64) geom.Rect {
	mid, half := from.Add(to).Scale(0.5), to.Sub(from).Abs().Scale(0.5)
	radius += Slack(float64(4*((math.Abs(mid.X)+half.X)+(math.Abs(mid.Y)+half.Y)+radius)) + sizes)
	half.X, half.Y = half.X+radius, half.Y+radius
	return geom.Rect{Min: mid.Sub(half), Max: mid.Add(half)}
}

// Slack is a length safely above the rounding of numbers of the given size, and never zero.
func Slack(size float64) float64 { return float64(size*0x1p-42) + 1e-100 }

// Images yields each shift of other that box may touch as it moves by delta.
// On the plane that is no shift, once.
func (t Torus) Images(box geom.Rect, delta geom.Vec, other geom.Rect) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) { t.images(box, delta, other, yield) }
}

func (t Torus) images(box geom.Rect, delta geom.Vec, other geom.Rect, yield func(geom.Vec) bool) {
	if !t.Wraps() {
		yield(geom.Vec{})
		return
	}
	// The shifts that touch are those that this box covers as it moves.
	gap := geom.Rect{Min: box.Min.Sub(other.Max), Max: box.Max.Sub(other.Min)}
	first, last := multiples(gap.Min.X, gap.Max.X, 0, delta.X, t.Size.X)
	for i := first; i <= last; i++ {
		x, from, to := float64(float64(i)*t.Size.X), 0.0, 1.0
		if delta.X != 0 {
			from, to = clamp((x-gap.Max.X)/delta.X), clamp((x-gap.Min.X)/delta.X)
		}
		top, bottom := multiples(gap.Min.Y, gap.Max.Y, float64(from*delta.Y), float64(to*delta.Y), t.Size.Y)
		for j := top; j <= bottom; j++ {
			if !yield(geom.Vec{X: x, Y: float64(float64(j) * t.Size.Y)}) {
				return
			}
		}
	}
}

// multiples returns the range of multiples of size that an interval covers as it is shifted from a to b.
func multiples(low, high, a, b, size float64) (first, last int) {
	if a > b {
		a, b = b, a
	}
	return int(math.Ceil((low + a) / size)), int(math.Floor((high + b) / size))
}

func clamp(t float64) float64 { return max(0, min(t, 1)) }

// Shortest returns the shortest move that ends where the given one does.
func (t Torus) Shortest(move geom.Vec) geom.Vec {
	if !t.Wraps() {
		return move
	}
	return geom.Vec{X: math.Remainder(move.X, t.Size.X), Y: math.Remainder(move.Y, t.Size.Y)}
}
