package composite

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A way is a straight move of b that frees it from a, and the last pieces to part.
type way struct {
	dir    vec
	length float64
	normal vec
	a, b   Piece // b as it stands once moved
}

// depth is how far the face that b leaves by has to be pushed back.
func (w *way) depth() float64 { return float64(w.length * w.normal.Dot(w.dir)) }

const diagonal = math.Sqrt2 / 2

var compass = [8]vec{
	{Y: 1}, {Y: -1}, {X: 1}, {X: -1},
	{X: diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}, {X: -diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal},
}

// budget is how many pairs of pieces a search may look at. Two large outlines
// can be tangled so that every step of every way meets thousands.
const budget = 1 << 16

type escaper struct {
	a, b  Instance
	tol   float64
	best  way
	work  int     // pairs and steps so far
	tried [16]vec // the latest directions, as many lead to one face
	tries int
}

// escape replaces m, a contact inside a shape, with the one at the end of the
// shortest way out that it finds. There the shapes touch and do not overlap, so
// the normal is one of their true surfaces. Hints are directions, or zero.
func escape(a, b *Instance, tol float64, hints [2]vec, m *geom.Manifold) {
	e := escaper{a: *a, b: *b, tol: tol, best: way{length: math.Inf(1)}}
	apart := b.Pos.Sub(a.Pos).Add(b.Rot.Apply(b.Tree[0].Mid)).Sub(a.Rot.Apply(a.Tree[0].Mid))
	// The limit grows from small, so that a large shape is searched only nearby.
	sizeA, sizeB := a.Tree[0].Half.Reach(), b.Tree[0].Half.Reach()
	limit := max(3*min(sizeA, sizeB), max(sizeA, sizeB)/4096, 64*tol)
	for range 10 {
		if e.tryAll([3]vec{hints[0], hints[1], apart.Unit()}, m.Depth, limit); e.found() {
			e.report(m)
			return
		}
		limit, e.tried = limit*4, [16]vec{}
	}
	if e.fromOutside(m.Normal, apart.Len()+float64(2*(sizeA+sizeB))); e.found() {
		e.report(m)
	}
}

func (e *escaper) found() bool { return e.best.a.Poly != nil }

// tryAll looks along the hints and then all round, as the answer may well be
// exact. Between two concave outlines, where it cannot be and costs most, a hint
// that works is enough. No way is shorter than least.
func (e *escaper) tryAll(hints [3]vec, least, limit float64) {
	hasty := e.a.Convex == nil && e.a.Outline != nil && e.b.Convex == nil && e.b.Outline != nil
	for _, dir := range hints {
		if e.try(dir, limit); hasty && e.best.length <= 2*least {
			return
		}
	}
	if hasty && e.found() {
		return
	}
	for _, dir := range compass {
		e.try(e.a.Rot.Apply(dir), limit)
	}
}

// fromOutside finds the last way out along dir, which takes one search however
// tangled the shapes are. They are apart once b has moved by far.
func (e *escaper) fromOutside(dir vec, far float64) {
	moved := e.b
	moved.Pos, e.work = moved.Pos.AddScaled(dir, far), 0
	if w, ok := e.march(dir, max(0, far-e.meet(&moved, dir.Neg(), far)), far); ok {
		e.best = w
	}
}

// try looks along dir, and then along the normal of each face that it leaves by,
// which is the shortest way through that face.
func (e *escaper) try(dir vec, limit float64) {
	const slant = 1.125 // a way within 22.5° of the shortest is no longer than this
	for range 12 {
		if dir == (vec{}) || slices.Contains(e.tried[:], dir) {
			return
		}
		e.tried[e.tries%len(e.tried)] = dir
		e.tries++
		w, ok := e.march(dir, 0, min(limit, float64(e.best.length*slant)+e.tol))
		if !ok {
			return
		}
		if w.length < e.best.length-e.tol || w.length <= e.best.length+e.tol && w.depth() > e.best.depth()+e.tol {
			e.best = w
		}
		if w.depth() >= e.best.length-e.tol {
			return
		}
		dir = w.normal
	}
}

// march moves b along dir until it is free, and reports false beyond limit. It
// looks a little past each stop, so as not to take a seam for a gap.
func (e *escaper) march(dir vec, from, limit float64) (way, bool) {
	step := float64(8 * e.tol)
	w, moved := way{dir: dir, length: from}, e.b
	for ; e.work < budget && w.length <= limit; e.work++ {
		at := w.length + step
		moved.Pos = e.b.Pos.AddScaled(dir, at)
		if on := e.leave(&moved, step, &w); on > 0 {
			w.length = at + on
		} else if _, inside := nested(&e.a, &moved, e.tol); inside {
			w.length = at + e.meet(&moved, dir, limit-at)
		} else {
			return w, w.a.Poly != nil
		}
	}
	return w, false
}

// leave returns how much farther the pieces that touch now, or just did, stay in
// touch, and notes the last pair in w.
func (e *escaper) leave(moved *Instance, step float64, w *way) float64 {
	latest, fittest := math.Inf(-1), 0.0
	eachPiece(&e.a, moved, &boxtree.Query{Margin: 3 * step}, func(a, b Piece) {
		if e.work++; convex.SegmentsApart(&a.Body, &b.Body, 3*step) {
			return
		}
		var l convex.Line
		l.Set(&b.Body, w.dir, &a.Body)
		if !l.Cuts(-e.tol) {
			return
		}
		var h geom.Hit
		if l.Last(e.tol, &h); h.Fraction < max(latest-e.tol, -2*step) || l.First() > 0 {
			return
		}
		// In a tie, a normal of the true surfaces wins, and then the squarer one.
		sharp := h.Normal != h.Other && h.Fraction <= 0
		sound := !sharp || pickFace(moved, w.dir, &e.a, &h, e.tol)
		fit := h.Normal.Dot(w.dir)
		if sound {
			fit++
		}
		if h.Fraction > latest+e.tol || fit > fittest {
			latest, fittest = h.Fraction, fit
			b.Body = b.Moved(w.dir.Scale(h.Fraction))
			w.normal, w.a, w.b = h.Normal, a, b
		}
	})
	return latest
}

// meet returns how far moved goes along dir before two pieces touch.
func (e *escaper) meet(moved *Instance, dir vec, limit float64) float64 {
	first := math.Inf(1)
	query := boxtree.Query{Delta: dir, Limit: limit, Margin: 2 * e.tol}
	eachPiece(moved, &e.a, &query, func(b, a Piece) {
		var l convex.Line
		if l.Set(&b.Body, dir, &a.Body); l.Cuts(-e.tol) {
			if t := l.First(); t > 0 && t < first {
				first, query.Limit = t, min(query.Limit, t)
			}
		}
	})
	return first
}

func (e *escaper) report(m *geom.Manifold) {
	w := &e.best
	normal, depth := w.normal, max(0, w.depth())
	if depth < w.length/4 && w.length > 16*e.tol {
		// Pushing off so steep a face would take many rounds to get anywhere.
		normal, depth = w.dir, w.length
	}
	if contactPieces(&w.a, &w.b, 32*e.tol, m) {
		for i := range m.Count {
			m.Points[i] = m.Points[i].AddScaled(normal, depth*-0.5)
		}
	}
	m.Normal, m.Depth = vec{}.Add(normal), depth
}
