package store

import (
	"reflect"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// shapeTypes knows which types of shape a store has held, so that a pair with no
// algorithm is refused when it is added and never met in a Step.
type shapeTypes struct {
	samples []sample
	custom  int // bodies whose shapes run the game's code
}

type sample struct {
	shape   any
	goType  reflect.Type
	settled bool // it pairs with every sample, itself included
}

// HasCustomShapes reports whether testing some body may run the game's code.
func (s *Store) HasCustomShapes() bool { return s.shapeTypes.custom > 0 }

// CheckFit checks that a body which is not in the store would fit in its space.
func (s *Store) CheckFit(b *Body) error {
	if !s.tester.Wraps() {
		return nil
	}
	return s.tester.CheckFit(b.Placed(), 1)
}

// admitShape checks that b may have a shape in this store, and reports whether that is a custom one.
func (s *Store) admitShape(b *Body, shape any) (custom bool, err error) {
	if custom, err = narrow.Validate(shape); err != nil {
		return false, err
	}
	if s.tester.Wraps() {
		if err := s.tester.CheckFit(narrow.Placed{Shape: shape, Rot: geom.NewRot(b.at.Angle), Angle: b.at.Angle}, 1); err != nil {
			return false, err
		}
	}
	for leaf := range narrow.Leaves(shape) {
		if err := s.admitLeaf(b, leaf); err != nil {
			return false, err
		}
	}
	return custom, nil
}

func (s *Store) admitLeaf(b *Body, leaf any) error {
	if s.shapeTypes.settles(leaf) {
		return nil
	}
	// The sample that it does not pair with may have left long ago.
	for slot := range s.entries {
		if other := s.Intact(uint32(slot)); other != nil && other != b {
			if err := narrow.CanPair(leaf, other.at.Shape); err != nil {
				return err
			}
		}
	}
	return nil
}

// settles notes the type of a shape, and reports whether it pairs with every type ever noted.
func (t *shapeTypes) settles(shape any) bool {
	goType := reflect.TypeOf(shape)
	i := slices.IndexFunc(t.samples, func(known sample) bool { return known.goType == goType })
	if i < 0 {
		for j := range t.samples {
			t.samples[j].settled = false
		}
		i, t.samples = len(t.samples), append(t.samples, sample{shape: shape, goType: goType})
	}
	if !t.samples[i].settled {
		t.samples[i].settled = !slices.ContainsFunc(t.samples, func(known sample) bool { return narrow.CanPair(shape, known.shape) != nil })
	}
	return t.samples[i].settled
}

func (s *Store) setCustom(slot uint32, custom bool) {
	e := &s.entries[slot]
	if e.flags&isCustom != 0 {
		e.flags &^= isCustom
		s.shapeTypes.custom--
	}
	if custom {
		e.flags |= isCustom
		s.shapeTypes.custom++
	}
}
