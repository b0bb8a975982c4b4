// Package wordmap is a map from types to values, for paths too hot for a
// sync.Map. A key is an address that lasts as long as the process, such as the
// first word of an interface value.
package wordmap

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Map is safe for concurrent use, and reading it writes nothing. An entry is
// never changed or removed. The zero Map is empty.
type Map[V any] struct {
	table atomic.Pointer[table[V]]

	mu   sync.Mutex // held to write
	used int
}

// A table is an open hash table that is at most a quarter full.
type table[V any] struct {
	slots []slot[V]
	shift uint8
}

// A slot is written once. Storing the key publishes the value.
type slot[V any] struct {
	key   atomic.Uintptr
	value V
}

// home returns the first slot to try for key.
func (t *table[V]) home(key uintptr) int {
	return int(uint64(key) * 0x9E3779B97F4A7C15 >> (t.shift & 63))
}

// find returns the slot that holds key, or the empty one where it belongs.
func (t *table[V]) find(key uintptr) *slot[V] {
	for i := t.home(key); ; i = (i + 1) & (len(t.slots) - 1) {
		if held := t.slots[i].key.Load(); held == key || held == 0 {
			return &t.slots[i]
		}
	}
}

// Get returns the value for key, which the caller must not change, or nil if there is none.
func (m *Map[V]) Get(key unsafe.Pointer) *V {
	t := m.table.Load()
	if t == nil {
		return nil
	}
	for i := t.home(uintptr(key)); ; i = (i + 1) & (len(t.slots) - 1) {
		switch s := &t.slots[i]; s.key.Load() {
		case 0:
			return nil
		case uintptr(key):
			return &s.value
		}
	}
}

// Add gives key a value unless it has one, and returns the value that it then has. The key is not nil.
func (m *Map[V]) Add(key unsafe.Pointer, value V) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.table.Load()
	if t == nil || 4*m.used >= len(t.slots) {
		t = t.grown()
		m.table.Store(t)
	}
	s := t.find(uintptr(key))
	if s.key.Load() == 0 {
		s.value = value
		s.key.Store(uintptr(key))
		m.used++
	}
	return &s.value
}

// grown returns a copy with twice the room, or for nil the first table.
func (t *table[V]) grown() *table[V] {
	var old []slot[V]
	if t != nil {
		old = t.slots
	}
	size := max(16, 2*len(old))
	bigger := &table[V]{slots: make([]slot[V], size), shift: uint8(64 - bits.TrailingZeros(uint(size)))}
	for i := range old {
		if key := old[i].key.Load(); key != 0 {
			s := bigger.find(key)
			s.value = old[i].value
			s.key.Store(key)
		}
	}
	return bigger
}
