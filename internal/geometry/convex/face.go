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
	case count <= small && len(p.V) <= small:
		return smallFace(p, other, rot, off)
	}
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		d := rot.Undo(n)
		low := other.V[other.lowest(d)].Dot(d) + off.Sub(corners[i]).Dot(n)
		if low > limit {
			return i, low
		}
		best = best.with(i, low)
	}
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
