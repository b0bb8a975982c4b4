package parts

import (
	"math"

	"github.com/carom/carom/internal/boxtree"
	"github.com/carom/carom/internal/convex"
	"github.com/carom/carom/internal/geom"
)

// A way is a straight move of b that frees it from a, and the last pieces to part.
type way struct {
	dir    vec
	length float64
	normal vec
	a, b   piece // b as it stands once moved
}

// depth is how far the face that b leaves by has to be pushed back.
func (w *way) depth() float64 { return float64(w.length * w.normal.Dot(w.dir)) }

const diagonal = math.Sqrt2 / 2

var compass = [8]vec{
	{Y: 1}, {Y: -1}, {X: 1}, {X: -1},
	{X: diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}, {X: -diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal},
}

type escaper struct {
	a, b *Placed
	tol  float64
	best way
}

// escape replaces m, a contact inside a shape, with the one at the end of the
// shortest way out that it finds. There the shapes touch and do not overlap, so
// the normal is one of their true surfaces.
func escape(a, b *Placed, tol float64, m *geom.Manifold) {
	e := escaper{a: a, b: b, tol: tol, best: way{length: math.Inf(1)}}
	sizeA, sizeB := a.Tree[0].Half.Reach(), b.Tree[0].Half.Reach()
	// The limit grows from small, so that a large shape is searched only nearby.
	limit := max(3*m.Depth, min(sizeA, sizeB)/2, max(sizeA, sizeB)/4096, 64*tol)
	for range 10 {
		e.try(m.Normal, limit)
		for _, dir := range compass {
			e.try(a.Rot.Apply(dir), limit)
		}
		if e.best.a.Poly != nil {
			e.report(m)
			return
		}
		limit *= 4
	}
}

// try looks along dir, and then along the normal of each face that it leaves by,
// which is the shortest way through that face.
func (e *escaper) try(dir vec, limit float64) {
	const slant = 1.125 // a way within 22.5° of the shortest is no longer than this
	for range 12 {
		w, ok := e.march(dir, min(limit, float64(e.best.length*slant)+e.tol))
		if !ok {
			return
		}
		if w.length < e.best.length-e.tol {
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
func (e *escaper) march(dir vec, limit float64) (way, bool) {
	step := float64(8 * e.tol)
	w, moved := way{dir: dir}, *e.b
	for w.length <= limit {
		at := w.length + step
		moved.Pos = e.b.Pos.AddScaled(dir, at)
		if on := e.leave(&moved, step, &w); on > 0 {
			w.length = at + on
		} else if _, inside := nested(e.a, &moved, e.tol); inside {
			w.length = at + e.meet(&moved, dir, limit-at)
		} else {
			return w, w.a.Poly != nil
		}
	}
	return w, false
}

// leave returns how much farther the pieces that touch now, or just did, stay in
// touch, and notes the last pair in w.
func (e *escaper) leave(moved *Placed, step float64, w *way) float64 {
	latest, widest := math.Inf(-1), 0.0
	eachPiece(e.a, moved, &boxtree.Probe{Margin: 3 * step}, func(a, b piece) {
		var l convex.Line
		l.Set(&b.Body, w.dir, &a.Body)
		if !l.Cuts(-e.tol) {
			return
		}
		last, normal, room := l.Last()
		// In a tie, a face in the clear beats the corner of a piece next to it.
		better := last > latest+e.tol || last >= latest-e.tol && room > widest
		if better && last >= -2*step && l.First() <= 0 {
			latest, widest = last, room
			b.Body = b.Moved(w.dir.Scale(last))
			w.normal, w.a, w.b = normal, a, b
		}
	})
	return latest
}

// meet returns how far moved goes along dir before two pieces touch.
func (e *escaper) meet(moved *Placed, dir vec, limit float64) float64 {
	first := math.Inf(1)
	probe := boxtree.Probe{Delta: dir, Limit: limit, Margin: 2 * e.tol}
	eachPiece(moved, e.a, &probe, func(b, a piece) {
		var l convex.Line
		if l.Set(&b.Body, dir, &a.Body); l.Cuts(-e.tol) {
			if t := l.First(); t > 0 && t < first {
				first, probe.Limit = t, min(probe.Limit, t)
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
