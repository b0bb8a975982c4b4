package obstacle

import (
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// A Set is the obstacles of one shape within some region. The zero Set is empty.
type Set struct {
	geom.Tolerances
	// Up is a unit vector that settles a tie between two ways out.
	Up vec

	list   []Obstacle
	planes []plane
	sites  []site
	boxes  []geom.Rect
	tree   boxtree.Tree
	found  []int32
	rooms  [2]surface.Room
}

// Len returns the number of obstacles.
func (s *Set) Len() int { return len(s.list) }

// ExtendAtJoints lengthens edges by a margin at each flat or hollow joint, so that neighbours overlap there.
// Otherwise a sharp corner of the other shape could sink into the joint, while it is within the skin
// of both edges. A point needs no such help, since [surface.Edge.Stops] keeps it out of joints.
func ExtendAtJoints(pieces, other []surface.Piece, margin float64) {
	if len(other) == 1 && other[0].IsPoint() {
		return
	}
	for i := range pieces {
		c := &pieces[i]
		if !c.IsEdge() {
			continue
		}
		extends := func(end int) bool {
			return c.Joints[end]&surface.Convex == 0 && !c.IsPinched(end) && c.Line == (c.Joints[end]&surface.ToLine != 0)
		}
		if extends(0) {
			c.From = c.From.AddScaled(c.Along(), -margin)
		}
		if extends(1) {
			c.To = c.To.AddScaled(c.Along(), margin)
		}
	}
}

// Reset empties the set.
func (s *Set) Reset() { s.list, s.planes, s.tree = s.list[:0], s.planes[:0], s.tree[:0] }

// Add makes an obstacle of a piece of the solids and a part of the shape, given their bounds, if it reaches
// into a region of positions. The part is measured from the shape's position. Both must outlast the set.
func (s *Set) Add(solid, part *surface.Piece, solidBox, partBox, region geom.Rect) {
	box := geom.Rect{Min: solidBox.Min.Sub(partBox.Max), Max: solidBox.Max.Sub(partBox.Min)}.Grow(s.Margin)
	if box.Overlaps(region) {
		s.list = slices.Grow(s.list, 1)[:len(s.list)+1]
		o := &s.list[len(s.list)-1]
		o.Solid, o.Part, o.set, o.box = solid, part, s, box
		o.planes, o.curved = nil, false
	}
}

// Within returns obstacle i if its bounds overlap a box, and otherwise nil.
func (s *Set) Within(i int, box *geom.Rect) *Obstacle {
	if o := &s.list[i]; o.box.Overlaps(*box) {
		return o.ready()
	}
	return nil
}

// Near yields the obstacles whose bounds overlap a box.
func (s *Set) Near(box geom.Rect) func(yield func(*Obstacle) bool) {
	return func(yield func(*Obstacle) bool) {
		for i := range s.list {
			if o := s.Within(i, &box); o != nil && !yield(o) {
				return
			}
		}
	}
}

// At is Near for one position.
func (s *Set) At(at vec) func(yield func(*Obstacle) bool) { return s.Near(geom.Rect{Min: at, Max: at}) }

func (o *Obstacle) ready() *Obstacle {
	if o.planes == nil {
		o.build()
	}
	return o
}

// Contains reports whether a position is in any obstacle.
func (s *Set) Contains(at vec) bool {
	for o := range s.At(at) {
		if o.Contains(at) {
			return true
		}
	}
	return false
}

// Leave returns how far a position must go along a unit vector to leave all the obstacles that it is in now, if it is in any.
func (s *Set) Leave(at, dir vec) (distance float64, inside bool) {
	for _, i := range s.listAt(at) {
		if o := s.list[i].ready(); o.Contains(at) {
			length := s.Margin // may be enough for one that crosses at a joint, on the very side of the obstacle
			if gap, _ := o.Gap(at, s.Skin); gap < -s.Skin || o.flat || o.Contains(at.AddScaled(dir, length)) {
				length, _ = o.Leave(at, dir)
			}
			distance, inside = max(distance, length), true
		}
	}
	if inside && distance <= s.Skin {
		distance = s.Margin
	}
	return distance, inside
}

// listAt lists the obstacles whose bounds hold a position. It indexes a large set, which a search asks again and again.
func (s *Set) listAt(at vec) []int32 {
	const few = 128
	if s.found = s.found[:0]; len(s.list) <= few {
		for i := range s.list {
			if s.list[i].box.Holds(at) {
				s.found = append(s.found, int32(i))
			}
		}
		return s.found
	}
	if len(s.tree) == 0 {
		s.boxes = s.boxes[:0]
		for i := range s.list {
			s.boxes = append(s.boxes, s.list[i].box)
		}
		s.tree = boxtree.Rebuild(s.tree, s.boxes)
	}
	s.found = s.tree.Overlapping(s.found, geom.Rect{Min: at, Max: at}.Grow(s.Skin))
	return s.found
}
