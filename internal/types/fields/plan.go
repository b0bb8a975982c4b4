// Package fields saves the fields of values of any type, and writes them back
// in place: private ones too, and the contents of slices, maps and parents
// embedded by pointer, at any depth.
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
	"sync"
	"unsafe"
)

// A Treatment says what is done with a type's values.
type Treatment uint8

const (
	// Deep values are saved with the slices, maps and parents that they hold.
	Deep Treatment = iota
	// Shallow values are saved without those. A pointer to one is never followed.
	Shallow
	// Skipped values are left alone, as a field with the tag `carom:"-"` is.
	Skipped
	// Noted values are left alone, and [Image.Noted] lists where they are.
	Noted
)

// A Planner makes plans, once for each type. It is safe for concurrent use.
type Planner struct {
	// Treat says how to treat a struct type, wherever it occurs.
	Treat func(reflect.Type) Treatment

	plans sync.Map // reflect.Type to *Plan
}

// A Plan says where the things to save lie in a value of one type.
type Plan struct {
	size     uintptr
	spans    []span    // the bytes to save
	pointers []uintptr // the words among them that hold a pointer
	links    []link    // those that lead to more to save
	noted    []uintptr
}

type span struct{ offset, size uintptr }

// A link is a slice, a map or an embedded pointer.
type link struct {
	offset    uintptr
	typ       reflect.Type
	kind      reflect.Kind
	key, elem *Plan
}

const wordSize = unsafe.Sizeof(uintptr(0))

// Plan returns the plan for values of type t.
func (p *Planner) Plan(t reflect.Type) *Plan {
	plan, ok := p.plans.Load(t)
	if !ok {
		c := compiler{treat: p.Treat, plans: map[reflect.Type]*Plan{}}
		plan, _ = p.plans.LoadOrStore(t, c.plan(t))
	}
	return plan.(*Plan)
}

// A compiler makes the plan of one type, and of the types that it links to.
type compiler struct {
	treat func(reflect.Type) Treatment
	plans map[reflect.Type]*Plan // unfinished ones too, since a type may link to itself
}

func (c *compiler) plan(t reflect.Type) *Plan {
	p := c.plans[t]
	if p == nil {
		p = &Plan{size: t.Size()}
		c.plans[t] = p
		c.add(p, t, 0, true)
	}
	return p
}

// add extends p by a value of type t. Unless deep is set, it adds no links.
func (c *compiler) add(p *Plan, t reflect.Type, offset uintptr, deep bool) {
	switch t.Kind() {
	case reflect.Struct:
		c.addStruct(p, t, offset, deep)
		return
	case reflect.Array:
		c.addArray(p, t, offset, deep)
		return
	case reflect.Interface:
		p.pointers = append(p.pointers, offset, offset+wordSize)
	case reflect.Slice, reflect.Map:
		p.pointers = append(p.pointers, offset)
		if deep {
			c.addLink(p, t, offset)
		}
	case reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Func, reflect.Chan:
		p.pointers = append(p.pointers, offset)
	}
	p.addSpan(offset, t.Size())
}

func (c *compiler) addStruct(p *Plan, t reflect.Type, offset uintptr, deep bool) {
	switch c.treat(t) {
	case Noted:
		p.noted = append(p.noted, offset)
		return
	case Skipped:
		return
	case Shallow:
		deep = false
	}
	var end uintptr // of the field before
	for f := range t.Fields() {
		p.addPadding(offset+end, f.Offset-end)
		end = f.Offset + f.Type.Size()
		if f.Tag.Get("carom") == "-" {
			continue
		}
		c.add(p, f.Type, offset+f.Offset, deep)
		if deep && c.embedsByPointer(f) {
			c.addLink(p, f.Type, offset+f.Offset)
		}
	}
	p.addPadding(offset+end, t.Size()-end)
}

func (c *compiler) embedsByPointer(f reflect.StructField) bool {
	if !f.Anonymous || f.Type.Kind() != reflect.Pointer {
		return false
	}
	parent := f.Type.Elem()
	return parent.Kind() == reflect.Struct && c.treat(parent) != Shallow
}

func (c *compiler) addArray(p *Plan, t reflect.Type, offset uintptr, deep bool) {
	elem := Plan{size: t.Elem().Size()}
	c.add(&elem, t.Elem(), 0, deep)
	if elem.isPlain() {
		p.addSpan(offset, t.Size())
		return
	}
	for i := range uintptr(t.Len()) {
		c.add(p, t.Elem(), offset+i*elem.size, deep)
	}
}

func (c *compiler) addLink(p *Plan, t reflect.Type, offset uintptr) {
	l := link{offset: offset, typ: t, kind: t.Kind(), elem: c.plan(t.Elem())}
	if l.kind == reflect.Map {
		l.key = c.plan(t.Key())
	}
	p.links = append(p.links, l)
}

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
