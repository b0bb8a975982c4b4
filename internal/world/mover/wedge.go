package mover

import "slices"

// A sharp tip can lie well under a surface, in a seam, and yet be within the skin of
// the solid on each side. It would catch there. This file lifts it onto the surface.

// unwedge lifts the body if it is wedged, and reports whether it has.
func (m *Mover) unwedge() bool { return m.liftOut(m.scene.wedge(m.pos)) }

// pastWedge returns the faces that a move has stopped at: those given or, if they
// wedge the body, those of the surface that it is lifted onto.
func (m *Mover) pastWedge(faces []face) []face {
	if !slices.ContainsFunc(faces, func(f face) bool { return isSharp(f.normal, faces[0].normal) }) {
		return faces
	}
	k := m.scene.wedge(m.pos)
	if !k.open {
		return faces
	}
	m.liftOut(k)
	return m.scene.facesAt(m.pos, everything) // even a failed attempt may have gathered again
}

// liftOut is leave, but goes straight up out of a floor.
func (m *Mover) liftOut(k sinking) bool {
	if k.open && m.isFloor(k.normal) {
		k.normal, k.depth = m.req.Up, k.depth/k.normal.Dot(m.req.Up)
	}
	return m.leave(k)
}

// isSharp reports whether two normals are those of the flanks of a sharp tip: nearly opposite, but not quite.
func isSharp(a, b vec) bool { return a.Dot(b) < -0.5 && a.Add(b).Reach() > flatAngle }

// wedge returns how a tip of the shape lies under a surface, if solids hold it by covered sides.
func (s *scene) wedge(at vec) (deepest sinking) {
	if s.isThickened() {
		return deepest // its thickness keeps it out of seams
	}
	for o := range s.at(at, solids) {
		gap, normal := o.gap(at, s.skin)
		if gap > s.skin || o.trimmed {
			continue
		}
		if limit := s.wedgeLimit(at, gap, normal); limit > 0 && !s.isExposed(o, at, normal) {
			k := sinking{obstacle: o}
			if s.measureToOpenSide(&k, at, limit); k.depth > max(s.skin/4, deepest.depth) {
				deepest = k
			}
		}
	}
	return deepest
}

// wedgeLimit returns how deep a tip can be in a seam, given its gap to the solid
// on one flank. It is 0 if there is none on the other.
func (s *scene) wedgeLimit(at vec, gap float64, normal vec) (limit float64) {
	for o := range s.at(at, solids) {
		if otherGap, other := o.gap(at, s.skin); otherGap <= s.skin && isSharp(normal, other) {
			limit = max(limit, 2*(float64(2*s.skin)-gap-otherGap)/normal.Add(other).Len())
		}
	}
	return limit
}
