package store

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Load gives a store that has no objects a state that has passed both its
// checks. arrivals has the object of each record, and Load returns its slot.
func (s *Store) Load(st *State, arrivals []Arrival) []uint32 {
	s.EndPaths()
	s.loadRoster(st, arrivals)
	held := make([]uint32, len(st.Records))
	for i := range st.Records {
		held[i] = s.loadBody(&st.Records[i], &arrivals[i])
	}
	for i := range st.Records {
		arrivals[i].Body.id = st.Records[i].Current
	}
	s.adds = st.LastID
	s.loadFamilies(st, held, arrivals)
	s.loadJournal(st, held)
	s.traceFamilies()
	return held
}

// loadRoster keeps the state's order of types. A game may load a name as a type
// with another name, or two names as one type, which then has the first place.
func (s *Store) loadRoster(st *State, arrivals []Arrival) {
	examples, present := make([]*Arrival, len(st.Types)), map[string]bool{}
	for i := range st.Records {
		examples[st.Records[i].Type], present[arrivals[i].TypeName] = &arrivals[i], true
	}
	for _, kind := range s.order {
		s.byKind[kind].copyFrom(&noBucket)
	}
	s.roster = roster{}
	for i, a := range examples {
		switch name := st.Types[i]; {
		case a == nil && !present[name]:
			s.listings = append(s.listings, listing{name: name, digest: digestName(name), vacant: true})
		case a != nil && !s.bucket(a.Kind).listed:
			s.byKind[a.Kind].open(a)
			s.enrolLast(a.Kind, a.TypeName)
		}
	}
}

// loadBody adds an object under its ID, and removes it again if only an end needs it.
func (s *Store) loadBody(r *Record, a *Arrival) (slot uint32) {
	b := a.Body
	b.at = narrow.Placed{Shape: r.Shape, Pos: r.Pose.Pos, Rot: geom.NewRot(r.Pose.Angle), Angle: r.Pose.Angle}
	b.object, b.filter = a.Object, r.Filter
	s.adds = r.ID - 1
	s.enter(b, a.Kind)
	s.addresses.add(b.slot, s.entries)
	s.entries[b.slot].flags |= isStepped // it may have contacts
	b.flags = b.flags&hasFault | flagIf(r.Disabled, isDisabled) | flagIf(r.Swept, isSwept) | flagIf(r.Redirected, wasRedirected)
	if r.Removed {
		s.leave(b.slot)
		return b.slot
	}
	custom, _ := narrow.Validate(r.Shape)
	s.setCustom(b.slot, custom)
	for leaf := range narrow.Leaves(r.Shape) {
		s.shapeTypes.settles(leaf)
	}
	return b.slot
}

func flagIf(on bool, flag bodyFlags) bodyFlags {
	if on {
		return flag
	}
	return 0
}

func (s *Store) loadFamilies(st *State, held []uint32, arrivals []Arrival) {
	roots, _ := st.roots()
	for i := range st.Records {
		a := st.Records[i].Attachment
		if a == nil {
			continue
		}
		parent, _ := st.Index(a.Parent)
		if st.Records[i].Removed {
			s.noteLastParent(arrivals[i].Body, held[i], held[parent])
			continue
		}
		s.link(held[i], held[parent])
		m := &s.members[held[i]]
		m.root, m.local = linkTo(held[roots[i]]), a.Local
	}
}

// loadJournal makes the state's moments the epochs from the current one on.
func (s *Store) loadJournal(st *State, held []uint32) {
	first := s.mark()
	s.frame, s.epoch = first+st.Frame, first+st.Now
	for i := range st.Records {
		r := &st.Records[i]
		if r.Removed {
			continue
		}
		b := s.entries[held[i]].body
		b.seen = first + r.Seen
		if r.Attachment != nil {
			s.members[b.slot].since = first + r.Attachment.Since
			s.openPath(b) // an ancestor may have moved
		}
		if r.Stance != nil {
			ground, _ := st.Index(r.Stance.Ground)
			s.mount(b.slot, held[ground], r.Stance.Pose)
		}
		if r.Motion != nil {
			s.loadPath(s.openPath(b), r.Motion, first)
		}
	}
}

func (s *Store) loadPath(p *path, m *Motion, first uint64) {
	p.from, p.turn, p.epoch = m.From, m.Turn, first+m.Moment
	latest := p.epoch
	if len(m.Checkpoints) > 0 {
		h := history{count: len(m.Checkpoints)}
		for i, c := range m.Checkpoints {
			latest = first + c.Moment
			h.checkpoints[i] = checkpoint{latest, c.Moved, c.Turn}
		}
		s.histories = append(s.histories, h)
		p.history = uint32(len(s.histories))
	}
	s.moved = s.moved || latest == s.epoch
}
