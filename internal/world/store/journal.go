package store

import (
	"math"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// The journal records how the tracked bodies, which are those that are swept or
// in a family, have moved and turned since the last Step.
//
// It also keeps the order of events within a frame. A press that comes down pushes
// a hero in its next slide, but not in a second one, and does not push a hero who
// was teleported under it afterwards. So time is divided into epochs. A slide or a
// teleport takes a mark, which starts a new epoch if anything has moved in the
// current one. A path that goes on in a new epoch notes a checkpoint, from which
// its motion since the mark can be read.
type journal struct {
	placement
	childIsRidden bool // or has ever been

	paths     []path
	pathOf    []uint32 // by slot, for entries with hasPath
	histories []history

	epoch uint64
	moved bool   // a tracked body has moved in this epoch
	base  uint64 // the epoch from which a Step has yet to test the motion
	frame uint64 // the one that began with this frame, at the last Step or an EndFrame since

	// These are empty but during a Step.
	inHandlers bool
	late       []uint32 // the slots whose paths have been paused
	waiting    []path   // scratch for EndPaths
}

// A path is the motion of one body: of a child relative to its parent, and of
// any other in the world. It ends where the body stands.
type path struct {
	slot    uint32
	history uint32 // an index plus one, or 0 if all its motion is of one epoch
	from    geom.Vec
	turn    float64
	start   float64 // the fraction of the step at which it starts; 0 but during a Step
	epoch   uint64  // in which it set out
}

// A history has a path's latest checkpoints, the oldest first. A mark from
// before those, and after the path set out, counts as the oldest.
type history struct {
	count       int
	checkpoints [8]checkpoint
	paused      bool
	pause       pause
}

// A checkpoint is how far a path had come when it went on in a new epoch.
type checkpoint struct {
	epoch uint64
	moved geom.Vec
	turn  float64
}

// mark returns an epoch that is after that of all motion so far, and not after that of any to come.
func (j *journal) mark() uint64 {
	if j.moved {
		j.epoch++
		j.moved = false
	}
	return j.epoch
}

// findPath returns the path of a slot, or nil.
func (s *Store) findPath(slot uint32) *path {
	if s.entries[slot].flags&hasPath == 0 {
		return nil
	}
	return &s.paths[s.pathOf[slot]]
}

// openPath returns the path of b, which it starts if there is none.
func (s *Store) openPath(b *Body) *path {
	if e := &s.entries[b.slot]; e.flags&hasPath == 0 {
		e.flags |= hasPath
		s.pathOf = grow.To(s.pathOf, len(s.entries))
		s.pathOf[b.slot] = uint32(len(s.paths))
		s.paths = grow.To(s.paths, len(s.paths)+1)
		p := &s.paths[len(s.paths)-1] // filled in place, since to copy a path that was just built stalls the processor
		p.slot, p.history, p.from, p.turn, p.start, p.epoch = b.slot, 0, b.at.Pos, 0, 0, s.epoch
		if m := s.child(b.slot); m != nil {
			p.from = m.local.Pos
			m.lineage = lineage{} // no ancestor has moved, or it would have had a path
		}
	}
	return &s.paths[s.pathOf[b.slot]]
}

// extendPath returns the path of b, ready for a move or a turn that has not yet been made.
func (s *Store) extendPath(b *Body) *path {
	p := s.openPath(b)
	s.moved = true
	if s.inHandlers {
		s.notePause(b, p)
	}
	if p.epoch == s.epoch {
		return p
	}
	if s.isStill(p, s.ownPose(b).Pos) { // a path with no motion is the same as none
		p.epoch = s.epoch
		return p
	}
	h := s.historyOf(p)
	if h.count > 0 && h.checkpoints[h.count-1].epoch == s.epoch {
		return p
	}
	if h.count == len(h.checkpoints) {
		h.count = copy(h.checkpoints[:], h.checkpoints[1:])
	}
	h.checkpoints[h.count] = checkpoint{s.epoch, s.ownPose(b).Pos.Sub(p.from), p.turn}
	h.count++
	return p
}

// historyOf returns the history of a path, which it starts if there is none.
func (s *Store) historyOf(p *path) *history {
	if p.history == 0 {
		s.histories = append(s.histories, history{})
		p.history = uint32(len(s.histories))
	}
	return &s.histories[p.history-1]
}

func (s *Store) checkpoints(p *path) []checkpoint {
	if p.history == 0 {
		return nil
	}
	h := &s.histories[p.history-1]
	return h.checkpoints[:h.count]
}

// resetPath replaces all that a path has recorded with one leg, made in this epoch.
func (s *Store) resetPath(p *path, from geom.Vec, turn, start float64) {
	p.from, p.turn, p.start, p.epoch = from, turn, start, s.epoch
	if p.history != 0 {
		h := s.historyOf(p)
		h.count, h.paused = 0, false
	}
}

// restartPath makes b's path start where it stands. Its ancestors' motion so far no longer counts for it.
func (s *Store) restartPath(b *Body) {
	s.restartOwnPath(b)
	if s.findPath(b.slot) != nil {
		s.traceBelow(b.slot)
	}
}

func (s *Store) restartOwnPath(b *Body) {
	if m := s.child(b.slot); m != nil {
		m.since = s.mark()
	}
	if p := s.findPath(b.slot); p != nil {
		s.resetPath(p, s.ownPose(b).Pos, 0, 0)
	}
}

func (s *Store) turned(slot uint32) float64 {
	if p := s.findPath(slot); p != nil {
		return p.turn
	}
	return 0
}

func (s *Store) noteTurn(b *Body, radians float64) error {
	if p := s.findPath(b.slot); p != nil && math.Abs(p.turn+radians) > space.MaxTurn {
		if p.epoch >= s.frame {
			return errTooManyTurns
		}
		s.forgetTurn(b.slot) // in a game that ends its frames and never steps, turns add up without end
	}
	s.extendPath(b).turn += radians
	return nil
}

func (s *Store) forgetTurn(slot uint32) {
	if p := s.findPath(slot); p != nil {
		p.turn = 0
		if pause := s.pauseOf(p); pause != nil {
			pause.turn = 0
		}
		checkpoints := s.checkpoints(p)
		for i := range checkpoints {
			checkpoints[i].turn = 0
		}
	}
}

// EndPaths starts every path anew. Their bodies count as changed once more,
// because their boxes and contacts describe the paths and not where they stand.
func (s *Store) EndPaths() {
	waiting := s.waitingMoves()
	entries, paths, n := s.entries, s.paths, len(s.dirty)
	dirty := grow.To(s.dirty, n+len(paths))
	for i := range paths {
		slot := paths[i].slot
		e := &entries[slot]
		e.flags &^= hasPath
		if e.lists&isDirty == 0 { // as MarkDirty does, with no call
			e.lists |= isDirty
			dirty[n] = slot
			n++
		}
	}
	s.dirty = dirty[:n]
	s.stale.Store(n > 0)
	s.paths, s.histories = s.paths[:0], s.histories[:0]
	s.base = s.mark()
	s.frame = s.base
	for _, move := range waiting {
		p := s.extendPath(s.entries[move.slot].body)
		p.from, p.turn = move.from, move.turn
		s.carryChildren(move.slot, Travel)
	}
}

// KeepPaths follows a Step that was interrupted. The next one tests what is left
// of each path, so a leg that began within the step now begins with it.
func (s *Store) KeepPaths() {
	for i := range s.paths {
		s.paths[i].start = 0
	}
	for i := range s.histories {
		s.histories[i].paused = false
	}
	s.late, s.inHandlers, s.base = s.late[:0], false, 0
	s.traceFamilies()
}
