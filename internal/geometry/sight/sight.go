// Package sight works out the polygon that an eye sees past some solids.
//
// It keeps the nearest edge in each direction, as a list of sectors in order of angle. Each
// new edge takes over the parts of the sectors in which it is nearer. Edges may cross.
package sight

import (
	"math"
	"slices"
	"sort"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

type vec = geom.Vec

// A Field is the memory of one view at a time. All its vectors are measured from the eye.
type Field struct {
	eye     vec
	reach   float64
	tol     geom.Tolerances
	start   geom.Rot // the direction that angles are measured from
	cone    bool
	sectors []sector // the last only marks where the one before it ends
	fresh   []sector
	curve   []vec
	points  []vec
}

// A sector is the directions from its own up to that of the next.
type sector struct {
	bearing
	// wall is the line of the nearest edge: the points whose product with it is 1. So the
	// greater product with a direction belongs to the nearer line. It is zero if nothing is in reach.
	wall vec
}

// A bearing is a direction, of any length, and a number from 0 to 4 that grows with its angle.
type bearing struct {
	dir vec
	key float64
}

const (
	// rimSides is how many sides a whole rim has. They stay within 0.31% of the reach.
	rimSides = 40
	// curveError is how far a curve may be from its sides, as a share of the reach.
	curveError = 1.0 / 512
)

// Look returns the polygon that an eye sees within a reach, in order of angle. It looks all
// round if spread is 0 or a whole turn, and otherwise starts the polygon with the eye. The eye must
// not be inside a piece. The polygon is good until the next call.
func (f *Field) Look(eye vec, reach, angle, spread float64, pieces []surface.Piece) []vec {
	f.tol = geom.TolerancesOf(geom.Tolerance(eye, reach, vec{}, 0))
	f.eye, f.reach, f.cone = f.stepBack(eye, pieces), reach, spread > 0 && spread < 2*math.Pi
	if !f.cone {
		spread = 2 * math.Pi
	}
	f.start = geom.NewRot(angle).Mul(geom.NewRot(-spread / 2))
	first := bearing{f.start.Apply(vec{X: 1}), 0}
	last := bearing{first.dir, 4}
	if f.cone {
		last = f.bearingOf(f.start.Mul(geom.NewRot(spread)).Apply(vec{X: 1}))
		if spread > math.Pi && last.key < 1 { // it is within rounding of a whole turn
			last.key = 4
		}
	}
	f.sectors = append(f.sectors[:0], sector{bearing: first}, sector{bearing: last})
	for i := range pieces {
		f.addPiece(&pieces[i])
	}
	return f.polygon(eye)
}

// stepBack moves an eye that is on the surface off it by too little to see, so that the surface blocks half its view.
func (f *Field) stepBack(eye vec, pieces []surface.Piece) vec {
	var way vec
	for i := range pieces {
		switch c := &pieces[i]; {
		case c.IsFace() && c.Near(eye, f.tol.Margin):
			way = way.Add(c.Normal)
		case !c.IsEdge() && eye.Sub(c.Pos).Reach() <= 2*c.Reach && convex.Within(&c.Body, eye, f.tol.Margin):
			way = way.Add(convex.Measure(&c.Body, new(convex.Point(eye))).Normal)
			for k, n := range c.N { // at a corner, both of its sides
				if n = c.Rot.Apply(n); len(c.V) > 2 && math.Abs(eye.Sub(c.World(c.V[k])).Dot(n)-c.R) <= f.tol.Margin {
					way = way.AddScaled(n, 4)
				}
			}
		}
	}
	return eye.AddScaled(way.Unit(), f.tol.Least)
}

func (f *Field) bearingOf(dir vec) bearing {
	local := f.start.Undo(dir)
	key := 1 - local.X/(math.Abs(local.X)+math.Abs(local.Y))
	if local.Y < 0 {
		key = 4 - key
	}
	return bearing{dir, key}
}

func (f *Field) addPiece(c *surface.Piece) {
	switch {
	case c.IsEdge():
		f.addEdge(c.From.Sub(f.eye), c.To.Sub(f.eye))
	case c.IsPoint():
	case c.Curved():
		f.addCurve(&c.Body)
	default:
		origin := c.Pos.Sub(f.eye)
		from := origin.Add(c.Rot.Apply(c.V[len(c.V)-1]))
		for _, v := range c.V {
			to := origin.Add(c.Rot.Apply(v))
			f.addEdge(from, to)
			from = to
		}
	}
}

// addCurve adds the side of a round or custom solid that faces the eye. Its two ends are exact, since
// a small error there would grow along the whole length of the shadow.
func (f *Field) addCurve(body *convex.Body) {
	eye := body.Rot.Undo(f.eye.Sub(body.Pos))
	tangent := func(side func(vec) vec) vec {
		at := body.Inner()
		for range 64 {
			before, outward := at, side(at.Sub(eye)).Unit()
			if at = body.Support(outward); at.Sub(before).Dot(outward) <= f.tol.Crack {
				break
			}
		}
		return at
	}
	from, to := tangent(vec.Left), tangent(vec.Right)
	f.curve = append(body.FlattenArc(append(f.curve[:0], from), from, to, min(f.reach*curveError, body.Reach/64)), to)
	origin := body.Pos.Sub(f.eye)
	for i, to := range f.curve[1:] {
		f.addEdge(origin.Add(body.Rot.Apply(f.curve[i])), origin.Add(body.Rot.Apply(to)))
	}
}

// addEdge adds an edge, whose open side is on its right, as far as it is in reach and faces the eye.
func (f *Field) addEdge(from, to vec) {
	area := to.Cross(from)
	if !(area > 0) {
		return
	}
	along := to.Sub(from)
	wall := vec{X: -along.Y / area, Y: along.X / area}
	if square := float64(f.reach * f.reach); from.Dot(from) > square || to.Dot(to) > square {
		// Keep the stretch between the two points where its line crosses the rim.
		length := along.Dot(along)
		middle, half := -from.Dot(along)/length, math.Sqrt((square-float64(area/length*area))/length)
		low, high := max(0, middle-half), min(1, middle+half)
		if !(low < high) {
			return
		}
		if high < 1 {
			to = from.AddScaled(along, high)
		}
		from = from.AddScaled(along, low)
	}
	// Seen from the eye it runs against the angle.
	switch first, last := f.bearingOf(to), f.bearingOf(from); {
	case first.key <= last.key:
		f.cover(first, last, wall)
	case first.key-last.key > 1: // it crosses the start; a smaller difference is only rounding
		dir := f.sectors[0].dir
		f.cover(first, bearing{dir, 4}, wall)
		f.cover(bearing{dir, 0}, last, wall)
	}
}

// cover gives a wall the directions between two bearings in which it is the nearest.
func (f *Field) cover(first, last bearing, wall vec) {
	if end := f.sectors[len(f.sectors)-1].bearing; last.key > end.key {
		last = end
	}
	if first.key >= last.key {
		return
	}
	from := sort.Search(len(f.sectors), func(i int) bool { return f.sectors[i].key > first.key }) - 1
	to, changed := from, false
	f.fresh = f.fresh[:0]
	add := func(start bearing, wall vec) {
		if n := len(f.fresh); n > 0 && f.fresh[n-1].key >= start.key {
			f.fresh = f.fresh[:n-1]
		}
		if n := len(f.fresh); n == 0 || f.fresh[n-1].wall != wall {
			f.fresh = append(f.fresh, sector{start, wall})
		}
	}
	for ; f.sectors[to].key < last.key; to++ {
		old, low, high := f.sectors[to], f.sectors[to].bearing, f.sectors[to+1].bearing
		if low.key < first.key {
			low = first
		}
		ends := last.key < high.key
		if ends {
			high = last
		}
		add(old.bearing, old.wall)
		gain := wall.Sub(old.wall)
		winsLow, winsHigh := gain.Dot(low.dir) > 0, gain.Dot(high.dir) > 0
		if changed = changed || winsLow || winsHigh; winsLow {
			add(low, wall)
		}
		if winsLow != winsHigh { // the two walls cross
			crossing, beyond := f.bearingOf(gain.Right()), wall
			if winsLow {
				crossing, beyond = f.bearingOf(gain.Left()), old.wall
			}
			switch {
			case crossing.key > low.key && crossing.key < high.key:
				add(crossing, beyond)
			case (gain.Dot(low.dir.Unit().Add(high.dir.Unit())) > 0) != winsLow: // rounding has put it just before the sector
				add(low, beyond)
			}
		}
		if ends {
			add(high, old.wall)
		}
	}
	if changed {
		f.sectors = slices.Replace(f.sectors, from, to, f.fresh...)
	}
}

// polygon returns the corners of the sectors, with no point in the middle of a straight side.
func (f *Field) polygon(eye vec) []vec {
	f.points = f.points[:0]
	if f.cone {
		f.points = append(f.points, vec{})
	}
	// A sector that is thinner than this is a crack that rounding has left between two edges.
	crack := min(f.tol.Least/f.reach, f.sectors[len(f.sectors)-1].key/4)
	for i, s := range f.sectors[:len(f.sectors)-1] {
		end := f.sectors[i+1].bearing
		switch {
		case end.key-s.key <= crack:
		case s.wall != (vec{}):
			for _, dir := range [2]vec{s.dir, end.dir} {
				f.addPoint(dir.Scale(1 / max(s.wall.Dot(dir), dir.Len()/f.reach)))
			}
		default:
			f.addPoint(s.dir.Unit().Scale(f.reach))
			for _, b := range &rim {
				if b.key > s.key && b.key < end.key {
					f.addPoint(f.start.Apply(b.dir).Scale(f.reach))
				}
			}
			f.addPoint(end.dir.Unit().Scale(f.reach))
		}
	}
	points := f.points
	for n := len(points); !f.cone && n > 3; n = len(points) { // close the ring
		if f.isOnTheWay(points[n-2], points[n-1], points[0]) {
			points = points[:n-1]
		} else if f.isOnTheWay(points[n-1], points[0], points[1]) {
			points = points[1:]
		} else {
			break
		}
	}
	for i := range points {
		points[i] = points[i].Add(f.eye)
	}
	if f.cone {
		points[0] = eye
	}
	return points
}

// rim has the corners of the rim, from the start.
var rim = func() (corners [rimSides]bearing) {
	f := Field{start: geom.Identity}
	for i := range corners {
		corners[i] = f.bearingOf(geom.NewRot(float64(i) * (2 * math.Pi / rimSides)).Apply(vec{X: 1}))
	}
	return corners
}()

func (f *Field) addPoint(p vec) {
	n := len(f.points)
	if n > 0 && p.Sub(f.points[n-1]).Reach() <= f.tol.Least {
		return
	}
	if n > 1 && f.isOnTheWay(f.points[n-2], f.points[n-1], p) {
		n--
	}
	f.points = append(f.points[:n], p)
}

// isOnTheWay reports whether a point lies on the straight line from one to another.
func (f *Field) isOnTheWay(from, p, to vec) bool {
	along, margin := to.Sub(from).Unit(), f.tol.Least
	return math.Abs(along.Cross(p.Sub(from))) <= margin && p.Sub(from).Dot(along) >= -margin && to.Sub(p).Dot(along) >= -margin
}
