package convex

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Buffer is a Poly with room for a small shape. It must not be copied once set.
type Buffer struct {
	Poly
	v [block]vec
	n [2]vec
}

var boxNormals = [4]vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// SetCircle makes b a circle around the origin.
func (b *Buffer) SetCircle(radius float64) {
	b.v[0] = vec{}
	b.set(b.v[:1], nil, radius, radius)
}

// SetCapsule makes b the points within radius of the segment from p to q.
func (b *Buffer) SetCapsule(p, q vec, radius float64) {
	b.v[0], b.v[1] = p, q
	d := q.Sub(p)
	square := d.Dot(d)
	reach := math.Abs(p.X) + math.Abs(p.Y) + radius
	if square < geom.Tiny*geom.Tiny {
		b.set(b.v[:1], nil, radius, reach)
		return
	}
	length := math.Sqrt(square)
	d = vec{X: d.X / length, Y: d.Y / length}
	b.n[0], b.n[1] = d.Right(), d.Left()
	b.set(b.v[:2], b.n[:], radius, reach+length)
}

// SetSegment makes b the segment from p to q, given the unit normal on its right.
func (b *Buffer) SetSegment(p, q, normal vec) {
	b.v[0], b.v[1], b.n[0], b.n[1] = p, q, normal, vec{}.Sub(normal)
	b.set(b.v[:2], b.n[:], 0, geom.Max(p.Reach(), q.Reach()))
}

// SetBox makes b a box around the origin.
func (b *Buffer) SetBox(w, h float64) {
	x, y := float64(w*0.5), float64(h*0.5)
	if x < geom.Tiny || y < geom.Tiny {
		b.SetCapsule(vec{X: -x, Y: -y}, vec{X: x, Y: y}, 0)
		return
	}
	setCorners(&b.v, x, y)
	b.set(b.v[:], boxNormals[:], 0, x+y)
}

func setCorners(v *[4]vec, x, y float64) {
	v[0], v[1], v[2], v[3] = vec{X: x, Y: -y}, vec{X: x, Y: y}, vec{X: -x, Y: y}, vec{X: -x, Y: -y}
}

func (b *Buffer) set(v, n []vec, radius, reach float64) {
	b.V, b.N, b.R, b.Reach, b.Smooth = v, n, radius, reach, nil
}

// Compare orders points by x, then y.
func Compare(a, b vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// Hull returns the convex hull of one or more points, rounded by radius.
func Hull(points []vec, radius float64) Poly {
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, Compare)
	sorted = slices.Compact(sorted)
	ring := sorted
	if len(sorted) > 2 {
		ring = appendSide(nil, sorted)
		slices.Reverse(sorted)
		ring = dropStraight(appendSide(ring, sorted))
		// The least point may have been dropped. Starting at the least that is left
		// makes the hull of a hull's own points the same hull.
		if least := slices.Index(ring, slices.MinFunc(ring, Compare)); least > 0 {
			ring = slices.Concat(ring[least:], ring[:least])
		}
	}
	n := len(ring)
	padded := (n + block - 1) / block * block
	store := slices.Repeat(ring[:1], 2*padded) // in one piece, so that a query reads few cache lines
	p := Poly{V: store[:n:padded], R: radius, Reach: geom.Around(ring...).Reach() + radius}
	copy(p.V, ring)
	if n > 1 {
		normals := store[padded:]
		for i := range n {
			normals[i] = p.edge(i).Unit().Right()
		}
		for i := n; i < padded; i++ {
			normals[i] = normals[0]
		}
		p.N = normals[:n]
	}
	return p
}

// A Room holds the vertices and normals of a small Hull. Right behind the Poly,
// they can be fetched with it, without waiting for its pointers.
type Room [2 * small]vec

// MoveInto moves p's numbers into room, if they fit.
func (p *Poly) MoveInto(room *Room) {
	if padded := cap(p.V); padded <= small {
		copy(room[:], p.V[:padded])
		copy(room[padded:], p.N[:cap(p.N)])
		p.V, p.N = room[:len(p.V):padded], room[padded:][:len(p.N)]
	}
}

// appendSide appends the part of the hull that runs from the first sorted point
// up to the last, which it leaves out.
func appendSide(ring, sorted []vec) []vec {
	start := len(ring)
	for _, p := range sorted {
		for len(ring) >= start+2 && geom.Orient(ring[len(ring)-2], ring[len(ring)-1], p) <= 0 {
			ring = ring[:len(ring)-1]
		}
		ring = append(ring, p)
	}
	return ring[:len(ring)-1]
}

// dropStraight removes vertices that turn by no more than rounding, so that the
// computed normals go round in order.
func dropStraight(ring []vec) []vec {
	straight := func(a, b, c vec) bool {
		in, out := b.Sub(a).Unit(), c.Sub(b).Unit()
		return in.Dot(out) > 0 && in.Cross(out) < 0x1p-49
	}
	kept := ring[:0]
	for _, p := range ring {
		for len(kept) >= 2 && straight(kept[len(kept)-2], kept[len(kept)-1], p) {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, p)
	}
	for n := len(kept); n > 2; n = len(kept) {
		switch {
		case straight(kept[n-2], kept[n-1], kept[0]):
			kept = kept[:n-1]
		case straight(kept[n-1], kept[0], kept[1]):
			kept = kept[1:]
		default:
			return kept
		}
	}
	return kept
}
