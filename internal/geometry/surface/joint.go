package surface

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// An arm is a side of a solid, seen as a ray that leaves the end of an edge.
type arm struct {
	dir, normal vec
	line        bool

	// setJoint sweeps a ray around that end, starting on the edge and going through its open side. It sets these.
	angle  float64 // a pseudo-angle from 0 to 4, which sorts as the true one does; opposite arms differ by 2
	enters bool    // the sweep goes into a solid here, and otherwise comes out of one
}

// setJoint works out a joint of the edge from all the arms there, its own included.
// The neighbour is the first side that the sweep runs into.
func (e *Edge) setJoint(i int, arms []arm) {
	own := e.Along()
	if i == 1 {
		own = own.Neg()
	}
	for k := range arms {
		arms[k].measure(own, e.Normal)
	}
	slices.SortFunc(arms, func(a, b arm) int { return cmp.Compare(a.angle, b.angle) })
	first := slices.IndexFunc(arms, func(a arm) bool { return a.enters })
	if first < 0 { // the edge is too short to have arms
		e.goOn(i)
		return
	}
	next, joint := &arms[first], Joint(0)
	if next.angle > 2 {
		joint |= Convex
	}
	if next.line {
		joint |= ToLine
	}
	depth, since := 0, 0.0 // how many solids the sweep is in, and where it last came out of one
	for _, a := range arms[first:] {
		if !a.enters {
			depth, since = depth-1, a.angle
			continue
		}
		if depth <= 0 && since > 0 {
			joint |= Pinched
			if a.angle-since > 2-4*geom.Parallel && next.angle < 2-4*geom.Parallel {
				joint |= Inner
			}
		}
		depth = max(depth, 0) + 1
	}
	e.Next[i], e.Joints[i] = next.normal, joint
}

// goOn makes a joint flat. It is for an end whose neighbour is not known.
func (e *Edge) goOn(i int) {
	if e.Next[i], e.Joints[i] = e.Normal, 0; e.Line {
		e.Joints[i] = ToLine
	}
}

// measure sets the angle of the arm in a sweep that starts along one unit vector, and turns toward another.
func (a *arm) measure(start, open vec) {
	x, y := a.dir.Dot(start), a.dir.Dot(open)
	a.enters = a.normal.Dot(open.Scale(x).AddScaled(start, -y)) < 0
	a.angle = 1 - x/(math.Abs(x)+math.Abs(y))
	if y < 0 || a.angle <= geom.Parallel {
		a.angle = 4 - a.angle
	}
	// Each solid is taken as a little wider than it is, which closes the seams between
	// them. A line is widened less, so that a face comes before a line that lies on it.
	wider := geom.Parallel
	if a.line {
		wider /= 2
	}
	if a.enters {
		wider = -wider
	}
	a.angle += wider
}

// Join works out the joints of the edges of one polygon or chain. Those cover
// no other, and they meet only where their ends are equal.
func Join(edges []Edge) {
	ends := make([]int32, 2*len(edges))
	for i := range ends {
		ends[i] = int32(i)
	}
	point := func(end int32) vec { return edges[end/2].End(int(end % 2)) }
	slices.SortFunc(ends, func(a, b int32) int { return cmp.Or(convex.Compare(point(a), point(b)), cmp.Compare(a, b)) })
	arms := make([]arm, 0, 4)
	for len(ends) > 0 {
		count := 1
		for count < min(len(ends), maxArms) && point(ends[count]) == point(ends[0]) {
			count++
		}
		arms = arms[:0]
		for _, end := range ends[:count] {
			e := &edges[end/2]
			arms = append(arms, arm{dir: e.Along().Scale(float64(1 - 2*(end%2))), normal: e.Normal, line: e.Line})
		}
		for _, end := range ends[:count] {
			edges[end/2].setJoint(int(end%2), arms)
		}
		ends = ends[count:]
	}
}

// maxArms bounds the work at a point that an outline passes through again and again. Beyond it, the passes are joined in groups.
const maxArms = 64
