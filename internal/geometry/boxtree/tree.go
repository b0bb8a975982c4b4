// Package boxtree indexes the parts of a shape in a fixed tree of boxes, and
// finds the pairs of parts of two shapes that a query must look at.
package boxtree

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Node is the box around a run of items.
type Node struct {
	Mid, Half   geom.Vec
	First, Last int32 // the items
}

// Leaf returns the node of a tree of one item.
func Leaf(r geom.Rect) Node { return Node{Mid: r.Mid(), Half: r.Max.Sub(r.Min).Scale(0.5)} }

// A Tree is nodes in depth-first order. Its first node alone is a tree of one item.
type Tree []Node

// New builds a tree by halving the list, so items close in it should be close
// in space, as the edges of an outline are.
func New(boxes []geom.Rect) Tree { return Rebuild(nil, boxes) }

// Rebuild is New in the memory of an old tree.
func Rebuild(old Tree, boxes []geom.Rect) Tree {
	size := 2*len(boxes) - 1
	t := slices.Grow(old[:0], size)[:size]
	t.build(0, boxes, 0, int32(len(boxes)-1))
	return t
}

func (t Tree) build(i int32, boxes []geom.Rect, first, last int32) geom.Rect {
	t[i].First, t[i].Last = first, last
	r := boxes[first]
	if first < last {
		left, right := t.Children(i)
		mid := (first + last) / 2
		r = t.build(left, boxes, first, mid).Union(t.build(right, boxes, mid+1, last))
	}
	leaf := Leaf(r)
	t[i].Mid, t[i].Half = leaf.Mid, leaf.Half
	return r
}

// IsLeaf reports whether node i has no children.
func (t Tree) IsLeaf(i int32) bool { return t[i].First == t[i].Last || len(t) == 1 }

// Children returns the two nodes under node i.
func (t Tree) Children(i int32) (left, right int32) {
	return i + 1, i + 2 + (t[i].Last-t[i].First)&^1
}

// Overlapping appends the items whose boxes overlap r, in their order. r must have room for their rounding.
func (t Tree) Overlapping(list []int32, r geom.Rect) []int32 {
	around := Leaf(r)
	at := box{around.Mid, around.Half}
	for i := int32(0); int(i) < len(t); i++ {
		if n := &t[i]; at.misses(n) != 0 {
			i += 2 * (n.Last - n.First) // past all the nodes under it
		} else if n.First == n.Last {
			list = append(list, n.First)
		}
	}
	return list
}

// Arrange orders items for [New], so that each half of the list is one side of a line.
func Arrange[T any](items []T, centre func(T) geom.Vec) {
	if len(items) < 3 {
		return
	}
	r := geom.Around(centre(items[0]))
	for _, item := range items {
		r = r.Union(geom.Around(centre(item)))
	}
	axis := geom.Vec{X: 1}
	if r.Max.Y-r.Min.Y > r.Max.X-r.Min.X {
		axis = axis.Left()
	}
	// Stable, so that the order does not depend on the release of Go.
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(centre(a).Dot(axis), centre(b).Dot(axis)) })
	half := (len(items) + 1) / 2
	Arrange(items[:half], centre)
	Arrange(items[half:], centre)
}

// Cover returns the box around all items, given the box of each in the world. It
// skips the nodes that lie within what it has so far.
func (v View) Cover(box func(item int32) geom.Rect) geom.Rect {
	return v.cover(0, box(v.Tree[0].Last), box)
}

func (v View) cover(i int32, r geom.Rect, box func(item int32) geom.Rect) geom.Rect {
	n := &v.Tree[i]
	mid, half := v.Pos.Add(v.Rot.Apply(n.Mid)), v.Rot.Span(n.Half)
	switch {
	case r.Union(geom.Rect{Min: mid.Sub(half), Max: mid.Add(half)}) == r:
		return r
	case v.Tree.IsLeaf(i):
		return r.Union(box(n.First))
	}
	left, right := v.Tree.Children(i)
	return v.cover(right, v.cover(left, r, box), box)
}

// Filter is Overlapping for a few boxes that have no tree.
func Filter(found []int32, boxes []geom.Rect, box geom.Rect) []int32 {
	for i := range boxes {
		if boxes[i].Overlaps(box) {
			found = append(found, int32(i))
		}
	}
	return found
}
