package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
)

// A face is a side of an obstacle that the body touches.
type face struct {
	*obstacle
	normal vec
	curved bool
}

// facesAt lists the open faces that the shape touches at a position: floors
// first, then flat faces before curves. The list is good until the next call.
//
// Where solids abut, the body also touches corners whose other face is covered
// by the next solid. This is the one place that tells those from real surfaces.
func (s *scene) facesAt(at vec, which kinds) []face {
	s.cover(at)
	s.touching, s.faces = s.touching[:0], s.faces[:0]
	for o := range s.at(at, which) {
		if gap, _ := o.gap(at, touchingGap*s.skin); gap <= touchingGap*s.skin {
			s.touching = append(s.touching, o)
		}
	}
	for _, o := range s.touching {
		first := len(s.faces)
		if o.solid.OneWay {
			if f, ok := s.landing(o, at, s.m.req.Up.Neg(), which); ok && !s.contains(o, at) {
				s.faces = append(s.faces, f)
			}
			continue
		}
		for f := range s.sides(o, at) {
			s.faces = append(s.faces, f)
		}
		if corner := s.faces[first:]; len(corner) > 1 {
			s.faces = s.faces[:first+s.keepOpen(corner, at)]
		}
	}
	if len(s.faces) > 1 {
		s.squareUp(s.faces, at)
		slices.SortStableFunc(s.faces, func(a, b face) int { return s.m.rank(a) - s.m.rank(b) })
	}
	return s.faces
}

// squareUp gives opposite normals to curves that the body just fits between. Each
// alone is unsure by the square root of rounding, which would bend the way through.
func (s *scene) squareUp(faces []face, at vec) {
	first := faces[0]
	if !first.curved {
		return
	}
	opposite := slices.IndexFunc(faces, func(f face) bool { return f.curved && f.normal.Dot(first.normal) < 0 })
	if opposite < 0 {
		return
	}
	across := first.normal.Sub(faces[opposite].normal).Unit()
	square := func(f face) vec { return across.Scale(math.Copysign(1, f.normal.Dot(across))) }
	if slices.ContainsFunc(faces, func(f face) bool { return f.planeAlong(square(f)).height(at) < -s.skin/2 }) {
		return
	}
	for i, f := range faces {
		faces[i].normal = square(f)
	}
}

// rank is lower for a face that is the better one to follow.
func (m *Mover) rank(f face) (rank int) {
	if !m.isFloor(f.normal) {
		rank += 2
	}
	if f.curved {
		rank++
	}
	return rank
}

// sides yields the faces of one obstacle at a position on its surface: one, or
// at a corner several. Where a curve is within rounding of a flat side, it is that side.
func (s *scene) sides(o *obstacle, at vec) func(yield func(face) bool) {
	return func(yield func(face) bool) {
		gap, normal := o.gap(at, math.Inf(1))
		flat := false
		for _, p := range o.planes {
			if p.height(at) >= min(gap, 0)-float64(s.skin/2) {
				flat = true
				if !yield(face{obstacle: o, normal: p.normal}) {
					return
				}
			}
		}
		if !flat {
			yield(face{o, normal, true})
		}
	}
}

// keepOpen moves the open ones among the faces of a corner to the front, and returns how many they are.
func (s *scene) keepOpen(corner []face, at vec) (count int) {
	for _, f := range corner {
		if s.isOpen(f, at) {
			corner[count] = f
			count++
		}
	}
	if count > 0 {
		return count
	}
	// The body may have no room to move along any face, as in a gap that just fits.
	return len(slices.DeleteFunc(corner, func(f face) bool { return s.isOvertopped(f, at) }))
}

// isOvertopped reports whether another piece rises past a face, where the body touches that.
func (s *scene) isOvertopped(f face, at vec) bool {
	point := f.contact(at, f.normal)
	return slices.ContainsFunc(s.touching, func(o *obstacle) bool { return !o.solid.OneWay && s.risesPast(o, point, f.normal) })
}

// risesPast reports whether an obstacle's piece is at a point, and goes on from there along a normal.
func (s *scene) risesPast(o *obstacle, point, normal vec) bool {
	return o.piece.Beyond(point, normal) > s.least && convex.Within(&o.piece.Body, point, s.least)
}

