package sight

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// rimSides is how many sides a whole rim has. They stay within 0.31% of the reach.
const rimSides = 40

// rim has the corners of the rim, from the start.
var rim = func() (corners [rimSides]bearing) {
	for i := range corners {
		dir := geom.NewRot(float64(i) * (2 * math.Pi / rimSides)).Apply(vec{X: 1})
		corners[i] = bearing{dir, keyOf(dir)}
	}
	return corners
}()

// Polygon returns what the eye sees, measured from it, in order of angle and with no point in
// the middle of a straight side. A cone starts with the eye. The points are good until the next view.
func (f *Field) Polygon() []vec {
	f.points = f.points[:0]
	if f.cone {
		f.points = append(f.points, vec{})
	}
	for _, sectors := range f.fans {
		for i := range sectors[1:] {
			f.addSector(&sectors[i], sectors[i+1].bearing)
		}
	}
	points := f.points
	for n := len(points); n > 2; n = len(points) { // close the ring
		if f.isOnTheWay(points[n-2], points[n-1], points[0]) {
			points = points[:n-1]
		} else if !f.cone && f.isOnTheWay(points[n-1], points[0], points[1]) {
			points = points[1:]
		} else {
			break
		}
	}
	if len(points) < 2 { // it looks only into a solid
		return nil
	}
	return points
}

func (f *Field) addSector(s *sector, end bearing) {
	switch s.wall {
	case blind:
		f.addPoint(vec{})
	case vec{}:
		f.addPoint(s.dir.Unit().Scale(f.reach))
		for _, b := range &rim {
			if b.key > s.key+geom.Glancing && b.key < end.key-geom.Glancing {
				f.addPoint(f.start.Apply(b.dir).Scale(f.reach))
			}
		}
		f.addPoint(end.dir.Unit().Scale(f.reach))
	default:
		for _, dir := range [2]vec{s.dir, end.dir} {
			// If dir ends on the wall, it is a corner of the level, and stays as it is.
			if share := max(s.wall.Dot(dir), dir.Len()/f.reach); math.Abs(share-1) > geom.Rounding {
				dir = vec{X: dir.X / share, Y: dir.Y / share}
			}
			f.addPoint(dir)
		}
	}
}

func (f *Field) addPoint(p vec) {
	n := len(f.points)
	if n > 0 && p.Sub(f.points[n-1]).Reach() <= f.slack(p) {
		return
	}
	for n > 1 && f.isOnTheWay(f.points[n-2], f.points[n-1], p) {
		n--
	}
	f.points = append(f.points[:n], p)
}

// slack returns how far rounding may have moved a corner of the polygon. A wall that is seen at a slant magnifies it.
func (f *Field) slack(p vec) float64 {
	return float64(64 * max(f.widest, float64(p.Reach()*geom.Rounding)))
}

// isOnTheWay reports whether a point lies on the straight line from one to another.
func (f *Field) isOnTheWay(from, p, to vec) bool {
	along, slack := to.Sub(from).Unit(), f.slack(p)
	return math.Abs(along.Cross(p.Sub(from))) <= slack && p.Sub(from).Dot(along) >= -slack && to.Sub(p).Dot(along) >= -slack
}
