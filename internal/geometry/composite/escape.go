package composite

import (
	"cmp"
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
	point  vec   // where they part, on a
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
	a, b     Instance
	tol      float64
	wide     bool // one shape is a single piece that has width
	best     way
	work     int     // pairs and steps so far
	tried    [16]vec // the latest directions, as many lead to one face
	tries    int
	schedule schedule // of the latest direction
}

// escape replaces m, a contact inside a shape, with the one at the end of the
// shortest way out that it finds. There the shapes touch and do not overlap, so
// the normal is one of their true surfaces. Hints are directions, or zero. It
// reports false, and leaves m, if it finds no way within the length longest.
func escape(a, b *Instance, tol float64, hints [2]vec, longest float64, m *geom.Manifold) bool {
	e := escaper{a: *a, b: *b, tol: tol, wide: a.isWide(tol) || b.isWide(tol), best: way{length: math.Inf(1)}}
	apart := b.Pos.Sub(a.Pos).Add(b.Rot.Apply(b.Tree[0].Mid)).Sub(a.Rot.Apply(a.Tree[0].Mid))
	// The limit grows from small, so that a large shape is searched only nearby.
	sizeA, sizeB := a.Tree[0].Half.Reach(), b.Tree[0].Half.Reach()
	limit := max(3*min(sizeA, sizeB), max(sizeA, sizeB)/4096, 64*tol)
	for range 10 {
		e.tryAll([3]vec{hints[0], hints[1], apart.Unit()}, m.Depth, min(limit, longest))
		if e.found() || limit >= longest {
			return e.report(m)
		}
		limit, e.tried = limit*4, [16]vec{}
	}
	e.fromOutside(m.Normal, apart.Len()+float64(2*(sizeA+sizeB)))
	return e.report(m)
}

func (e *escaper) found() bool { return !math.IsInf(e.best.length, 1) }

// tryAll looks along the hints and then all round, as the answer may well be
// exact. Between two concave outlines, where it cannot be and costs most, a hint
// that works is enough. No way is shorter than least.
func (e *escaper) tryAll(hints [3]vec, least, limit float64) {
	hasty := e.a.Convex == nil && e.a.Outline != nil && e.b.Convex == nil && e.b.Outline != nil
	for _, dir := range hints {
		e.try(dir, limit)
		if hasty && e.best.length <= 2*least {
			return
		}
	}
	if hasty && e.found() {
		return
	}
	for _, dir := range compass {
		e.try(e.a.Rot.Apply(dir), limit)
	}
	if least <= e.tol {
		e.tryAlong(&e.a, limit)
		e.tryAlong(&e.b, limit)
	}
}

// tryAlong draws a segment back along itself, veering a little to each side. One
// that lies against a wall of a narrow notch has no other short way out.
func (e *escaper) tryAlong(p *Instance, limit float64) {
	if p.Kind != ConvexKind || len(p.Convex.V) != 2 || e.wide {
		return
	}
	const veer = 0x1p-10
	normal := p.Rot.Apply(p.Convex.N[0])
	for _, along := range [2]vec{normal.Left(), normal.Right()} {
		e.try(along.AddScaled(normal, veer).Unit(), limit)
		e.try(along.AddScaled(normal, -veer).Unit(), limit)
	}
}

// fromOutside finds the last way out along dir, which takes one search however
// tangled the shapes are. They are apart once b has moved by far.
func (e *escaper) fromOutside(dir vec, far float64) {
	moved := e.b
	moved.Pos, e.work = moved.Pos.AddScaled(dir, far), 0
	e.schedule.set(&e.a, &e.b, dir, e.tol)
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
		w, ok := e.look(dir, min(limit, float64(e.best.length*slant)+e.tol))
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

// look is march from the start. Where a schedule can tell the way, it leaves out the pieces.
func (e *escaper) look(dir vec, limit float64) (way, bool) {
	e.schedule.set(&e.a, &e.b, dir, e.tol)
	if x, sure := e.schedule.exit(); sure {
		if x.last > limit {
			return way{}, false
		}
		moved := e.b
		moved.Pos = moved.Pos.AddScaled(dir, x.last+x.spare())
		if _, inside := nestedWholes(&e.a, &moved); !inside {
			return way{dir: dir, length: x.last, normal: x.normal(&e.a, &e.b, dir)}, true
		}
	}
	return e.march(dir, max(buried(&e.b, &e.a, dir, limit), buried(&e.a, &e.b, dir.Neg(), limit)), limit)
}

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
			if _, inside := nested(&e.a, &moved, e.tol); !inside {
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

// leave returns how much farther the pieces that touch now, or just did, stay in
// touch, and notes the last pair in w.
//
// A pair that has width cannot hide in a seam, so it holds b only by a real
// overlap, and b may stop in a gap that it just fits. Those that b is only now
// running into are counted apart, in ahead.
func (e *escaper) leave(moved *Instance, step float64, w *way) (latest, ahead float64) {
	latest = math.Inf(-1)
	fittest := 0.0
	e.eachAtStop(moved, w.length+step, 3*step, func(a, b Piece) {
		e.work++
		if convex.SegmentsApart(&a.Body, &b.Body, 3*step) {
			return
		}
		var l convex.Line
		l.Set(&b.Body, w.dir, &a.Body)
		wide := e.wide || a.isWide(e.tol) && b.isWide(e.tol)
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
		if wide && first > -step-e.tol {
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

// report fills m from the best way, if there is one.
func (e *escaper) report(m *geom.Manifold) bool {
	w, found := &e.best, e.found()
	if found && w.a.Poly == nil { // a schedule has told the way, and its pieces are still to be found
		e.schedule.set(&e.a, &e.b, w.dir, e.tol)
		*w, found = e.march(w.dir, 0, 2*w.length)
	}
	if !found {
		return false
	}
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
	return true
}
