package boxtree

import (
	"math"

	"github.com/carom/carom/internal/geom"
)

// A View is a tree at a pose.
type View struct {
	Tree Tree
	Pos  geom.Vec
	Rot  geom.Rot
}

// A Probe says which pairs a search wants. With no Delta, it is those within a
// distance of Limit. With one, it is those that meet by the time Limit while
// the first tree moves along it. A visitor lowers Limit as it finds better ones.
type Probe struct {
	Delta  geom.Vec
	Limit  float64
	Margin float64 // added to the boxes; it must cover their rounding
}

// search works in the coordinates of b, where b's boxes stay tight.
type search struct {
	a, b       Tree
	rot        geom.Rot
	off, delta geom.Vec
	probe      *Probe
}

// Pairs calls visit for the pairs of items that p may want, near ones first.
func Pairs(a, b View, p *Probe, visit func(i, j int32)) {
	s := search{a.Tree, b.Tree, b.Rot.Inverse().Mul(a.Rot), b.Rot.Undo(a.Pos.Sub(b.Pos)), b.Rot.Undo(p.Delta), p}
	if box := s.place(0); s.score(box, 0) <= p.Limit {
		s.descend(0, box, 0, visit)
	}
}

type box struct{ mid, half geom.Vec }

func (s *search) place(i int32) box {
	n, margin := &s.a[i], geom.Vec{X: s.probe.Margin, Y: s.probe.Margin}
	return box{s.rot.Apply(n.Mid).Add(s.off), s.rot.Span(n.Half).Add(margin)}
}

// descend splits the larger of two nodes. at is the box of i.
func (s *search) descend(i int32, at box, j int32, visit func(i, j int32)) {
	leafA, leafB := s.a.IsLeaf(i), s.b.IsLeaf(j)
	if leafA && leafB {
		visit(s.a[i].First, s.b[j].First)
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
	if score <= s.probe.Limit {
		s.descend(i, at, j, visit)
		if score2 <= s.probe.Limit {
			s.descend(i2, at2, j2, visit)
		}
	}
}

// score returns a lower bound of the distance or the time between two boxes.
func (s *search) score(a box, j int32) float64 {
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
	if s.probe.Limit <= 0 {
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