// isOpen reports whether the body could move a little along a face that it
// touches at a corner, and still be on that face.
func (s *scene) isOpen(f face, at vec) bool {
	step := f.normal.Left().Scale(s.least)
	ahead, behind := at.Add(step), at.Sub(step)
	onAhead, onBehind := s.isWithin(f.obstacle, ahead), s.isWithin(f.obstacle, behind)
	if onAhead == onBehind {
		return onAhead
	}
	if onBehind {
		ahead = behind
	}
	for _, o := range s.touching {
		if o == f.obstacle || o.solid.OneWay {
			continue
		}
		blocked := s.contains(o, ahead)
		if !blocked && o.part.thickened() { // it may be through a line, and out on the other side
			_, blocked = o.cast(at, ahead.Sub(at), s.least, s.tolerance)
		}
		if blocked {
			return false
		}
	}
	return true
}

// isWithin reports whether a position touches an obstacle or lies in it.
func (s *scene) isWithin(o *obstacle, at vec) bool {
	gap, _ := o.gap(at, 2*touchingGap*s.skin)
	return gap <= 2*touchingGap*s.skin
}

// facesOf is facesAt for the end of a cast that was stopped. It is never empty.
func (s *scene) facesOf(end stop, delta vec, which kinds) []face {
	faces := s.facesAt(end.at, which)
	if !slices.ContainsFunc(faces, func(f face) bool { return opposes(f.normal, delta) }) {
		// The faces here are too small to judge, as at the tip of a spike.
		for f := range s.sides(end.by, end.at) {
			if f.normal.Dot(delta) < 0 || len(s.faces) == 0 {
				s.faces = append(s.faces, f)
			}
		}
	}
	return s.faces
}

// allows reports whether the obstacles that the last facesAt found let a move set out.
func (s *scene) allows(at, delta vec) bool {
	length := delta.Len()
	if most := 4 * s.firstLeg(length); length > most {
		// Over a longer way, the rounding of the direction would add up to more than the skin.
		delta, length = delta.Scale(most/length), most
	}
	for _, o := range s.touching {
		if fraction, ok := s.stops(o, at, delta, length, everything); ok && float64(fraction*length) <= min(s.least, length/2) {
			return false
		}
	}
	return true
}

// broadest chooses among the faces that pass a test. It returns one of the solid
// that lies against most of the body, and of equals the oldest.
func (s *scene) broadest(faces []face, at vec, test func(face) bool) (best face, ok bool) {
	var bestTotal, bestLength float64
	for i := 0; i < len(faces); i++ {
		if !test(faces[i]) {
			continue
		}
		if !ok && !slices.ContainsFunc(faces[i+1:], test) {
			return faces[i], true
		}
		// The faces of one solid follow each other.
		own, total, longest := faces[i], 0.0, math.Inf(-1)
		for solid := own.solid; i < len(faces) && faces[i].solid == solid; i++ {
			if f := faces[i]; test(f) {
				length := f.patch(at, f.normal).length()
				total += max(length, 0)
				if length > longest+s.skin {
					own, longest = f, length
				}
			}
		}
		i--
		if !ok || cmp.Or(s.compare(total, bestTotal), s.compare(longest, bestLength), s.flatter(own, best)) > 0 {
			best, bestTotal, bestLength, ok = own, total, longest, true
		}
	}
	return best, ok
}

// compare orders two lengths, which are equal if they differ only by rounding.
func (s *scene) compare(a, b float64) int {
	if math.Abs(a-b) <= touchingGap*s.skin {
		return 0
	}
	return cmp.Compare(a, b)
}

// flatter is positive if a is nearer to level than b.
func (s *scene) flatter(a, b face) int {
	if difference := a.normal.Sub(b.normal).Dot(s.m.req.Up); math.Abs(difference) > flatAngle {
		return cmp.Compare(difference, 0)
	}
	return 0
}

// hit describes a face for the result, and stays good after a gather.
func (f face) hit(at vec) Hit {
	point := f.contact(at, f.normal)
	return Hit{Solid: *f.solid, Point: point, Normal: f.normal, Part: f.piece.PartAt(point, f.normal)}
}
