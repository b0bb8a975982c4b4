// Package fields saves the fields of values of any type, and writes them back
// in place: private ones too, and the contents of slices, maps and parents
// embedded by pointer, at any depth. What lies behind any other pointer or
// interface depends on its type's [Treatment], and on the tags above it.
//
// It uses unsafe, on these invariants. A [Plan] lists every word of its type
// that holds a pointer. Such a word is only ever changed by a Go assignment of a
// pointer, so the garbage collector sees the write. And an [Image], whose
// copies the collector does not scan, also holds each pointer as a pointer,
// which keeps its target alive at an address that never changes.
package fields

import (
	"bytes"
	"reflect"
	"unsafe"
)

// A Plan says where the things to save lie in a value of one type.
type Plan struct {
	size     uintptr
	spans    []span    // the bytes to save
	pointers []uintptr // the words among them that hold a pointer
	links    []link    // those that lead to more to save
	noted    []uintptr

	doubts []doubt
	inWord bool // an interface holds such a value in its own second word, and not behind it
}

type span struct{ offset, size uintptr }

// A link is a slice, a map, a pointer or an interface that leads to more to save.
type link struct {
	offset    uintptr
	typ       reflect.Type
	kind      reflect.Kind
	key, elem *Plan

	toObject bool
	planner  *Planner // of an interface, with the mode for what it holds
	mode     mode
}

const wordSize = unsafe.Sizeof(uintptr(0))

func (p *Plan) addSpan(offset, size uintptr) {
	switch {
	case p.endsAt(offset):
		p.spans[len(p.spans)-1].size += size
	case size > 0:
		p.spans = append(p.spans, span{offset, size})
	}
}

// addPadding saves the gap after a saved field, so that its neighbours make one span.
func (p *Plan) addPadding(offset, size uintptr) {
	if p.endsAt(offset) {
		p.addSpan(offset, size)
	}
}

func (p *Plan) endsAt(offset uintptr) bool {
	last := len(p.spans) - 1
	return last >= 0 && p.spans[last].offset+p.spans[last].size == offset
}

// SavesNothing reports whether a value has nothing to save or to list, as with all others of its type.
func (p *Plan) SavesNothing(v Value) bool {
	return len(p.spans) == 0 && (len(p.noted) == 0 || len(p.noted) == 1 && unsafe.Add(v.At, p.noted[0]) == v.Known)
}

// isWhole reports whether every byte of a value is saved.
func (p *Plan) isWhole() bool { return p.size == 0 || len(p.spans) == 1 && p.spans[0].size == p.size }

// isPlain reports whether a value is just bytes.
func (p *Plan) isPlain() bool { return p.isWhole() && len(p.pointers)+len(p.noted) == 0 }

func (s span) in(value unsafe.Pointer) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(value, s.offset)), s.size)
}

func pointerAt(value unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(value, offset))
}

// equal reports whether two values have the same bits in what is saved of them.
func (p *Plan) equal(a, b unsafe.Pointer) bool {
	for _, s := range p.spans {
		if !bytes.Equal(s.in(a), s.in(b)) {
			return false
		}
	}
	return true
}

// assign copies what is saved of a value. The pointers go first, so that the
// copy of the bytes finds them in place and changes none of them.
func (p *Plan) assign(to, from unsafe.Pointer) {
	for _, offset := range p.pointers {
		*pointerAt(to, offset) = *pointerAt(from, offset)
	}
	for _, s := range p.spans {
		copy(s.in(to), s.in(from))
	}
}
