package store

import (
	"cmp"
	"errors"
	"iter"

	"github.com/carom/carom/internal/world/space"
)

// A member is a body's links to others: its ride, and its place in a family, which
// is a root and the bodies attached to it at any depth. The zero member has no link.
type member struct {
	ride
	parent, child  link // child is the first of a list
	previous, next link // among its parent's children
	root           link // of a body that has a parent
	local          space.Pose
	since          uint64 // the epoch from which its ancestors' motion is part of its path
	lineage        lineage

	unplaced, listed bool // its pose is out of date; it is on the list of those that have been
}

// A link is a slot plus one, so that the zero link is none.
type link uint32

const none link = 0

func linkTo(slot uint32) link { return link(slot + 1) }

func (l link) slot() uint32 { return uint32(l - 1) }

// noMember is the record of every slot beyond the list. Nothing writes to it.
var noMember member

func (s *Store) member(slot uint32) *member {
	if int(slot) >= len(s.members) {
		return &noMember
	}
	return &s.members[slot]
}

// child returns the record of a body that has a parent, and nil for any other.
func (s *Store) child(slot uint32) *member {
	if int(slot) >= len(s.members) || s.members[slot].parent == none {
		return nil
	}
	return &s.members[slot]
}

func (s *Store) root(slot uint32) uint32 {
	if m := s.child(slot); m != nil {
		return m.root.slot()
	}
	return slot
}

// Parent returns the slot of the body that the one in a slot is attached to.
func (s *Store) Parent(slot uint32) (parent uint32, ok bool) {
	if m := s.child(slot); m != nil {
		return m.parent.slot(), true
	}
	return 0, false
}

// Related reports whether two different bodies are of one family.
func Related(a, b *Body) bool {
	s := a.store
	return a.flags&b.flags&inFamily != 0 && s != nil && s == b.store && s.root(a.slot) == s.root(b.slot)
}

// Under reports whether b is top, or is attached to it at any depth.
func Under(b, top *Body) bool {
	return b == top || top != nil && b.flags&inFamily != 0 && descends(b, top)
}

func descends(b, top *Body) bool {
	if !Related(b, top) {
		return false
	}
	s := b.store
	if s.root(b.slot) == top.slot {
		return true
	}
	for m := s.child(b.slot); m != nil; m = s.child(m.parent.slot()) {
		if m.parent.slot() == top.slot {
			return true
		}
	}
	return false
}

// Descendants yields the slots below one, each after its parent.
func (s *Store) Descendants(top uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		at := s.member(top).child
		for at != none && yield(at.slot()) {
			at = s.after(at, top)
		}
	}
}

// after returns the next body in a walk of those below top.
func (s *Store) after(at link, top uint32) link {
	if child := s.members[at.slot()].child; child != none {
		return child
	}
	return s.afterSubtree(at, top)
}

// afterSubtree is after for a walk that skips the descendants of a body.
func (s *Store) afterSubtree(at link, top uint32) link {
	for ; at.slot() != top; at = s.members[at.slot()].parent {
		if next := s.members[at.slot()].next; next != none {
			return next
		}
	}
	return none
}

// Attach teleports child to a pose relative to parent, which it follows from then on. Both are intact, and in s.
func (s *Store) Attach(child, parent *Body, local space.Pose) error {
	if Under(parent, child) {
		return errors.New("that would make a cycle")
	}
	s.PlaceAll()
	pose := parent.Pose().Carry(local)
	err := cmp.Or(space.CheckPosition(local.Pos), space.CheckAngle(local.Angle))
	if err == nil {
		err = cmp.Or(s.tester.CheckDelta(local.Pos), space.CheckPosition(pose.Pos), child.checkAngle(pose.Angle))
	}
	if err != nil {
		return err
	}
	if s.child(child.slot) != nil {
		s.unlink(child.slot)
	}
	s.link(child.slot, parent.slot)
	s.members[child.slot].local = local
	s.traceIfChild(parent.slot)
	s.setRoot(child.slot, s.root(parent.slot))
	s.noteCarried(child.slot, Teleport)
	s.placeChild(child.slot, Teleport)
	s.carryChildren(child.slot, Teleport)
	return nil
}

// Detach makes b, which is intact and in s, the root of those below it. It
// reports false if b has no parent. What b has travelled in a straight line stays its path.
func (s *Store) Detach(b *Body) bool {
	if s.child(b.slot) == nil {
		return false
	}
	s.PlaceAll()
	path := &s.detached
	s.Path(b, path)
	epoch, _ := s.firstMotion(b)
	s.unlink(b.slot)
	if len(path.Arc) > 0 {
		path.Reset(space.Still(b.Pose()))
	}
	if p := s.findPath(b.slot); p != nil {
		s.resetPath(p, path.From, path.Turn, path.Start)
		p.epoch = epoch
	}
	b.changed()
	s.setRoot(b.slot, b.slot)
	s.traceBelow(b.slot)
	return true
}

// setRoot gives a body and its descendants a new root.
func (s *Store) setRoot(top, root uint32) {
	s.members[top].root = linkTo(root)
	for slot := range s.Descendants(top) {
		s.members[slot].root = linkTo(root)
		s.MarkDirty(slot)
	}
}

func (s *Store) growMembers(slot uint32) {
	if int(slot) >= len(s.members) {
		s.members = extend(s.members, int(slot)+1)
	}
}

func (s *Store) link(slot, parent uint32) {
	s.growMembers(max(slot, parent))
	m, above := &s.members[slot], &s.members[parent]
	m.parent, m.next = linkTo(parent), above.child
	if m.next != none {
		s.members[m.next.slot()].previous = linkTo(slot)
		s.revise(m.next.slot())
	}
	above.child = linkTo(slot)
	s.childIsRidden = s.childIsRidden || m.firstRider != none
	s.noteFamily(slot)
	s.noteFamily(parent)
}

func (s *Store) unlink(slot uint32) {
	m := s.members[slot]
	if m.previous == none {
		s.members[m.parent.slot()].child = m.next
	} else {
		s.members[m.previous.slot()].next = m.next
		s.revise(m.previous.slot())
	}
	if m.next != none {
		s.members[m.next.slot()].previous = m.previous
		s.revise(m.next.slot())
	}
	s.members[slot] = member{ride: m.ride, child: m.child}
	s.noteFamily(slot)
	s.noteFamily(m.parent.slot())
}

// noteFamily brings a body's flag up to date with its links.
func (s *Store) noteFamily(slot uint32) {
	s.revise(slot)
	b, m := s.Intact(slot), &s.members[slot]
	if b == nil {
		return
	}
	if b.flags&isTracked == 0 {
		// Its moves have not been recorded, so a path from earlier in the frame no longer leads to it.
		if p := s.findPath(slot); p != nil {
			s.resetPath(p, b.at.Pos, 0, 0)
		}
	}
	b.flags &^= inFamily
	if m.parent != none || m.child != none {
		b.flags |= inFamily
	}
}
