package store

import (
	"errors"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// An Arrival is an object that is to be added.
type Arrival struct {
	Body     *Body
	Object   any    // the outermost one that holds Body
	Kind     uint16 // the index of its type
	TypeName string // the name of that type
	Spawned  bool   // Spawn has just made it, so it can have no former self
	Fresh    bool   // Body is new, or a copy of another
	Shape    any
	Pos      geom.Vec
}

// Add puts an object in the store. After an error the store is unchanged.
func (s *Store) Add(a Arrival) error {
	b := a.Body
	if err := s.CheckArrival(&a); err != nil {
		return err
	}
	custom, err := s.admitShape(b, a.Shape)
	if err != nil {
		return err
	}
	if !a.Spawned {
		s.dropFormerSelf(b)
	}
	b.at.Shape, b.at.Pos, b.at.Rot, b.object = a.Shape, s.tester.Fold(a.Pos), geom.NewRot(b.at.Angle), a.Object
	s.list(&a)
	s.enter(b, a.Kind)
	s.setCustom(b.slot, custom)
	if a.Spawned {
		b.flags |= wasSpawned
		s.entries[b.slot].flags |= isSpawned
	} else {
		s.addresses.add(b.slot, s.entries)
	}
	return nil
}

// CheckArrival says why an object cannot be added, whatever its shape.
func (s *Store) CheckArrival(a *Arrival) error {
	b := a.Body
	switch {
	case b.store == s && s.Intact(b.slot) == nil:
		s.Suspect(b.slot)
		return errors.New("it is already in this world, and was overwritten there; remove an object before assigning to it")
	case b.store == s:
		return errors.New("it is already in this world")
	case b.store != nil:
		return errors.New("it is already in another world; remove it from there first")
	case b.flags&wasSpawned != 0 && b.Removed() && !a.Fresh:
		return errors.New("it was spawned and removed, and only Restore brings such an object back; spawn a new one")
	}
	return space.CheckPosition(a.Pos)
}
