package mover

import (
	"math"
	"slices"
)

// exceptions are the ways in which a stage of the slide sees the obstacles
// otherwise than they are. They outlast a gather.
type exceptions struct {
	passed  []uint64 // the ages of solids that the body passes through
	grounds []plane  // it passes through the obstacles whose top is one of these
	trims   []trim
	// excusing says that the body is allowed to stay in what it overlaps.
	excusing bool
}

// A trim cuts a surface back to a body that is sunk in it and cannot get out.
// The body then moves along it and over its seams, and never any deeper.
type trim struct {
	surface plane
	at      vec
}

func (e *exceptions) clear() {
	*e = exceptions{passed: e.passed[:0], grounds: e.grounds[:0], trims: e.trims[:0]}
}

func (e *exceptions) any() bool { return len(e.passed)+len(e.grounds)+len(e.trims) > 0 }

func (e *exceptions) passes(solid *Solid) bool { return slices.Contains(e.passed, solid.Age) }

// restore ends all exceptions.
func (s *scene) restore() {
	if s.any() {
		for i := range s.obstacles {
			o := &s.obstacles[i]
			if o.trimmed {
				o.planes = o.planes[:len(o.planes)-1]
			}
			o.ignored, o.trimmed = false, false
		}
	}
	s.exceptions.clear()
}

// pass lets the body through a solid.
func (s *scene) pass(solid *Solid) {
	s.passed = append(s.passed, solid.Age)
	s.applyExceptions()
}

// excuse trims the surfaces that the body is sunk in at a position, from the deepest.
func (s *scene) excuse(at vec) {
	s.cover(at)
	s.excusing = true
	for {
		var worst *obstacle
		depth, normal := s.skin/2, vec{}
		for o := range s.at(at, solids) {
			if gap, outward := o.gap(at, -depth); -gap > depth && !o.trimmed {
				worst, depth, normal = o, -gap, outward
			}
		}
		if worst == nil {
			return
		}
		t := trim{worst.planeAlong(normal), at}
		s.trims = append(s.trims, t)
		worst.trim(t)
		s.applyExceptions()
	}
}

func (o *obstacle) trim(t trim) {
	o.planes, o.trimmed = append(o.planes, plane{t.surface.normal, t.surface.normal.Dot(t.at)}), true
}

func (s *scene) applyExceptions() {
	if !s.any() {
		return
	}
	for i := range s.obstacles {
		o := &s.obstacles[i]
		o.ignored = s.passes(o.solid)
		for _, top := range s.grounds {
			o.ignored = o.ignored || s.isFlush(o, top)
		}
		for _, t := range s.trims {
			if !o.trimmed && s.ready(o, solids) && s.isBehind(o, t) {
				o.trim(t)
			}
		}
	}
}

// isFlush reports whether an obstacle reaches just as far as a surface.
func (s *scene) isFlush(o *obstacle, surface plane) bool {
	return math.Abs(o.planeAlong(surface.normal).offset-surface.offset) <= touchingGap*s.skin
}

// isBehind reports whether an obstacle belongs to a trimmed surface: it is flush
// with it, or lies under it where the body is.
func (s *scene) isBehind(o *obstacle, t trim) bool {
	return s.isFlush(o, t.surface) || o.planeAlong(t.surface.normal).offset < t.surface.offset && s.contains(o, t.at)
}
