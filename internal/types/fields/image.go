package fields

import (
	"reflect"
	"unsafe"
)

// An Image is a copy of some values and of all that they link to. The zero
// Image is empty. One that is reset and filled again reuses its memory.
type Image struct {
	regions  []region
	bytes    []byte           // the spans of the regions, one after another
	pointers []unsafe.Pointer // those in the copies
	maps     []savedMap
	noted    []unsafe.Pointer

	seen    map[region]struct{} // the targets of links, so that each is saved once
	pending []region            // saved, with links that have yet to be followed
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
	m.regions, m.pointers, m.noted = emptied(m.regions), emptied(m.pointers), emptied(m.noted)
	m.bytes, m.maps = m.bytes[:0], m.maps[:0]
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Save adds the value at an address, which has the type of the plan. known is a
// [Noted] value within it that is not to be listed, or nil. Save reports whether
// the value has anything else to save or to list.
func (m *Image) Save(value unsafe.Pointer, plan *Plan, known unsafe.Pointer) bool {
	listed := len(m.noted)
	m.saveRegion(region{value, plan, 1}, known)
	// A list, unlike recursion, takes a chain of parents of any length.
	for last := len(m.pending) - 1; last >= 0; last = len(m.pending) - 1 {
		r := m.pending[last]
		m.pending[last] = region{}
		m.pending = m.pending[:last]
		m.followLinks(r)
	}
	return len(plan.spans) > 0 || len(m.noted) > listed
}

// Noted returns the addresses of the [Noted] values among those saved. One may come twice.
func (m *Image) Noted() []unsafe.Pointer { return m.noted }

func (m *Image) saveRegion(r region, known unsafe.Pointer) {
	p := r.plan
	if len(p.spans) > 0 {
		m.regions = append(m.regions, r)
	}
	if p.isPlain() {
		m.bytes = append(m.bytes, span{size: r.size()}.in(r.at)...)
		return
	}
	for i := range r.count {
		value := r.value(i)
		for _, s := range p.spans {
			m.bytes = append(m.bytes, s.in(value)...)
		}
		for _, offset := range p.pointers {
			m.pointers = append(m.pointers, *pointerAt(value, offset))
		}
		for _, offset := range p.noted {
			if address := unsafe.Add(value, offset); address != known {
				m.noted = append(m.noted, address)
			}
		}
	}
	m.followLater(r)
}

func (m *Image) followLater(r region) {
	if len(r.plan.links) > 0 {
		m.pending = append(m.pending, r)
	}
}

func (m *Image) followLinks(r region) {
	for i := range r.count {
		for j := range r.plan.links {
			l := &r.plan.links[j]
			m.follow(l, unsafe.Add(r.value(i), l.offset))
		}
	}
}

// smallRegion is the most bytes that are quicker to save again than to look up.
const smallRegion = 128

// follow saves what the link in a field leads to.
func (m *Image) follow(l *link, field unsafe.Pointer) {
	target := region{*pointerAt(field, 0), l.elem, 1}
	switch l.kind {
	case reflect.Slice:
		target.count = len(*(*[]struct{})(field)) // every slice has the same header
	case reflect.Map:
		target.count = 0
	}
	switch {
	case target.at == nil:
	case l.kind == reflect.Map:
		if m.isNew(target) {
			m.saveMap(l, field)
		}
	case target.size() == 0:
	case len(l.elem.links) == 0 && target.size() <= smallRegion || m.isNew(target):
		m.saveRegion(target, nil)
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
	bytes, pointers := m.bytes, m.pointers
	for _, r := range m.regions {
		p := r.plan
		if p.isPlain() {
			bytes = restoreSpan(span{size: r.size()}.in(r.at), bytes)
			continue
		}
		for i := range r.count {
			// The pointers go first, so that the copy of the bytes finds them in place and changes none of them.
			value := r.value(i)
			for j, offset := range p.pointers {
				if at := pointerAt(value, offset); *at != pointers[j] {
					*at = pointers[j]
				}
			}
			pointers = pointers[len(p.pointers):]
			for _, s := range p.spans {
				bytes = restoreSpan(s.in(value), bytes)
			}
		}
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
