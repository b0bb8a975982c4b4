// Package trace turns the opaque pixels of an image into polygons.
//
// It walks the loops between opaque and clear pixels, and then leaves out points as far
// as a tolerance allows. Pixels that touch only at a corner belong to different solids.
// A polygon has one ring, so each hole hangs on the loop above it by a slit, as a keyhole does.
package trace

import (
	"image"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// A vertex is a point of a loop.
type vertex struct {
	geom.Vec
	role    role
	dropped bool
	hole    int32 // the loop that hangs on it, or 0: the first loop is never a hole
}

type role uint8

const (
	corner  role = iota
	halfway      // the middle of an edge one pixel long, which a slope passes nearer than the corners do
	anchor       // it stays, so that its loop keeps its bounds and some area
	joint        // it stays, since another loop, a slit or the image's border meets it
)

// A loop is the outline of a solid or of a hole, with the solid on its right if y is down.
type loop struct {
	start    image.Point // the left end of its top edge
	isHole   bool
	from, to int // its vertices, of which the last repeats the first
}

type tracer struct {
	*Mask
	loops    []loop
	vertices []vertex

	walked   *Mask                 // the pixels whose top edge a loop has passed
	slitTops *Mask                 // the keys of holes, since most points have none
	holes    map[image.Point]int32 // by the top of their slits
}

// Rings returns a closed ring for each solid, with its holes, within the tolerance of
// the pixels' edges. It reports false if they would have more points than most.
func Rings(m *Mask, tolerance float64, most int) ([][]geom.Vec, bool) {
	// Pixels that are this noisy take long to trace, and leaving out points would hardly help.
	corners := m.corners()
	if corners > most && (tolerance == 0 || corners > m.width*m.height/8) {
		return nil, false
	}
	t := &tracer{Mask: m, walked: newMask(m.width, m.height), slitTops: newMask(m.width, m.height), holes: map[image.Point]int32{}}
	t.findLoops()
	t.vertices = make([]vertex, 0, corners+len(t.loops)+len(t.holes))
	for i := range t.loops {
		t.addVertices(&t.loops[i], tolerance > 0)
	}
	if tolerance > 0 {
		t.simplify(tolerance)
	}
	var rings [][]geom.Vec
	points := make([]geom.Vec, 0, len(t.vertices)+len(t.holes))
	for _, l := range t.loops {
		if first := len(points); !l.isHole {
			points = t.appendLoop(points, l)
			points = points[:len(points)-1]
			rings = append(rings, points[first:])
		}
	}
	return rings, len(points) <= most
}

// findLoops finds each loop at its top left, and cuts a slit upward from each hole.
func (t *tracer) findLoops() {
	for y := range t.height {
		above, below, walked := t.row(y-1), t.row(y), t.walked.row(y)
		for i := range t.stride {
			for fresh := (above[i] ^ below[i]) &^ walked[i]; fresh != 0; fresh &^= walked[i] {
				x := 64*i + bits.TrailingZeros64(fresh) - 1
				l := loop{start: image.Pt(x, y), isHole: !t.Has(x, y)}
				t.walk(l, func(image.Point, bool) {})
				if l.isHole {
					t.cutSlit(l.start)
				}
				t.loops = append(t.loops, l)
			}
		}
	}
}

func (t *tracer) cutSlit(top image.Point) {
	for t.Has(top.X-1, top.Y-1) && t.Has(top.X, top.Y-1) {
		top.Y--
	}
	t.slitTops.set(top.X, top.Y)
	t.holes[top] = int32(len(t.loops))
}

// For a walk east, south, west and north: the step, and the pixel ahead on the right. That
// ahead on the left is the one for the heading before.
var (
	steps      = [4]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	aheadRight = [4]image.Point{{}, {X: -1}, {X: -1, Y: -1}, {Y: -1}}
)

// walk goes round a loop, and visits each corner and top of a slit after its start, ending with that.
func (t *tracer) walk(l loop, visit func(p image.Point, isPinch bool)) {
	p, heading := l.start, 0
	if l.isHole {
		heading = 1
	}
	for {
		next := p.Add(steps[heading])
		if next.Y == p.Y {
			t.walked.set(min(p.X, next.X), p.Y)
		}
		p = next
		r, s := p.Add(aheadRight[heading]), p.Add(aheadRight[(heading+3)&3])
		switch right, left := t.Has(r.X, r.Y), t.Has(s.X, s.Y); {
		case !right:
			heading = (heading + 1) & 3
			visit(p, left)
		case left:
			heading = (heading + 3) & 3
			visit(p, false)
		case heading == 0 && t.slitTops.Has(p.X, p.Y):
			visit(p, false)
		}
		if p == l.start {
			return
		}
	}
}

func (t *tracer) addVertices(l *loop, withHalfways bool) {
	l.from = len(t.vertices)
	t.vertices = append(t.vertices, vertex{Vec: vec(l.start)})
	t.walk(*l, func(p image.Point, isPinch bool) {
		v, last := vertex{Vec: vec(p)}, t.vertices[len(t.vertices)-1].Vec
		if withHalfways && v.Sub(last).Reach() == 1 {
			t.vertices = append(t.vertices, vertex{Vec: v.Add(last).Scale(0.5), role: halfway})
		}
		if t.slitTops.Has(p.X, p.Y) {
			v.hole = t.holes[p]
		}
		if isPinch || v.hole != 0 || p.X == 0 || p.Y == 0 || p.X == t.width || p.Y == t.height {
			v.role = joint
		}
		t.vertices = append(t.vertices, v)
	})
	l.to = len(t.vertices)
	last := &t.vertices[l.to-1]
	last.role = max(last.role, anchor)
	t.vertices[l.from].role = last.role
}

func vec(p image.Point) geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y)} }

// appendLoop appends a loop from its start back to its start, with a detour round each hole that hangs on it.
func (t *tracer) appendLoop(points []geom.Vec, l loop) []geom.Vec {
	mayGo := false // the last point is needed only if the loop turns there
	for _, v := range t.vertices[l.from:l.to] {
		if v.dropped {
			continue
		}
		if n := len(points); mayGo && points[n-1].Sub(points[n-2]).Cross(v.Sub(points[n-1])) == 0 {
			points = points[:n-1]
		}
		points, mayGo = append(points, v.Vec), v.role < anchor
		if v.hole != 0 {
			points = append(t.appendLoop(points, t.loops[v.hole]), v.Vec)
		}
	}
	return points
}
