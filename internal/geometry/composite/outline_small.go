package composite

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// This file is the fast path for two small outlines, such as rocks. Each keeps its edges in a flat list too,
// and going over all of those is several times quicker than walking two trees and placing each piece. It only
// rules pairs of edges out, with room to spare for rounding. The plain code works on the rest, so no result changes.

// maxSmallEdges is the most edges of a small outline.
const maxSmallEdges = 32

// A segment is an edge of a small outline, without its joints.
type segment struct{ from, to, normal vec }

func segmentsOf(edges []surface.Edge) []segment {
	if len(edges) > maxSmallEdges {
		return nil
	}
	segments := make([]segment, len(edges))
	for i := range edges {
		e := &edges[i]
		if slices.ContainsFunc(edges, func(next surface.Edge) bool { return next.From == e.To && geom.SameDirection(next.Normal, e.Normal) }) {
			return nil // a face of several edges is deeper in another shape than any one of them
		}
		segments[i] = segment{e.From, e.To, e.Normal}
	}
	return segments
}

// segments returns the edges of a small outline, and nil for any other shape.
func (p *Instance) segments() []segment {
	if p.Kind != OutlineKind {
		return nil
	}
	return p.Outline.segments
}

// DropFastPath leaves an outline to the plain path, for a test to compare with.
func (o *Outline) DropFastPath() { o.segments = nil }

// heights returns how far each end of s lies in front of another segment.
func (s *segment) heights(over *segment) (low, high float64) {
	p, q := s.from.Sub(over.from).Dot(over.normal), s.to.Sub(over.from).Dot(over.normal)
	return geom.Min(p, q), geom.Max(p, q)
}

// reaches fills in how far each segment reaches along dir, and returns the farthest.
func reaches(segments []segment, dir vec, each *[maxSmallEdges]float64) float64 {
	// Measured from any one point, the farthest is not negative. Such numbers order
	// as their bits do, and integers compare faster.
	base, farthest := segments[0].from.Dot(dir), int64(0)
	for i := range segments {
		ends := [2]float64{segments[i].from.Dot(dir), segments[i].to.Dot(dir)}
		reach := ends[signBit(ends[0]-ends[1])]
		each[i%maxSmallEdges], farthest = reach, max(farthest, int64(math.Float64bits(reach-base)))
	}
	return base + math.Float64frombits(uint64(farthest))
}

// A crossing is an edge of each of two small outlines, and about how deep they cross.
type crossing struct {
	i, j  int32
	depth float64
}

// crossings holds the deepest of them. Two edges that share a vertex often tie.
type crossings struct {
	list  [8]crossing
	count int
	apart bool // a line separates the two outlines
}

// find lists the pairs of edges that may touch and be the deepest. It reports
// false if either shape is not a small outline, or there are too many.
func (c *crossings) find(a, b *Instance, tol float64) bool {
	segmentsA, segmentsB := a.segments(), b.segments()
	if segmentsA == nil || segmentsB == nil {
		return false
	}
	// Work in the coordinates of a. Along the line between the two, only the
	// edges in the band that both reach into can meet.
	rot, off := a.Rot.Inverse().Mul(b.Rot), a.local(b.Pos)
	axis := rot.Apply(b.Tree[0].Mid).Add(off).Sub(a.Tree[0].Mid)
	gap := off.Dot(axis) - float64(4*tol*(math.Abs(axis.X)+math.Abs(axis.Y)))
	var reachA, reachB [maxSmallEdges]float64
	frontA, frontB := reaches(segmentsA, axis, &reachA), reaches(segmentsB, rot.Undo(axis).Neg(), &reachB)
	c.apart = frontA+frontB < gap
	if c.apart {
		return true
	}
	var near [maxSmallEdges]segment
	var index [maxSmallEdges]int32
	count := 0
	for j := range segmentsB {
		if s := &segmentsB[j]; frontA+reachB[j] >= gap {
			near[count], index[count] = segment{rot.Apply(s.from).Add(off), rot.Apply(s.to).Add(off), rot.Apply(s.normal)}, int32(j)
			count++
		}
	}
	least := -tol
	for i := range segmentsA {
		if reachA[i]+frontB < gap {
			continue
		}
		for k := range near[:count] {
			low, high := near[k].heights(&segmentsA[i])
			depth := geom.Min(-low, high)
			if depth < least {
				continue
			}
			low, high = segmentsA[i].heights(&near[k])
			depth = geom.Min(depth, geom.Min(-low, high))
			if depth < least {
				continue
			}
			least = max(least, depth-float64(16*tol))
			if !c.add(crossing{int32(i), index[k], depth}, least) {
				return false
			}
		}
	}
	return true
}

// add drops the crossings that are shallower than least, and appends one if there is room.
func (c *crossings) add(x crossing, least float64) bool {
	kept := 0
	for _, old := range c.list[:c.count] {
		if old.depth >= least {
			c.list[kept] = old
			kept++
		}
	}
	if kept == len(c.list) {
		return false
	}
	c.list[kept], c.count = x, kept+1
	return true
}

func signBit(x float64) uint64 { return math.Float64bits(x) >> 63 }

// listCrossings is listPairs for two small outlines, and does nothing for other shapes. It leaves out
// the pairs that others cross more deeply. apart says that a line separates the two shapes.
func (s *Scratch) listCrossings(a, b *Instance, skin float64) (small, apart bool) {
	var c crossings
	if !c.find(a, b, skin) {
		return false, !a.HasParts() && !b.HasParts() && hullsApart(a, b, skin)
	}
	s.sides[0], s.sides[1], s.pairs = s.sides[0][:0], s.sides[1][:0], s.pairs[:0]
	for k, x := range c.list[:c.count] {
		s.sides[0], s.sides[1] = append(s.sides[0], a.piece(x.i)), append(s.sides[1], b.piece(x.j))
		// An edge that is in several pairs keeps its first place.
		first := func(same func(crossing) bool) int32 { return int32(slices.IndexFunc(c.list[:k+1], same)) }
		s.pairs = append(s.pairs, pair{first(func(y crossing) bool { return y.i == x.i }), first(func(y crossing) bool { return y.j == x.j })})
	}
	return true, c.apart
}

// hullsApart is a quick test for two small wholes, whose boxes overlap far more
// often than their hulls do.
func hullsApart(a, b *Instance, skin float64) bool {
	hullA, hullB := a.hull(), b.hull()
	return len(hullA.V)+len(hullB.V) <= maxSmallEdges && convex.Apart(&hullA.Body, &hullB.Body, skin)
}
