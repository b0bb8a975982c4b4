package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A face is a side of an obstacle that the body touches.
type face struct {
	barrier
	normal vec
	curved bool
}

// facesAt lists the faces that the shape touches at a position: floors first,
// then flat faces before curves. The list is good until the next call.
func (s *scene) facesAt(at vec, which kinds) []face {
	s.cover(at)
	s.faces = s.faces[:0]
	for b := range s.at(at, which) {
		if !b.solid.OneWay {
			b.Touching(at, func(normal vec, curved bool) bool {
				s.faces = append(s.faces, face{b, normal, curved})
				return true
			})
		} else if f, ok := s.landing(b, at, s.m.req.Up.Neg(), which); ok && !b.Contains(at) {
			s.faces = append(s.faces, f)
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
	if slices.ContainsFunc(faces, func(f face) bool { return f.Height(at, square(f)) < -s.Skin/2 }) {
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

// facesOf is facesAt for the end of a cast that was stopped. It is never empty.
func (s *scene) facesOf(end stop, delta vec, which kinds) []face {
	if !slices.ContainsFunc(s.facesAt(end.at, which), func(f face) bool { return opposes(f.normal, delta) }) {
		// The shape has met the end of an edge, as a body that is sunk in a floor meets the foot of a ramp.
		_, normal, ok := end.by.Depth(end.at)
		if !ok || !opposes(normal, delta) {
			normal = delta.Unit().Neg()
			if edge := end.by.Solid; edge.IsEdge() && opposes(edge.Normal, delta) {
				normal = edge.Normal
			}
		}
		s.faces = append(s.faces, face{barrier: end.by, normal: normal})
	}
	return s.faces
}

// allows reports whether the obstacles at a position let a move set out from there.
func (s *scene) allows(at, delta vec) bool {
	length := delta.Len()
	if most := 4 * s.firstLeg(length); length > most {
		// Over a longer way, the rounding of the direction would add up to more than the skin.
		delta, length = delta.Scale(most/length), most
	}
	for b := range s.at(at, everything) {
		if fraction, ok := s.stops(b, at, delta, length, everything); ok && float64(fraction*length) <= min(s.Least, length/2) {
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
				from, to := f.Patch(at, f.normal)
				total += max(to-from, 0)
				if to-from > longest+s.Least {
					own, longest = f, to-from
				}
			}
		}
		i--
		if !ok || cmp.Or(s.compare(total, bestTotal), s.compare(longest, bestLength), s.flatter(own, best), cmp.Compare(best.solid.Age, own.solid.Age)) > 0 {
			best, bestTotal, bestLength, ok = own, total, longest, true
		}
	}
	return best, ok
}

// compare orders two lengths, which are equal if they differ too little to see.
func (s *scene) compare(a, b float64) int {
	if math.Abs(a-b) <= s.Least {
		return 0
	}
	return cmp.Compare(a, b)
}

// flatter is positive if a is nearer to level than b.
func (s *scene) flatter(a, b face) int {
	if difference := a.normal.Sub(b.normal).Dot(s.m.req.Up); math.Abs(difference) > geom.Glancing {
		return cmp.Compare(difference, 0)
	}
	return 0
}
