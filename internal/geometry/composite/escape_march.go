package composite

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// This file follows one direction out of an overlap, from one pair of pieces to the next.

// march moves b along dir until it is free, and reports false beyond limit. It
// looks a little past each stop, so as not to take a seam for a gap.
func (e *escaper) march(dir vec, from, limit float64) (way, bool) {
	step := float64(8 * e.tol)
	w, moved := way{dir: dir, length: from}, e.b
	for ; e.work < budget && w.length <= limit; e.work++ {
		at := w.length + step
		moved.Pos = e.b.Pos.AddScaled(dir, at)
		on, ahead := e.leave(&moved, step, &w)
		if on <= 0 {
			if !e.staysInside(&moved, &w) {
				return w, w.a.Poly != nil
			}
			on = ahead
		}
		if on <= 0 {
			on = e.meet(&moved, dir, limit-at)
		}
		w.length = at + on
	}
	return w, false
}

// staysInside reports whether b, which no pair of pieces holds at the end of w,
// overlaps a all the same. moved is b a step farther on.
func (e *escaper) staysInside(moved *Instance, w *way) bool {
	if e.flush {
		stop := e.b
		stop.Pos = stop.Pos.AddScaled(w.dir, w.length)
		return sunk(&e.a, &stop, e.tol)
	}
	_, inside := nested(&e.a, moved, e.tol)
	return inside
}

// leave returns how much farther the pieces that touch now, or just did, stay in
// touch, and notes the last pair in w.
//
// A pair that has width cannot hide in a seam, so it holds b only by a real
// overlap, and b may stop in a gap that it just fits. Those that b is only now
// running into are counted apart, in ahead. So are those that a segment runs into end on.
func (e *escaper) leave(moved *Instance, step float64, w *way) (latest, ahead float64) {
	latest = math.Inf(-1)
	fittest := 0.0
	endOn := !e.wide && (e.a.liesAlong(w.dir, e.tol) || e.b.liesAlong(w.dir, e.tol))
	e.eachAtStop(moved, w.length+step, 3*step, func(a, b Piece) {
		e.work++
		if convex.SegmentsApart(&a.Body, &b.Body, 3*step) {
			return
		}
		var l convex.Line
		l.Set(&b.Body, w.dir, &a.Body)
		wide := e.wide || e.flush && a.Backed() && b.Backed() || a.isWide(e.tol) && b.isWide(e.tol)
		if !l.Cuts(-e.tol) || wide && !l.Cuts(e.tol) {
			return
		}
		var h geom.Hit
		l.Last(e.tol, &h)
		if h.Fraction < max(latest-e.tol, -2*step) {
			return
		}
		first := l.First()
		// Nearly along a seam, one step does not cross the crack that rounding leaves.
		if first > 0 && (wide || convex.Measure(&a.Body, &b.Body).Sep > e.tol) {
			return
		}
		// Parallel edges meet and part at once, so only the way that they face tells which it is.
		leaving := e.flush && b.Outward().Dot(w.dir) < 0 && a.Outward().Dot(w.dir) > 0
		if (wide || endOn) && !leaving && first > -step-e.tol {
			ahead = max(ahead, h.Fraction)
			return
		}
		// In a tie, a normal of the true surfaces wins, and then the squarer one.
		sharp := h.Normal != h.Other && h.Fraction <= 0
		t := touch{moved, &e.a, &b, &a, w.dir.Scale(h.Fraction), e.tol}
		fit := 0.0
		if !sharp || t.pickFace(&h) {
			fit = 1
		}
		fit += h.Normal.Dot(w.dir)
		better := fit > fittest
		if math.Abs(fit-fittest) <= geom.Rounding && w.a.Poly != nil && (e.a.HasParts() || e.b.HasParts()) {
			byPlace := cmp.Or(comparePoints(h.Point, w.point, e.tol), comparePoints(a.Pos, w.a.Pos, e.tol))
			better = cmp.Or(a.compare(w.a.label), b.compare(w.b.label), byPlace) < 0
		}
		if h.Fraction > latest+e.tol || better {
			latest, fittest = h.Fraction, fit
			b.Body = b.Moved(t.shift)
			w.normal, w.point, w.a, w.b = h.Normal, h.Point, a, b
		}
	})
	return latest, ahead
}

// eachAtStop visits the pairs of pieces within margin of each other, when b has moved by length.
func (e *escaper) eachAtStop(moved *Instance, length, margin float64, visit func(a, b Piece)) {
	if e.schedule.usable {
		e.schedule.each(length, func(i, j int32) { visit(e.a.piece(i), moved.piece(j)) })
		return
	}
	eachPiece(&e.a, moved, &boxtree.Query{Margin: margin}, visit)
}

// meet returns how far moved goes along dir before two pieces touch.
func (e *escaper) meet(moved *Instance, dir vec, limit float64) float64 {
	first := math.Inf(1)
	query := boxtree.Query{Delta: dir, Limit: limit, Margin: 2 * e.tol}
	eachPiece(moved, &e.a, &query, func(b, a Piece) {
		var l convex.Line
		l.Set(&b.Body, dir, &a.Body)
		if l.Cuts(-e.tol) {
			if t := l.First(); t > 0 && t < first {
				first, query.Limit = t, min(query.Limit, t)
			}
		}
	})
	return first
}
