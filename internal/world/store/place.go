package store

import (
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// This file works out the poses of attached bodies from those of their parents.
//
// A game that turns every link of a rope would place the last link once for each
// link above it, which is quadratic. So when a body in the middle of a family moves,
// those below it are only marked as unplaced. CheckOriginal places one when it is
// next used, and PlaceAll comes before whatever reads bodies in bulk. While handlers
// run, nothing is put off.

// placement lists the bodies that wait to be placed. The descendants of one wait too.
type placement struct {
	anyUnplaced atomic.Bool
	placeMu     sync.Mutex // getters and queries place bodies, on any goroutine
	unplaced    []uint32
	way         []uint32 // scratch for placeWithAncestors
}

// A lineage sums up how a child's ancestors have moved since the last Step. With
// it, the child's path need not visit those that have not, nor its bounds any.
// It holds while the child has a path.
type lineage struct {
	mover  link       // the nearest ancestor with motion of its own, or none
	parent space.Pose // relative to mover, if that is not the parent itself
	since  uint64     // the latest among the ancestors below mover

	turn  float64 // how far all the ancestors have turned
	stray float64 // how far they, the root's move aside, can have taken the parent from where it ends
}

// carryChildren takes the bodies below one along to its new pose.
func (s *Store) carryChildren(top uint32, how Manner) {
	later := how == Travel && s.holds == 0 && s.child(top) != nil
	for at := s.member(top).child; at != none; {
		slot, m := at.slot(), &s.members[at.slot()]
		switch {
		case !later:
			s.noteCarried(slot, how)
			s.placeChild(slot, how)
		case m.unplaced:
			at = s.afterSubtree(at, top)
			continue
		default:
			s.noteCarried(slot, how)
			if m.unplaced = true; !m.listed {
				m.listed, s.unplaced = true, append(s.unplaced, slot)
			}
			s.anyUnplaced.Store(true)
		}
		at = s.after(at, top)
	}
}

// noteCarried marks a child as changed by the motion of an ancestor.
func (s *Store) noteCarried(slot uint32, how Manner) {
	b, parent := s.Intact(slot), s.members[slot].parent.slot()
	if b == nil || s.Intact(parent) == nil {
		s.MarkDirty(slot) // the next Step reports what was overwritten
		s.MarkDirty(parent)
		return
	}
	b.changed()
	if how == Travel || s.findPath(parent) != nil { // so a child with no path has no ancestor with one
		s.openPath(b)
	}
}

// placeChild works out a child's pose from its parent's.
func (s *Store) placeChild(slot uint32, how Manner) {
	m := &s.members[slot]
	m.unplaced = false
	b, parent := s.Intact(slot), s.Intact(m.parent.slot())
	if b == nil || parent == nil {
		return
	}
	rot := parent.at.Rot
	if rot == geom.Identity { // a circle's is not kept
		rot = geom.NewRot(parent.at.Angle)
	}
	if angle := parent.at.Angle + m.local.Angle; angle != b.at.Angle {
		b.orient(angle)
	}
	b.at.Pos = s.tester.Fold(parent.at.Pos.Add(rot.Apply(m.local.Pos)))
	if how == Teleport {
		s.noteTeleport(b)
	}
	if b.Swept() || m.child != none {
		s.trace(slot)
	} else {
		m.lineage = lineage{} // most children have no use for it; whatever gives them one traces it then
	}
}

// trace works out a child's lineage from its parent's.
func (s *Store) trace(slot uint32) {
	m := &s.members[slot]
	parent := m.parent.slot()
	p, above := s.findPath(parent), s.child(parent)
	m.lineage = lineage{}
	if p == nil || s.entries[parent].body == nil {
		return
	}
	leg := s.legSince(parent, 0)
	starts, turn := s.starts(parent, &leg)
	m.lineage.turn = turn
	if above != nil {
		up := &above.lineage
		m.lineage.turn += up.turn
		m.lineage.stray = up.stray + float64(up.turn*space.RadiusAbout(starts, geom.Vec{})) + space.RadiusAbout(starts, leg.To)
	}
	switch {
	case !s.isStill(p, leg.To) || p.start != 0 || s.pauseOf(p) != nil:
		m.lineage.mover = m.parent
	case above != nil && above.lineage.mover != none:
		up := &above.lineage
		m.lineage.mover, m.lineage.parent, m.lineage.since = up.mover, up.parent.Carry(above.local), max(up.since, above.since)
	}
}

func (s *Store) traceIfChild(slot uint32) {
	if s.child(slot) != nil {
		s.trace(slot)
		s.revise(slot)
	}
}

// traceBelow traces a body and its descendants, after a change to its path that has not moved it.
func (s *Store) traceBelow(top uint32) {
	s.PlaceAll()
	s.traceIfChild(top)
	for slot := range s.Descendants(top) {
		s.traceIfChild(slot)
	}
}

// traceFamilies works out every lineage.
func (s *Store) traceFamilies() {
	for slot := range s.members {
		if s.members[slot].parent == none {
			s.traceBelow(uint32(slot))
		}
	}
}

// PlaceAll places the bodies that wait for it. Concurrent queries may call it.
func (s *Store) PlaceAll() {
	if s.anyUnplaced.Load() {
		s.placeAll()
	}
}

func (s *Store) placeAll() {
	s.placeMu.Lock()
	defer s.placeMu.Unlock()
	for _, slot := range s.unplaced {
		s.placeWithAncestors(slot)
		s.members[slot].listed = false
	}
	s.unplaced = s.unplaced[:0]
	s.anyUnplaced.Store(false)
}

// placeOne is PlaceAll for the one body of a family that is about to be used.
func (s *Store) placeOne(slot uint32) {
	if s.anyUnplaced.Load() {
		s.placeMu.Lock()
		s.placeWithAncestors(slot)
		s.placeMu.Unlock()
	}
}

func (s *Store) placeWithAncestors(slot uint32) {
	s.way = s.way[:0]
	for ; int(slot) < len(s.members) && s.members[slot].unplaced; slot = s.members[slot].parent.slot() {
		s.way = append(s.way, slot)
	}
	for i := len(s.way) - 1; i >= 0; i-- {
		s.placeChild(s.way[i], Travel)
	}
}
