package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A leader tracks the greatest of some numbers without a branch.
type leader struct {
	index int
	key   int64
}

var noLeader = leader{key: math.MinInt64}

func (l leader) with(index int, x float64) leader {
	key := rank(x)
	if key > l.key {
		l.index = index
	}
	return leader{l.index, max(l.key, key)}
}

func (l leader) value() float64 { return math.Float64frombits(uint64(flipNegative(l.key))) }

// rank maps floats to integers of the same order. A choice between integers
// compiles to a conditional move, and one between floats to a branch that
// cannot be predicted.
func rank(x float64) int64 { return flipNegative(int64(math.Float64bits(x))) }

func flipNegative(b int64) int64 { return b ^ int64(uint64(b>>63)>>1) }

// signBit is 1 for a negative number, else 0.
func signBit(x float64) uint64 { return math.Float64bits(x) >> 63 }

// faceToward returns the face of p that a point lies farthest beyond, and how far.
func (p *Poly) faceToward(point vec) (face int, sep float64) {
	if p.IsBox() {
		return bestFaceOfBox(p.V[1], geom.Rect{}, point)
	}
	if len(p.V) > 2 && len(p.V) <= small {
		return faceToward(p, point)
	}
	return faceTowardGo(p, point)
}

// bestFace returns the face of p that the core of other, seen through rot and
// off, lies farthest beyond, and how far. It may give up at one past limit.
func (p *Poly) bestFace(other *Poly, rot geom.Rot, off vec, limit float64) (face int, sep float64) {
	switch count := len(other.V); {
	case count == 1:
		return p.faceToward(rot.Apply(other.V[0]).Add(off))
	case count <= small && len(p.V) == 2:
		return p.bestSide(other, rot, off)
	case other.IsBox() && p.IsBox():
		span := rot.Span(other.V[1])
		return bestFaceOfBox(p.V[1], geom.Rect{Min: span.Neg(), Max: span}, off)
	case other.IsBox() && len(p.V) <= small:
		return p.bestFaceToBox(other.V[1], rot, off)
	case count > 2 && count <= small && p.IsBox():
		return bestFaceOfBox(p.V[1], turnedBox(other, rot), off)
	case count <= small && len(p.V) <= small:
		return smallFace(p, other, rot, off)
	}
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		d := rot.Undo(n)
		low := other.least(d) + off.Sub(corners[i]).Dot(n)
		if low > limit {
			return i, low
		}
		best = best.with(i, low)
	}
	return best.index, best.value()
}

// least returns how far the vertex that lies least far along dir does so.
func (p *Poly) least(dir vec) float64 {
	if count := len(p.V); count <= 2 || count > scanLimit {
		return p.V[p.lowest(dir)].Dot(dir)
	}
	low := math.Inf(1)
	for i := 0; i < len(p.V); i += block {
		v := (*[block]vec)(p.V[i : i+block])
		low = geom.Min(low, geom.Min(geom.Min(v[0].Dot(dir), v[1].Dot(dir)), geom.Min(v[2].Dot(dir), v[3].Dot(dir))))
	}
	return low
}

// IsBox reports whether SetBox made p, so that V[1] is its half sizes.
func (p *Poly) IsBox() bool { return len(p.N) == len(boxNormals) && &p.N[0] == &boxNormals[0] }

// bestFaceToBox is bestFace for an other that is a box, whose lowest vertex needs no search.
func (p *Poly) bestFaceToBox(half vec, rot geom.Rot, off vec) (face int, sep float64) {
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		best = best.with(i, off.Sub(corners[i]).Dot(n)-rot.Undo(n).Abs().Dot(half)+0)
	}
	return best.index, best.value()
}

// bestFaceOfBox is bestFace for a box, and another shape that lies within other when moved by off.
func bestFaceOfBox(half vec, other geom.Rect, off vec) (face int, sep float64) {
	best := leader{0, rank(other.Min.X + (off.X - half.X) + 0)}
	best = best.with(1, other.Min.Y+(off.Y-half.Y)+0)
	best = best.with(2, 0-(other.Max.X+(off.X+half.X)))
	best = best.with(3, 0-(other.Max.Y+(off.Y+half.Y)))
	return best.index, best.value()
}

// bestSide is bestFace for a segment and a small shape. The two faces are
// opposite, so the ends of one projection serve for both.
func (p *Poly) bestSide(other *Poly, rot geom.Rot, off vec) (face int, sep float64) {
	n := p.N[0]
	d := rot.Undo(n)
	var low, high float64
	if len(other.V) == 2 {
		a, b := other.V[0].Dot(d), other.V[1].Dot(d)
		low, high = geom.Min(a, b), -geom.Min(-a, -b)
	} else {
		box := turnedBox(other, geom.Rot{Cos: d.X, Sin: -d.Y})
		low, high = box.Min.X, box.Max.X
	}
	best := leader{0, rank(low + off.Sub(p.V[0]).Dot(n))}.with(1, p.V[1].Sub(off).Dot(n)-high)
	return best.index, best.value()
}
