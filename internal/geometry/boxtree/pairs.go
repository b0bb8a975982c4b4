package boxtree

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// A View is a tree at a pose.
type View struct {
	Tree Tree
	Pos  geom.Vec
	Rot  geom.Rot
}

// A Query says which pairs are wanted. With no Delta, it is those within a
// distance of Limit. With one, it is those that meet by the time Limit while
// the first tree moves along it. A visitor lowers Limit as it finds better ones.
type Query struct {
	Delta  geom.Vec
	Limit  float64
	Margin float64 // added to the boxes; it must cover their rounding
	// Spread is added to the half sizes of the first tree's boxes. It makes a
	// box of a point, with no tree to build for it.
	Spread geom.Vec
}

// A descent walks down two trees at once. It works in the coordinates of b, where b's boxes stay tight.
type descent struct {
	a, b        Tree
	rot         geom.Rot
	off, delta  geom.Vec
	query       *Query
	overlapOnly bool
}

// Pairs calls visit for the pairs of items that p may want, near ones first.
func Pairs(a, b View, p *Query, visit func(i, j int32)) {
	s := descent{a.Tree, b.Tree, b.Rot.Inverse().Mul(a.Rot), b.Rot.Undo(a.Pos.Sub(b.Pos)), b.Rot.Undo(p.Delta), p, p.Delta == geom.Vec{} && p.Limit == 0}
	if box := s.place(0); s.score(box, 0) <= p.Limit {
		s.descend(0, box, 0, visit)
	}
}

type box struct{ mid, half geom.Vec }

func (s *descent) place(i int32) box {
	n, margin := &s.a[i], geom.Vec{X: s.query.Margin, Y: s.query.Margin}
	return box{s.rot.Apply(n.Mid).Add(s.off), s.rot.Span(n.Half.Add(s.query.Spread)).Add(margin)}
}

// descend splits the larger of two nodes. at is the box of i.
func (s *descent) descend(i int32, at box, j int32, visit func(i, j int32)) {
	leafA, leafB := s.a.IsLeaf(i), s.b.IsLeaf(j)
	if leafA && leafB {
		visit(s.a[i].First, s.b[j].First)
		return
	}
	if s.overlapOnly && !leafA && !leafB && s.a.count(i) <= few && s.b.count(j) <= few {
		s.scan(i, j, visit)
		return
	}
	i2, at2, j2 := i, at, j
	if half := s.b[j].Half; leafA || !leafB && half.X+half.Y >= at.half.X+at.half.Y {
		j, j2 = s.b.Children(j)
	} else {
		i, i2 = s.a.Children(i)
		at, at2 = s.place(i), s.place(i2)
	}
	score, score2 := s.score(at, j), s.score(at2, j2)
	if score2 < score {
		i, at, j, score, i2, at2, j2, score2 = i2, at2, j2, score2, i, at, j, score
	}
	if score <= s.query.Limit {
		s.descend(i, at, j, visit)
		if score2 <= s.query.Limit {
			s.descend(i2, at2, j2, visit)
		}
	}
}

// few is the most items under two nodes for which trying all pairs, without
// branches, is quicker than descending.
const few = 16

func (t Tree) count(i int32) int32 { return t[i].Last - t[i].First + 1 }

// leaves lists the leaves under node i, and returns how many there are.
func (t Tree) leaves(i int32, list *[few]int32) (n int) {
	for k, end := i, i+2*t.count(i)-1; k < end; k++ {
		list[n%few] = k
		if t[k].First == t[k].Last {
			n++
		}
	}
	return n
}

// scan visits the overlapping leaves under two nodes.
func (s *descent) scan(i, j int32, visit func(i, j int32)) {
	var listA, listB [few]int32
	leavesA, leavesB := listA[:s.a.leaves(i, &listA)], listB[:s.b.leaves(j, &listB)]
	for _, leaf := range leavesA {
		at := s.place(leaf)
		if at.misses(&s.b[j]) != 0 {
			continue
		}
		var met uint64
		for k, other := range leavesB {
			met |= (at.misses(&s.b[other]) ^ 1) << (k % few)
		}
		for ; met != 0; met &= met - 1 {
			visit(s.a[leaf].First, s.b[leavesB[bits.TrailingZeros64(met)]].First)
		}
	}
}

// misses is 1 if b and n do not overlap, else 0.
func (b box) misses(n *Node) uint64 {
	x := b.half.X + n.Half.X - math.Abs(n.Mid.X-b.mid.X)
	y := b.half.Y + n.Half.Y - math.Abs(n.Mid.Y-b.mid.Y)
	return (math.Float64bits(x) | math.Float64bits(y)) >> 63
}

// score returns a lower bound of the distance or the time between two boxes.
func (s *descent) score(a box, j int32) float64 {
	to, half := s.b[j].Mid.Sub(a.mid), s.b[j].Half.Add(a.half)
	if s.delta != (geom.Vec{}) {
		inX, outX := slab(to.X, half.X, s.delta.X)
		inY, outY := slab(to.Y, half.Y, s.delta.Y)
		if in := max(0, inX, inY); in <= min(outX, outY) {
			return in
		}
		return math.Inf(1)
	}
	room := half.Sub(to.Abs())
	if s.query.Limit <= 0 {
		return -min(0, room.X, room.Y)
	}
	return geom.Vec{X: min(0, room.X), Y: min(0, room.Y)}.Len()
}

// slab returns the times between which speed*t is within half of to.
func slab(to, half, speed float64) (in, out float64) {
	if speed == 0 {
		if math.Abs(to) > half {
			return math.Inf(1), math.Inf(-1)
		}
		return math.Inf(-1), math.Inf(1)
	}
	half = math.Copysign(half, speed)
	return (to - half) / speed, (to + half) / speed
}
