package store

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/space"
)

// A State is the content of a store, with nothing that depends on slots,
// addresses or dirty lists. It has moments where the store has epochs.
type State struct {
	Torus      space.Torus
	LastID     uint64
	Types      []string // their names, in the order of the first adds
	Frame, Now uint64   // the moments at which this frame began, and of the next motion
	Records    []Record // by rising ID
}

// A Record is an object that is in a store, or has been removed and is [Store.Needed].
type Record struct {
	ID   uint64
	Type int // an index into Types
	// Current is the ID that the object goes by. It is higher than ID if the object
	// was removed and added again. Records that share it are of one object.
	Current uint64

	Shape  any
	Pose   space.Pose
	Filter Filter

	Removed, Disabled, Swept, Redirected bool

	Attachment *Attachment // that of a removed object has only its last Parent

	// A removed object has none of these.
	Seen   uint64 // the first moment whose motion it has not met
	Motion *Motion
	Stance *Stance
}

// An Attachment is a child's place on its parent.
type Attachment struct {
	Parent uint64 // an ID
	Local  space.Pose
	Since  uint64 // the moment from which its ancestors' motion is part of its path
}

// A Motion is a body's path since the last Step, relative to its parent if it has one.
type Motion struct {
	From        geom.Vec
	Turn        float64
	Moment      uint64 // at which it set out
	Checkpoints []Checkpoint
}

// A Checkpoint is how far a Motion had come when it went on at a later moment.
type Checkpoint struct {
	Moment uint64
	Moved  geom.Vec
	Turn   float64
}

// MaxCheckpoints is how many checkpoints a Motion may have.
const MaxCheckpoints = len(history{}.checkpoints)

// Index returns the place in Records of the one with an ID.
func (st *State) Index(id uint64) (int, bool) {
	return slices.BinarySearchFunc(st.Records, id, func(r Record, id uint64) int { return cmp.Compare(r.ID, id) })
}

// State returns the content of the store. owed has the Body of each removed
// object that is needed, by slot. An object that is overwritten is an error.
func (s *Store) State(owed map[uint32]*Body) (*State, error) {
	s.PlaceAll()
	times := s.moments(nil)
	st := &State{Torus: s.Torus(), LastID: s.adds, Frame: times.of(s.frame), Now: times.of(s.epoch)}
	typeOf := make([]int, len(s.byKind))
	for i, l := range s.listings {
		st.Types = append(st.Types, l.name)
		if !l.vacant {
			typeOf[l.kind] = i
		}
	}

	held := s.recorded(owed)
	current := s.currentIDs(held, owed)
	st.Records = make([]Record, len(held))
	for i, slot := range held {
		e, r := &s.entries[slot], &st.Records[i]
		r.ID, r.Current, r.Type, r.Removed = e.added, current[i], typeOf[e.kind], e.body == nil
		switch {
		case r.Removed:
			owed[slot].describe(r)
			if parent, ok := s.lastParents[slot]; ok {
				r.Attachment = &Attachment{Parent: s.entries[parent].added}
			}
		case e.Holds(s, slot):
			e.body.describe(r)
			s.describeMotion(e.body, times, r)
		default:
			s.Suspect(slot)
			return nil, fmt.Errorf("a %T was overwritten while in the world; the next Step drops it", s.Object(slot))
		}
	}
	return st, nil
}

// describe fills in what a body holds whether it is in a store or not.
func (b *Body) describe(r *Record) {
	r.Shape, r.Pose, r.Filter = b.Placed().Shape, b.Pose(), b.filter
	r.Disabled, r.Swept, r.Redirected = b.Disabled(), b.Swept(), b.Redirected()
}

func (s *Store) describeMotion(b *Body, times moments, r *Record) {
	r.Seen, r.Stance = times.of(max(b.seen, s.frame)), s.stance(b.slot)
	if m := s.child(b.slot); m != nil {
		r.Attachment = &Attachment{Parent: s.entries[m.parent.slot()].added, Local: m.local, Since: times.of(m.since)}
	}
	if p := s.motion(b.slot); p != nil {
		r.Motion = &Motion{From: p.from, Turn: p.turn, Moment: times.of(p.epoch)}
		for _, c := range s.checkpoints(p) {
			r.Motion.Checkpoints = append(r.Motion.Checkpoints, Checkpoint{times.of(c.epoch), c.moved, c.turn})
		}
	}
}

// Recorded yields the last slot and the current ID of each object that [Store.State] describes.
func (s *Store) Recorded(owed map[uint32]*Body) iter.Seq2[uint32, uint64] {
	return func(yield func(uint32, uint64) bool) {
		held := s.recorded(owed)
		current, last := s.currentIDs(held, owed), map[uint64]int{}
		for i, id := range current {
			last[id] = i
		}
		for i, id := range current {
			if last[id] == i && !yield(held[i], id) {
				return
			}
		}
	}
}

// recorded returns the slots that a State has a record of, by rising ID.
func (s *Store) recorded(owed map[uint32]*Body) []uint32 {
	held := make([]uint32, 0, s.live+len(owed))
	for slot := range uint32(len(s.entries)) {
		if s.entries[slot].body != nil || owed[slot] != nil {
			held = append(held, slot)
		}
	}
	slices.SortFunc(held, func(a, b uint32) int { return cmp.Compare(s.entries[a].added, s.entries[b].added) })
	return held
}

// currentIDs returns the [Record.Current] of each recorded slot. An ID that another
// world gave to a removed object is left out, where it would pass for another object's.
func (s *Store) currentIDs(held []uint32, owed map[uint32]*Body) []uint64 {
	current, holders := make([]uint64, len(held)), map[uint64]ancestry.Words{}
	for i, slot := range held {
		current[i] = s.entries[slot].added
		b := owed[slot]
		if b == nil || b.id <= current[i] || b.id > s.adds || s.Elsewhere(b) {
			continue
		}
		object := ancestry.WordsOf(s.Object(slot))
		holder, taken := holders[b.id]
		if at, found := slices.BinarySearchFunc(held, b.id, func(slot uint32, id uint64) int { return cmp.Compare(s.entries[slot].added, id) }); found {
			holder, taken = ancestry.WordsOf(s.Object(held[at])), true
		}
		if !taken || holder == object {
			current[i], holders[b.id] = b.id, object
		}
	}
	return current
}
