package composite

import (
	"math"
	"slices"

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
	flush    bool // see lieFlush
	seam     vec  // the normal of the contact that it starts from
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
	e := escaper{a: *a, b: *b, tol: tol, wide: a.isWide(tol) || b.isWide(tol), seam: m.Normal, best: way{length: math.Inf(1)}}
	e.flush = lieFlush(a, b, m.Depth, tol)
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

// lieFlush reports whether a and b are polygons that overlap although their edges cross
// by only a hair, the given depth, or not at all. One may then fit the other exactly,
// with a way out that leads along its edges.
func lieFlush(a, b *Instance, depth, tol float64) bool {
	const hair = 1024 // the share of the smaller one's size
	if !a.isPolygon() || !b.isPolygon() {
		return false
	}
	if depth <= 4*tol {
		return sunk(a, b, tol)
	}
	return hair*depth < min(a.Tree[0].Half.Reach(), b.Tree[0].Half.Reach())
}

// plan makes the schedule for a direction. It knows nothing of edges that lie flush.
func (e *escaper) plan(dir vec) {
	if !e.flush {
		e.schedule.set(&e.a, &e.b, dir, e.tol)
	}
}

func (e *escaper) found() bool { return !math.IsInf(e.best.length, 1) }

// tryAll looks along the hints and then all round, as the answer may well be
// exact. Between two concave outlines, where it cannot be and costs most, a hint
// that works is enough, unless they lie flush. No way is shorter than least.
func (e *escaper) tryAll(hints [3]vec, least, limit float64) {
	hasty := e.a.Convex == nil && e.a.Outline != nil && e.b.Convex == nil && e.b.Outline != nil && !e.flush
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

// tryAlong draws a segment back along itself, or a point along the seam that it is in,
// veering a little to each side. At the tip of a narrow notch there is no other short way out.
func (e *escaper) tryAlong(p *Instance, limit float64) {
	if p.Kind != ConvexKind || e.wide {
		return
	}
	const veer = 0x1p-10
	normal := e.seam
	if len(p.Convex.V) == 2 {
		normal = p.Rot.Apply(p.Convex.N[0])
	} else if !p.isDisc() {
		return
	}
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
	e.plan(dir)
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
	e.plan(dir)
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

// report fills m from the best way, if there is one.
func (e *escaper) report(m *geom.Manifold) bool {
	w, found := &e.best, e.found()
	if found && w.a.Poly == nil { // a schedule has told the way, and its pieces are still to be found
		e.plan(w.dir)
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
