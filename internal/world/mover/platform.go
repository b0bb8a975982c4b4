package mover

import "github.com/carom/carom/internal/geometry/convex"

// landing returns the face on which a body comes to stand when it meets an
// obstacle at a position, moving along delta. That is all that a one-way platform stops.
func (s *scene) landing(o *obstacle, at, delta vec, which kinds) (face, bool) {
	m, up := s.m, s.m.req.Up
	if o.piece.Backed() && o.piece.Outward().Dot(up) <= flatAngle || o.part.piece.Backed() && o.part.piece.Outward().Dot(up) >= -flatAngle {
		return face{}, false // the underside of a platform, or the top of the body, met from inside
	}
	for f := range s.sides(o, at) {
		if f.normal.Dot(delta) < 0 && (m.isFloor(f.normal) || which&edges != 0 && m.isEdge(f, at)) && !s.isCovered(f, at) {
			return f, true
		}
	}
	return face{}, false
}

// isCovered reports whether a face is no surface for a body that is passing
// through solids of its kind: one of those lies on the face, or is the same
// piece, met by another part of the body.
func (s *scene) isCovered(f face, at vec) bool {
	which := solids
	if f.solid.OneWay {
		which = platforms
	}
	var patch span
	var points [3]vec
	var covered [3]bool
	known := false
	for o := range s.at(at, which) {
		if !s.contains(o, at) {
			continue
		}
		if o.piece == f.piece {
			return true
		}
		if !known {
			patch, known = f.patch(at, f.normal), true
			points = [3]vec{f.pointAt(patch.from, f.normal), f.pointAt(patch.middle(), f.normal), f.pointAt(patch.to, f.normal)}
		}
		for i, point := range points {
			covered[i] = covered[i] || o.piece.Beyond(point, f.normal) > s.skin && convex.Within(&o.piece.Body, point, s.least)
		}
	}
	return covered == [3]bool{true, true, true}
}

// hold returns how far one-way platforms raise a body whose feet are in them by up to the given depth.
func (s *scene) hold(at vec, depth float64) (rise float64) {
	up := s.m.req.Up
	s.cover(at)
	for o := range s.at(at, platforms) {
		if gap, _ := o.gap(at, 0); gap >= -s.skin/4 {
			continue
		}
		distance, _ := o.exit(at, up, s.tolerance)
		if distance > depth || distance <= rise {
			continue
		}
		if _, ok := s.landing(o, at.AddScaled(up, distance), up.Neg(), platforms); ok {
			rise = distance
		}
	}
	return rise
}

// footing returns how far the feet may be off a floor that the body stands on.
// A game that keeps positions in float32 rounds them by more, the farther they are from the origin.
func (m *Mover) footing() float64 {
	height, rounding := m.body.width(m.req.Up), float64(float32Rounding*m.req.Body.Pos.Reach())
	return max(float64(footing*height), min(rounding, float64(maxFooting*height))) + m.scene.least
}

// raise lifts the body for a one-way platform, unless a solid is in the way.
// Then the platform passes through it.
func (m *Mover) raise(distance float64) bool {
	end := m.scene.cast(m.pos, m.req.Up.Scale(distance), solids)
	if float64((1-end.fraction)*distance) > m.scene.skin {
		return false
	}
	m.pos, m.lifted = end.at, m.lifted+distance
	return true
}

// standOnPlatforms puts feet that are a little way into a one-way platform on top of it.
func (m *Mover) standOnPlatforms() {
	s := &m.scene
	if depth, _ := s.deepest(m.pos, platforms); depth == 0 {
		return
	}
	reach := m.footing()
	// A platform that the carry itself has brought the body into lets it pass, as it would a walker.
	if carry := m.req.Carry.Len(); carry > 0 {
		if depth, _ := s.deepest(m.start, platforms); depth > s.skin {
			reach += carry
		}
	}
	if rise := s.hold(m.pos, reach); rise > 0 {
		m.raise(rise)
	}
}
