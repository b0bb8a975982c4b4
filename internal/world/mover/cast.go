package mover

import "github.com/carom/carom/internal/geometry/geom"

// A stop is where a cast ends.
type stop struct {
	at       vec
	fraction float64
	by       barrier // zero if nothing was in the way
}

func (e *stop) blocked() bool { return e.by.solid != nil }

// cast moves the shape in a straight line until an obstacle stops it.
//
// A move that leaves the region goes in legs of growing length, and gathers
// only what lies along each. So its cost follows the way that it really goes.
func (s *scene) cast(from, delta vec, which kinds) stop {
	to := from.Add(delta)
	if delta.Reach() < geom.Tiny {
		s.cover(from)
		return stop{at: from, fraction: 1}
	}
	if s.region.Holds(from) && s.region.Holds(to) {
		return s.castListed(from, delta, which)
	}
	length := delta.Len()
	leg := s.firstLeg(length) / length
	for done := 0.0; ; leg *= 4 {
		last := done+leg >= 1
		if last {
			leg = 1 - done
		}
		start, step := from.AddScaled(delta, done), delta.Scale(leg)
		s.gather(start, step)
		end := s.castListed(start, step, which)
		end.fraction = done + float64(leg*end.fraction)
		if !end.blocked() && last {
			end = stop{at: to, fraction: 1}
		}
		if end.blocked() || last {
			s.centreOn(end.at)
			return end
		}
		done += leg
	}
}

// firstLeg returns how much of a move of the given length is gathered at first.
func (s *scene) firstLeg(length float64) float64 {
	if s.m.body.size > s.Least {
		return float64(4 * s.m.body.size)
	}
	// A point has no size to go by, so this goes by the size of the coordinates.
	return min(length, max(s.Least*0x1p32, 1))
}

// castListed is cast among the obstacles that are listed now.
func (s *scene) castListed(from, delta vec, which kinds) stop {
	end, length := stop{at: from.Add(delta), fraction: 1}, delta.Len()
	for b := range s.near(geom.Between(from, end.at), which) {
		if fraction, ok := s.stops(b, from, delta, length, which); ok && (!end.blocked() || fraction < end.fraction) {
			end = stop{from.AddScaled(delta, fraction), fraction, b}
		}
	}
	return end
}

// stops reports whether one obstacle stops a move, and after what fraction of it.
func (s *scene) stops(b barrier, from, delta vec, length float64, which kinds) (fraction float64, ok bool) {
	fraction, ok = b.Cast(from, delta, length)
	if ok && b.solid.OneWay {
		if b.Contains(from) {
			return 0, false
		}
		_, ok = s.landing(b, from.AddScaled(delta, fraction), delta, which)
	}
	return fraction, ok
}
