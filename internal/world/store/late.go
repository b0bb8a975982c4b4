package store

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// A handler that moves a body finds it at the end of its path, so the move comes
// after all else in the step: it is a late move. Until the contacts along the paths
// have run, each path still ends where the handler found the body. Then the late
// moves become the only paths, and the step goes through those.

// A pause is where a path ended before a handler moved or turned its body.
type pause struct {
	at    geom.Vec // relative to the parent, for a child
	turn  float64  // of the path up to there
	epoch uint64
}

// BeginHandlers has all motion count as late, until EndPaths or KeepPaths.
func (s *Store) BeginHandlers() { s.inHandlers = true }

// pauseOf returns the pause of a path that has a late move, and otherwise nil.
func (s *Store) pauseOf(p *path) *pause {
	if p == nil || p.history == 0 || !s.histories[p.history-1].paused {
		return nil
	}
	return &s.histories[p.history-1].pause
}

// notePause comes before a late move of b, whose path is p.
func (s *Store) notePause(b *Body, p *path) {
	if s.pauseOf(p) != nil {
		return
	}
	at := s.ownPose(b).Pos
	if p.epoch < s.base { // the step is through with this path
		s.resetPath(p, at, 0, 0)
	}
	h := s.historyOf(p)
	h.paused, h.pause = true, pause{at, p.turn, s.epoch}
	s.late = append(s.late, b.slot)
}

// HasLateMove reports whether a handler has moved or turned an intact body, or an
// ancestor, past the end of its path.
func (s *Store) HasLateMove(b *Body) bool {
	if len(s.late) == 0 {
		return false
	}
	for at := linkTo(b.slot); at != none; at = s.member(at.slot()).lineage.mover {
		p := s.findPath(at.slot())
		if p == nil || s.pauseOf(p) != nil {
			return p != nil
		}
	}
	return false
}

// cutAtPause takes the late move off the end of a slot's leg from a mark on.
func (s *Store) cutAtPause(slot uint32, mark uint64, leg *space.Leg) {
	p := s.findPath(slot)
	if pause := s.pauseOf(p); pause != nil && mark <= pause.epoch {
		lateTurn := p.turn - pause.turn
		leg.To, leg.Angle, leg.Turn = pause.at, leg.Angle-lateTurn, leg.Turn-lateTurn
	}
}

// StartLateMoves makes the late moves the only paths, and appends their slots to a
// list. It leaves out the bodies that came after the given Add: they meet others
// from the next step, so their moves wait for it.
func (s *Store) StartLateMoves(list []uint32, newest uint64) []uint32 {
	waiting, started := s.late[:0], len(list)
	for _, slot := range s.late {
		p := s.findPath(slot)
		switch pause := s.pauseOf(p); {
		case pause == nil || s.Intact(slot) == nil:
		case s.entries[slot].added > newest:
			waiting = append(waiting, slot)
		default:
			if len(list) == started {
				s.moved = true
				s.base = s.mark()
			}
			s.resetPath(p, pause.at, p.turn-pause.turn, 0)
			s.moved, list = true, append(list, slot)
		}
	}
	s.late = waiting
	return list
}

// UndoLateMove puts a body back where the move that StartLateMoves has listed began.
func (s *Store) UndoLateMove(b *Body) {
	leg := s.legSince(b.slot, 0)
	start := leg.At(0)
	if m := s.child(b.slot); m != nil {
		start = s.entries[m.parent.slot()].body.Pose().Carry(start)
		s.resetPath(s.findPath(b.slot), leg.From, 0, 0)
	}
	s.follow(b, space.Still(start))
}

// waitingMoves returns the late moves that are left for the next step, in the memory of the last call.
func (s *Store) waitingMoves() []path {
	s.waiting = s.waiting[:0]
	for _, slot := range s.late {
		if p := s.findPath(slot); s.pauseOf(p) != nil && s.Intact(slot) != nil {
			pause := s.pauseOf(p)
			s.waiting = append(s.waiting, path{slot: slot, from: pause.at, turn: p.turn - pause.turn})
		}
	}
	s.late, s.inHandlers = s.late[:0], false
	return s.waiting
}
