package fields

import (
	"reflect"
	"unsafe"
)

// An Image is a copy of some values and of all that they link to. The zero
// Image is empty. One that is reset and filled again reuses its memory.
type Image struct {
	batches   []batch
	addresses []unsafe.Pointer // of the values in the batches
	bytes     []byte           // their spans, one after another
	pointers  []unsafe.Pointer // those in the spans

	plain      [][]byte // the regions that are just bytes
	plainBytes []byte   // their copies, one after another

	maps  []savedMap
	noted []unsafe.Pointer

	objects []any        // that have been reached, and not yet handed back
	refused reflect.Type // what an interface held, if that needs a tag

	seen    map[region]struct{} // the targets of links, so that each is saved once
	pending []region            // saved, with links that have yet to be followed
}

// A batch is some values of one type, wherever they lie.
type batch struct {
	plan  *Plan
	count int
}

// A region is count values in a row. In seen, one with a count of 0 is a map.
type region struct {
	at    unsafe.Pointer
	plan  *Plan
	count int
}

func (r region) size() uintptr { return uintptr(r.count) * r.plan.size }

func (r region) value(i int) unsafe.Pointer { return unsafe.Add(r.at, uintptr(i)*r.plan.size) }

// Reset empties the image, and lets go of all that it kept alive.
func (m *Image) Reset() {
	for i := range m.maps {
		m.maps[i].release()
	}
	clear(m.seen)
	m.addresses, m.pointers, m.plain, m.noted = emptied(m.addresses), emptied(m.pointers), emptied(m.plain), emptied(m.noted)
	m.objects, m.refused = emptied(m.objects), nil
	m.batches, m.bytes, m.plainBytes, m.maps = m.batches[:0], m.bytes[:0], m.plainBytes[:0], m.maps[:0]
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// A Value is the address of something to save, and that of a [Noted] value
// within it that is not to be listed, or nil.
type Value struct{ At, Known unsafe.Pointer }

// Save adds some values, which have the type of the plan. Its error names the
// fields that need a tag. After one, the image is of no use until it is reset.
func (m *Image) Save(plan *Plan, values ...Value) error {
	if plan.needsTags() {
		return plan.explain(nil)
	}
	m.saveValues(plan, values)
	for _, v := range values {
		m.note(plan, v)
		m.followLinks(plan, v.At)
	}
	// A list, unlike recursion, takes a chain of parents of any length.
	for last := len(m.pending) - 1; last >= 0; last = len(m.pending) - 1 {
		r := m.pending[last]
		m.pending[last] = region{}
		m.pending = m.pending[:last]
		for i := range r.count {
			m.followLinks(r.plan, r.value(i))
		}
	}
	if m.refused != nil {
		return plan.explain(m.refused)
	}
	return nil
}

// SaveOnce is Save for a value that may have been given to it before.
func (m *Image) SaveOnce(plan *Plan, at unsafe.Pointer) error {
	if !m.isNew(region{at, plan, 1}) {
		return nil
	}
	return m.Save(plan, Value{At: at})
}

// NextObject takes an [Object] that a saved value points to off the list of those, and
// returns nil if it is empty. One may come twice.
func (m *Image) NextObject() (object any) {
	if last := len(m.objects) - 1; last >= 0 {
		object, m.objects[last], m.objects = m.objects[last], nil, m.objects[:last]
	}
	return object
}

// Noted returns the addresses of the [Noted] values among those saved. One may come twice.
func (m *Image) Noted() []unsafe.Pointer { return m.noted }

// saveValues copies values that lie apart.
func (m *Image) saveValues(p *Plan, values []Value) {
	if len(p.spans) == 0 {
		return
	}
	if last := len(m.batches) - 1; last < 0 || m.batches[last].plan != p {
		m.batches = append(m.batches, batch{plan: p})
	}
	m.batches[len(m.batches)-1].count += len(values)
	addresses, bytes, pointers := m.addresses, m.bytes, m.pointers
	for _, v := range values {
		addresses = append(addresses, v.At)
		for _, s := range p.spans {
			bytes = append(bytes, s.in(v.At)...)
		}
		for _, offset := range p.pointers {
			pointers = append(pointers, *pointerAt(v.At, offset))
		}
	}
	m.addresses, m.bytes, m.pointers = addresses, bytes, pointers
}

func (m *Image) note(p *Plan, v Value) {
	for _, offset := range p.noted {
		if address := unsafe.Add(v.At, offset); address != v.Known {
			m.noted = append(m.noted, address)
		}
	}
}

// saveRegion copies what a link leads to.
func (m *Image) saveRegion(r region) {
	if r.plan.isPlain() {
		whole := span{size: r.size()}.in(r.at)
		m.plain, m.plainBytes = append(m.plain, whole), append(m.plainBytes, whole...)
		return
	}
	for i := range r.count {
		v := Value{At: r.value(i)}
		m.saveValues(r.plan, []Value{v})
		m.note(r.plan, v)
	}
	m.followLater(r)
}

func (m *Image) followLater(r region) {
	if len(r.plan.links) > 0 {
		m.pending = append(m.pending, r)
	}
}

func (m *Image) followLinks(p *Plan, value unsafe.Pointer) {
	for i := range p.links {
		if l := &p.links[i]; *pointerAt(value, l.offset) != nil {
			m.follow(l, unsafe.Add(value, l.offset))
		}
	}
}

// smallRegion is the most bytes that are quicker to save again than to look up.
const smallRegion = 512

// follow saves what the link in a field leads to.
func (m *Image) follow(l *link, field unsafe.Pointer) {
	if l.toObject {
		m.objects = append(m.objects, reflect.NewAt(l.typ, field).Elem().Interface())
		return
	}
	if l.kind == reflect.Interface {
		m.followInterface(l, field)
		return
	}
	target := region{*pointerAt(field, 0), l.elem, 1}
	switch l.kind {
	case reflect.Slice:
		target.count = len(*(*[]struct{})(field)) // every slice has the same header
	case reflect.Map:
		target.count = 0
	}
	switch {
	case l.kind == reflect.Map:
		if m.isNew(target) {
			m.saveMap(l, reflect.NewAt(l.typ, field).Elem())
		}
	case target.size() == 0:
	case len(l.elem.links) == 0 && target.size() <= smallRegion || m.isNew(target):
		m.saveRegion(target)
	}
}

// followInterface follows the links of the value in an interface. The value itself can never change.
func (m *Image) followInterface(l *link, field unsafe.Pointer) {
	held := reflect.NewAt(l.typ, field).Elem().Elem().Type()
	value := region{*pointerAt(field, wordSize), l.planner.plan(held, l.mode), 1}
	switch {
	case value.plan.needsTags():
		m.refused = held
	case value.plan.inWord:
		m.followLinks(value.plan, unsafe.Add(field, wordSize))
	case len(value.plan.links) > 0 && m.isNew(value):
		m.followLater(value)
	}
}

func (m *Image) isNew(r region) bool {
	if m.seen == nil {
		m.seen = map[region]struct{}{}
	}
	before := len(m.seen)
	m.seen[r] = struct{}{}
	return len(m.seen) > before
}

// Restore writes everything back where it came from. It writes only the values
// that differ, so other goroutines may go on reading a table that never changes.
func (m *Image) Restore() {
	addresses, bytes, pointers := m.addresses, m.bytes, m.pointers
	for _, b := range m.batches {
		for _, value := range addresses[:b.count] {
			// The pointers go first, so that the copy of the bytes finds them in place and changes none of them.
			for i, offset := range b.plan.pointers {
				if at := pointerAt(value, offset); *at != pointers[i] {
					*at = pointers[i]
				}
			}
			pointers = pointers[len(b.plan.pointers):]
			for _, s := range b.plan.spans {
				bytes = restoreSpan(s.in(value), bytes)
			}
		}
		addresses = addresses[b.count:]
	}
	bytes = m.plainBytes
	for _, whole := range m.plain {
		bytes = restoreSpan(whole, bytes)
	}
	for i := range m.maps {
		m.maps[i].restore()
	}
}

// restoreSpan fills to from the start of saved, and returns the rest of that.
func restoreSpan(to, saved []byte) []byte {
	if string(to) != string(saved[:len(to)]) {
		copy(to, saved)
	}
	return saved[len(to):]
}
