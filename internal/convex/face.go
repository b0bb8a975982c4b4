package convex

import (
	"math"

	"github.com/carom/carom/internal/geom"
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
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		best = best.with(i, point.Sub(corners[i]).Dot(n))
	}
	return best.index, best.value()
}

// bestFace returns the face of p that the core of other, seen through rot and
// off, lies farthest beyond, and how far. It may give up at one past limit.
//
// This is where most of a contact's time goes. Small shapes get loops of their
// own over padded vertices, because an inner loop of varying length would cost
// a misprediction for every face.
func (p *Poly) bestFace(other *Poly, rot geom.Rot, off vec, limit float64) (face int, sep float64) {
	best, corners := noLeader, p.V[:len(p.N)]
	switch count := len(other.V); {
	case count == 1:
		return p.faceToward(rot.Apply(other.V[0]).Add(off))
	case count == 2:
		a, b := rot.Apply(other.V[0]).Add(off), rot.Apply(other.V[1]).Add(off)
		for i, n := range p.N {
			best = best.with(i, min(a.Dot(n), b.Dot(n))-corners[i].Dot(n))
		}
	case count <= block:
		v := (*[block]vec)(other.V[:block])
		for i, n := range p.N {
			d := rot.Undo(n)
			low := min(min(v[0].Dot(d), v[1].Dot(d)), min(v[2].Dot(d), v[3].Dot(d)))
			best = best.with(i, low+off.Sub(corners[i]).Dot(n))
		}
	case count <= 2*block:
		v := (*[2 * block]vec)(other.V[:2*block])
		for i, n := range p.N {
			d := rot.Undo(n)
			low := min(min(v[0].Dot(d), v[1].Dot(d)), min(v[2].Dot(d), v[3].Dot(d)))
			low = min(low, min(min(v[4].Dot(d), v[5].Dot(d)), min(v[6].Dot(d), v[7].Dot(d))))
			if low += off.Sub(corners[i]).Dot(n); low > limit {
				return i, low
			}
			best = best.with(i, low)
		}
	default:
		for i, n := range p.N {
			d := rot.Undo(n)
			low := other.V[other.lowest(d)].Dot(d) + off.Sub(corners[i]).Dot(n)
			if low > limit {
				return i, low
			}
			best = best.with(i, low)
		}
	}
	return best.index, best.value()
}
