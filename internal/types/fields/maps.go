package fields

import (
	"reflect"
	"slices"
)

// A savedMap is a map, and the entries that it had.
type savedMap struct {
	link         *link
	target       reflect.Value
	keys, values reflect.Value // slices, which may be longer than count
	count        int
}

func (m *Image) saveMap(l *link, field reflect.Value) {
	m.maps = slices.Grow(m.maps, 1)[:len(m.maps)+1] // the place may hold slices from before Reset
	s := &m.maps[len(m.maps)-1]
	// A Value that was read from the field would follow it to the next map that it holds.
	s.target = reflect.ValueOf(field.Interface())
	s.count = s.target.Len()
	if s.link == nil || s.link.typ != l.typ || s.keys.Len() < s.count {
		s.keys = reflect.MakeSlice(reflect.SliceOf(l.typ.Key()), s.count, s.count)
		s.values = reflect.MakeSlice(reflect.SliceOf(l.typ.Elem()), s.count, s.count)
	}
	s.link = l
	for i, entry := 0, s.target.MapRange(); entry.Next(); i++ {
		s.keys.Index(i).SetIterKey(entry)
		s.values.Index(i).SetIterValue(entry)
	}
	m.followLater(region{s.keys.UnsafePointer(), l.key, s.count})
	m.followLater(region{s.values.UnsafePointer(), l.elem, s.count})
}

func (s *savedMap) release() {
	s.target = reflect.Value{}
	s.keys.Clear()
	s.values.Clear()
}

// restore gives the map its entries back.
func (s *savedMap) restore() {
	plan := s.link.elem
	scratch := reflect.New(s.link.typ.Elem())
	changed := s.target.Len() != s.count
	for i := range s.count {
		now := s.target.MapIndex(s.keys.Index(i))
		if !now.IsValid() {
			changed = true
			continue
		}
		saved := s.values.Index(i)
		scratch.Elem().Set(now)
		changed = changed || !plan.equal(scratch.UnsafePointer(), saved.Addr().UnsafePointer())
		if !plan.isWhole() {
			// The fields that are left alone keep the values that they have now.
			plan.assign(scratch.UnsafePointer(), saved.Addr().UnsafePointer())
			saved.Set(scratch.Elem())
		}
	}
	if !changed {
		return
	}
	s.target.Clear()
	for i := range s.count {
		s.target.SetMapIndex(s.keys.Index(i), s.values.Index(i))
	}
}
