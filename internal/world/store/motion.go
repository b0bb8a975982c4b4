package store

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// This file moves bodies that are in a store, and reads their paths back.

// ownPose returns the pose that b's own path leads to: relative to its parent, if it has one.
func (s *Store) ownPose(b *Body) space.Pose {
	if m := s.child(b.slot); m != nil {
		return m.local
	}
	return b.Pose()
}

// MoveTo travels to a position. On a torus it takes the shortest way there.
func (b *Body) MoveTo(to geom.Vec) {
	b.CheckOriginal()
	s, straight := b.store, to.Sub(b.at.Pos)
	if s == nil || !to.InRange() || s.tester.Shortest(straight) == straight {
		b.GoTo(to, Travel)
	} else if err := s.travel(b, b.at.Pos.Add(s.tester.Shortest(straight)), s.tester.Fold(to)); err != nil {
		b.Fail("MoveTo", err)
	}
}

// travel takes b to a position that is in range. On a torus, folded is the image of it that lies within.
func (s *Store) travel(b *Body, to, folded geom.Vec) error {
	if b.flags&isTracked == 0 {
		b.place(folded)
		return nil
	}
	if m := s.child(b.slot); m != nil {
		return s.shiftChild(b, m, to, folded)
	}
	from := b.at.Pos
	p := s.findPath(b.slot)
	// In a game that never steps, moves add up without end. A path that would get too long for the torus starts anew.
	goesOn := p != nil && s.tester.Within(to.Sub(p.from), space.MaxLaps)
	if goesOn {
		from = p.from
	}
	if err := s.tester.CheckDelta(to.Sub(from)); err != nil {
		return err
	}
	if p != nil && !goesOn {
		s.restartPath(b)
	}
	p = s.extendPath(b)
	b.place(folded)
	p.from = p.from.Add(folded.Sub(to))
	if pause := s.pauseOf(p); pause != nil {
		pause.at = pause.at.Add(folded.Sub(to))
	}
	s.carryChildren(b.slot, Travel)
	return nil
}

func (s *Store) shiftChild(b *Body, m *member, to, folded geom.Vec) error {
	offset := m.local.Pos.Add(s.toParent(m, to.Sub(b.at.Pos)))
	if err := s.tester.CheckDelta(offset); err != nil {
		return err
	}
	s.extendPath(b)
	m.local.Pos = offset
	b.place(folded)
	s.carryChildren(b.slot, Travel)
	return nil
}

// toParent turns a move in the world into one in the coordinates of a child's parent.
func (s *Store) toParent(m *member, move geom.Vec) geom.Vec {
	return geom.NewRot(s.entries[m.parent.slot()].body.at.Angle).Undo(move)
}

func (s *Store) teleport(b *Body, to geom.Vec) {
	if m := s.child(b.slot); m != nil && to != b.at.Pos {
		m.local.Pos = s.toParent(m, s.tester.Shortest(to.Sub(s.entries[m.parent.slot()].body.at.Pos)))
	}
	b.place(s.tester.Fold(to))
	s.noteTeleport(b)
	s.carryChildren(b.slot, Teleport)
}

// noteTeleport has b forget all motion so far.
func (s *Store) noteTeleport(b *Body) {
	b.seen = s.mark()
	s.entries[b.slot].flags |= wasTeleported
	s.restartOwnPath(b)
	s.restartRides(b)
}

// TakeTeleport reports whether the body in a slot has been teleported since the last call.
func (s *Store) TakeTeleport(slot uint32) bool {
	e := &s.entries[slot]
	was := e.flags&wasTeleported != 0
	e.flags &^= wasTeleported
	return was
}

// Rewind cuts the path of a swept body short at the pose that it had at a fraction of the step.
func (s *Store) Rewind(b *Body, path *space.Path, at space.Pose, fraction float64) {
	leg := space.Leg{From: path.From, To: at.Pos, Angle: at.Angle, Turn: path.Turn - (path.Angle - at.Angle), Start: path.Start}
	if s.child(b.slot) != nil {
		// A child came there on an arc about its parent, which one straight leg cannot describe.
		leg = space.Leg{From: at.Pos, To: at.Pos, Angle: at.Angle, Start: fraction}
	}
	s.follow(b, leg)
}

// Redirect gives a swept body a new leg, in place of its path.
func (s *Store) Redirect(b *Body, leg space.Leg) {
	b.flags |= wasRedirected
	s.follow(b, leg)
}

// follow puts b at the end of a leg in the world, and makes that its whole path.
func (s *Store) follow(b *Body, leg space.Leg) {
	p, folded := s.openPath(b), s.tester.Fold(leg.To)
	from := leg.From.Add(folded.Sub(leg.To))
	if m := s.child(b.slot); m != nil {
		m.since = s.mark()
		from = m.local.Pos.Add(s.toParent(m, leg.From.Sub(b.at.Pos)))
		m.local.Pos = from.Add(s.toParent(m, leg.Delta()))
	}
	s.resetPath(p, from, leg.Turn, leg.Start)
	s.moved = true
	b.at.Pos = folded
	b.face(leg.Angle)
}

