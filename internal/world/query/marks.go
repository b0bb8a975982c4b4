package query

import "slices"

// marks is a set of slots. Emptying it takes time only for its members, however
// large the world is.
type marks struct {
	marked []bool // by slot
	list   []uint32
}

func (m *marks) has(slot uint32) bool { return int(slot) < len(m.marked) && m.marked[slot] }

// add reports whether the slot is new to the set.
func (m *marks) add(slot uint32) bool {
	if lack := int(slot) + 1 - len(m.marked); lack > 0 {
		m.marked = slices.Grow(m.marked, lack)
		m.marked = m.marked[:cap(m.marked)]
	}
	if m.marked[slot] {
		return false
	}
	m.marked[slot], m.list = true, append(m.list, slot)
	return true
}

func (m *marks) reset() {
	for _, slot := range m.list {
		m.marked[slot] = false
	}
	m.list = m.list[:0]
}
