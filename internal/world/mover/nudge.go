package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// headOn is the cosine of the angle beyond which a body slides along a flat wall, and does not look for its end.
const headOn = 0.5

// nudge steps aside to clear a corner that the body has run into, by the smallest distance
// that does, and reports whether there is one within Nudge. The corner may be at the end of any of the faces.
//
// A round or pointed body meets a corner before it is level with it. So it then goes
// straight on until it is, or a move toward the corner would run into it again. left is the share of want that remains.
func (m *Mover) nudge(pos vec, faces []face, want vec) (_ vec, left float64, ok bool) {
	ways := make([]vec, 0, 8) // listed first, since a cast leaves the faces stale
	for _, f := range faces {
		if m.isWallAhead(f, want) {
			ways = m.appendWaysPast(ways, faces, f.normal, want)
		}
	}
	var best, passed vec
	shortest := math.Inf(1)
	for _, forward := range ways {
		side := forward.Left()
		if side.Dot(want) < -float64(geom.Glancing*want.Len()) {
			side = side.Neg() // an even choice goes the way that the body is going
		}
		for _, dir := range [2]vec{side, side.Neg()} {
			aside, ahead, clears := m.sidestep(pos, forward, dir)
			if clears && aside > 0 && max(aside, ahead) > m.scene.Least && aside < shortest-m.scene.Least {
				speed := max(0, want.Dot(forward))
				best, passed, shortest, left = dir.Scale(aside).AddScaled(forward, min(ahead, speed)), forward, aside, 1
				if ahead > m.scene.Least { // a way ahead that is only rounding costs nothing, or a glancing move would lose much of its length
					left = max(0, 1-ahead/max(speed, geom.Tiny))
				}
			}
		}
	}
	if best == (vec{}) {
		return pos, 1, false
	}
	m.req.Nudge, m.nudged = max(0, m.req.Nudge-shortest), passed
	return pos.Add(best), left, true
}

// appendWaysPast appends the directions in which the body might get past the faces with a normal.
// It leaves out those that are listed already, and those that would undo the last nudge.
func (m *Mover) appendWaysPast(ways []vec, faces []face, normal, want vec) []vec {
	add := func(way vec) {
		if way.Dot(m.nudged) >= -geom.Glancing && !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	up, into := m.req.Up, normal.Neg()
	atCorner := !slices.ContainsFunc(faces, func(f face) bool {
		from, to := f.Solid.Side(normal)
		return geom.SameDirection(f.normal, normal) && to.Sub(from).Reach() > m.scene.Least
	})
	if up != (vec{}) {
		// The corner of a ceiling meets a round head at any angle.
		if want.Dot(up) > 0 && (m.isFloor(into) || atCorner && into.Dot(up) > geom.Glancing) {
			add(up)
		}
		return ways
	}
	if !atCorner {
		add(into) // past the end of the face
	}
	if atCorner || want.Unit().Dot(into) > headOn {
		add(want.Unit())
	}
	return ways
}

// sidestep returns how far the body must go along dir before it can pass a corner along forward, and how
// far along forward it then goes until it is level with the corner. It fails for a corner that is beyond Nudge.
func (m *Mover) sidestep(pos, forward, dir vec) (aside, ahead float64, ok bool) {
	s := &m.scene
	past := float64(8*s.Margin) + float64(6*m.thick.width) // so that it is past the very corner, and so is the whole tip of a sliver
	ahead = past
	for range maxBends {
		end := s.cast(pos.AddScaled(dir, aside), forward.Scale(ahead+m.footing()), everything)
		if !end.blocked() {
			return aside, ahead, float64((1-s.cast(pos, dir.Scale(aside), everything).fraction)*aside) <= s.Skin/2
		}
		b := end.by
		farther := -b.Height(pos, dir)
		// The body is level with the corner once the front of its flank reaches the near end of the solid's side.
		near, far := b.Solid.Side(dir)
		front, back := b.Part.Side(dir.Neg())
		ahead = max(ahead, min(near.Dot(forward), far.Dot(forward))-max(front.Dot(forward), back.Dot(forward))-pos.Dot(forward)+past)
		if farther <= aside || farther > m.req.Nudge+s.Least || ahead > max(m.body.width(forward), m.body.width(dir))+m.req.Nudge+s.Least {
			break
		}
		aside = farther
	}
	return 0, 0, false
}