// hasMoved reports whether b has a path of any length, its own or an ancestor's.
func (s *Store) hasMoved(b *Body) bool {
	_, moved := s.firstMotion(b)
	return moved
}

// firstMotion returns the earliest epoch of the motion that makes up b's path, if there is any.
func (s *Store) firstMotion(b *Body) (epoch uint64, moved bool) {
	if b.flags&isTracked == 0 || s.findPath(b.slot) == nil {
		return 0, false
	}
	s.traceIfChild(b.slot)
	epoch = s.epoch
	for slot, mark := b.slot, uint64(0); ; {
		if leg := s.legSince(slot, mark); leg.Moves() {
			epoch, moved = min(epoch, s.firstEpoch(s.findPath(slot), mark)), true
		}
		m := s.child(slot)
		if m == nil || m.lineage.mover == none {
			return epoch, moved
		}
		slot, mark = m.lineage.mover.slot(), max(mark, m.since, m.lineage.since)
	}
}

// firstEpoch returns the earliest epoch, from a mark on, in which a path has motion.
func (s *Store) firstEpoch(p *path, mark uint64) uint64 {
	epoch := p.epoch
	for _, c := range s.checkpoints(p) {
		if epoch < mark {
			epoch = c.epoch
		}
	}
	return epoch
}

// Path fills out with the motion of a body in s that a Step has yet to test. One that is not swept stands still.
func (s *Store) Path(b *Body, out *space.Path) { s.pathSince(b, s.base, false, out) }

// LoadSweep fills out with two bodies and their paths, as if they had no contact. It leaves out their late moves.
func (s *Store) LoadSweep(a, b *Body, out *space.Sweep) {
	out.Last, out.Bounces = geom.Vec{}, (a.flags|b.flags)&wasRedirected != 0
	for i, body := range [...]*Body{a, b} {
		late := len(s.late) > 0 && body.Swept() && s.HasLateMove(body)
		s.pathSince(body, s.base, late, &out.Paths[i])
		if out.Shapes[i] = &body.at; late {
			out.MoveShapeToEnd(i)
		}
	}
}

// UnseenPath is Path for the motion in this frame since mover was last added, teleported or slid.
func (s *Store) UnseenPath(b, mover *Body, out *space.Path) {
	s.pathSince(b, max(s.frame, mover.seen), false, out)
}

// Swings reports whether the path of an intact body may be more than one leg: an arc about an ancestor, or a leg and a late move.
func (s *Store) Swings(b *Body) bool {
	m := s.child(b.slot)
	return m != nil && s.findPath(b.slot) != nil && m.lineage.turn != 0 || s.HasLateMove(b)
}

// HasPaths reports whether any tracked body has moved since the last Step.
func (s *Store) HasPaths() bool { return len(s.paths) > 0 }

// pathSince fills out with a body's motion from an epoch on. cut leaves out the late moves.
func (s *Store) pathSince(b *Body, mark uint64, cut bool, out *space.Path) {
	if !b.Swept() || s.entries[b.slot].flags&hasPath == 0 {
		out.SetLine(b.at.Pos, b.at.Pos, b.at.Angle, 0, 0)
		return
	}
	m := s.child(b.slot)
	if p := &s.paths[s.pathOf[b.slot]]; m == nil && mark <= p.epoch && !cut { // the whole of one leg, as a bullet has
		out.SetLine(p.from, b.at.Pos, b.at.Angle, p.turn, p.start)
		return
	}
	legOf := func(slot uint32) space.Leg {
		leg := s.legSince(slot, mark)
		if cut {
			s.cutAtPause(slot, mark, &leg)
		}
		return leg
	}
	out.Reset(legOf(b.slot))
	if m == nil {
		return
	}
	out.Arc = append(out.Arc, out.Leg)
	for ; m != nil; m = s.child(m.lineage.mover.slot()) {
		if m.lineage.mover == none {
			out.Arc = append(out.Arc, space.Still(s.entries[m.parent.slot()].body.Pose()))
			break
		}
		if m.lineage.mover != m.parent {
			out.Arc = append(out.Arc, space.Still(m.lineage.parent))
		}
		mark = max(mark, m.since, m.lineage.since)
		out.Arc = append(out.Arc, legOf(m.lineage.mover.slot()))
	}
	end := b.Pose()
	if cut {
		end = out.ArcEnd()
	}
	out.Join(end)
}

// legSince returns a body's own motion from an epoch on.
func (s *Store) legSince(slot uint32, mark uint64) space.Leg {
	end := s.entries[slot].body.Pose()
	if m := s.child(slot); m != nil {
		end = m.local
	}
	leg, p := space.Still(end), s.findPath(slot)
	if p == nil {
		return leg
	}
	if mark <= p.epoch {
		leg.From, leg.Turn, leg.Start = p.from, p.turn, p.start
		return leg
	}
	for _, c := range s.checkpoints(p) {
		if mark <= c.epoch {
			leg.From, leg.Turn, leg.Start = p.from.Add(c.moved), p.turn-c.turn, p.start
			break
		}
	}
	return leg
}
