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
	stretch span // of the surface, as far as it is known to have no gap
	at      vec
}

func (e *exceptions) clearExceptions() {
	e.passed, e.grounds, e.trims, e.excusing = e.passed[:0], e.grounds[:0], e.trims[:0], false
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
			o.ignored, o.trimmed, o.measured.planes = false, false, 0
		}
	}
	s.clearExceptions()
}

// pass lets the body through the solid of the given age.
func (s *scene) pass(age uint64) {
	s.passed = append(s.passed, age)
	s.applyExceptions()
}

// excuse trims the surfaces that the body is sunk in at a position.
func (s *scene) excuse(at vec) {
	s.cover(at)
	s.excusing = true
	for {
		next := s.chooseOverlap(at, isPlainer)
		if next.obstacle == nil {
			return
		}
		normal := s.surfaceOver(next)
		t := trim{next.planeAlong(normal), flatSide(&next.piece.Body, normal, normal.Left()), at}
		s.trims = append(s.trims, t)
		next.trim(&t)
		s.applyExceptions()
	}
}

// surfaceOver returns the normal to trim an obstacle along. One that lies under a trimmed surface goes by that.
func (s *scene) surfaceOver(k sinking) vec {
	for _, t := range s.trims {
		if !k.open && k.depth > s.least && k.planeAlong(t.surface.normal).offset < t.surface.offset {
			return t.surface.normal
		}
	}
	for _, p := range k.planes {
		if isSameSurface(p.normal, k.normal) {
			return p.normal // a curve that rounding has put just past the end of this side
		}
	}
	return k.normal
}

func (o *obstacle) trim(t *trim) {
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
	}
	for i := range s.trims {
		for s.spread(&s.trims[i]) {
		}
	}
}

// isFlush reports whether an obstacle reaches just as far as a surface.
func (s *scene) isFlush(o *obstacle, surface plane) bool {
	return math.Abs(o.planeAlong(surface.normal).offset-surface.offset) <= touchingGap*s.skin
}

// spread trims the obstacles that continue a trimmed surface, and reports whether there were any.
func (s *scene) spread(t *trim) (grew bool) {
	normal := t.surface.normal
	for i := range s.obstacles {
		o := &s.obstacles[i]
		if o.trimmed || !s.isFlush(o, t.surface) || !s.ready(o, solids) {
			continue
		}
		if side := flatSide(&o.piece.Body, normal, normal.Left()); side.from <= t.stretch.to+s.least && side.to >= t.stretch.from-s.least {
			t.stretch, grew = span{min(t.stretch.from, side.from), max(t.stretch.to, side.to)}, true
			o.trim(t)
		}
	}
	return grew
}
