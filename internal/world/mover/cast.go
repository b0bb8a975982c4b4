package mover

import "github.com/carom/carom/internal/geometry/geom"

// A stop is where a cast ends.
type stop struct {
	at       vec
	fraction float64
	by       *obstacle // nil if nothing was in the way
}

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
	if s.holds(from) && s.holds(to) {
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
		if end.by == nil && last {
			end = stop{at: to, fraction: 1}
		}
		if end.by != nil || last {
			s.centreOn(end.at)
			return end
		}
		done += leg
	}
}

// firstLeg returns how much of a move of the given length is gathered at first.
func (s *scene) firstLeg(length float64) float64 {
	if s.m.body.size > s.least {
		return float64(4 * s.m.body.size)
	}
	// A point has no size to go by, so this goes by the size of the coordinates.
	return min(length, max(s.least*0x1p32, 1))
}

// castListed is cast among the obstacles that are listed now.
func (s *scene) castListed(from, delta vec, which kinds) stop {
	end, length := stop{at: from.Add(delta), fraction: 1}, delta.Len()
	for o := range s.near(geom.Around(from, end.at), which) {
		if fraction, ok := s.stops(o, from, delta, length, which); ok && (end.by == nil || fraction < end.fraction) {
			end = stop{from.AddScaled(delta, fraction), fraction, o}
		}
	}
	return end
}

// stops reports whether one obstacle stops a move, and after what fraction of it.
func (s *scene) stops(o *obstacle, from, delta vec, length float64, which kinds) (fraction float64, ok bool) {
	fraction, ok = o.cast(from, delta, length, s.tolerance)
	if ok && o.solid.OneWay {
		if s.contains(o, from) {
			return 0, false
		}
		_, ok = s.landing(o, from.AddScaled(delta, fraction), delta, which)
	}
	return fraction, ok
}

// march returns how far the shape must go along a unit vector to be clear of all
// solids, through any that lie in its way until then. It gives up beyond the limit.
// If note is not nil, it is told of the nearest side of each obstacle on the way, and of the side that it is left by.
func (s *scene) march(from, dir vec, limit float64, note func(plane)) (distance float64, ok bool) {
	var normal vec
	for range maxBends {
		at, step := from.AddScaled(dir, distance), 0.0
		var last *obstacle
		s.cover(at)
		for o := range s.at(at, solids) {
			if s.contains(o, at) {
				if length, outward := o.exit(at, dir, s.tolerance); length > step {
					step, normal, last = length, outward, o
				}
			}
		}
		if last != nil && note != nil {
			_, nearest := s.overlap(last, at, 0)
			note(last.planeAlong(nearest))
		}
		if step == 0 {
			if !s.nested(at) {
				return distance, true
			}
			edge := s.cast(at, dir.Scale(limit-distance), solids)
			if edge.by == nil {
				break
			}
			step, normal = edge.by.exit(edge.at, dir, s.tolerance)
			step += float64(edge.fraction * (limit - distance))
		}
		distance += step
		if distance > limit {
			break
		}
		if note != nil {
			note(plane{normal, normal.Dot(from.AddScaled(dir, distance))})
		}
	}
	return 0, false
}
