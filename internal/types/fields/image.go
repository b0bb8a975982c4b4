package fields

import (
	"reflect"
	"slices"
	"unsafe"
)

// An Image is a copy of some values and of all that they link to. The zero
// Image is empty. One that is reset and filled again reuses its memory.
type Image struct {
	regions  []region
	words    []uint64         // the copies of the regions, one after another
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

func (r region) words() int { return int((r.size() + 7) / 8) }

func (r region) value(i int) unsafe.Pointer { return unsafe.Add(r.at, uintptr(i)*r.plan.size) }

// Reset empties the image, and lets go of all that it kept alive.
func (m *Image) Reset() {
	for i := range m.maps {
		m.maps[i].release()
	}
	clear(m.seen)
	m.regions, m.pointers, m.noted = emptied(m.regions), emptied(m.pointers), emptied(m.noted)
	m.words, m.maps = m.words[:0], m.maps[:0]
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Save adds the value at an address, which has the type of the plan.
func (m *Image) Save(value unsafe.Pointer, plan *Plan) {
	m.saveRegion(region{value, plan, 1})
	// A list, unlike recursion, takes a chain of parents of any length.
	for last := len(m.pending) - 1; last >= 0; last = len(m.pending) - 1 {
		r := m.pending[last]
		m.pending[last] = region{}
		m.pending = m.pending[:last]
		m.followLinks(r)
	}
}

// Noted returns the addresses of the [Noted] values among those saved. One may come twice.
func (m *Image) Noted() []unsafe.Pointer { return m.noted }

func (m *Image) saveRegion(r region) {
	p := r.plan
	if len(p.noted) > 0 {
		for i := range r.count {
			for _, offset := range p.noted {
				m.noted = append(m.noted, unsafe.Add(r.value(i), offset))
			}
		}
	}
	if len(p.spans) == 0 {
		return
	}
	start := len(m.words)
	m.words = slices.Grow(m.words, r.words())[:start+r.words()]
	m.regions = append(m.regions, r)
	saved := region{unsafe.Pointer(&m.words[start]), p, r.count}
	if p.isPlain() {
		all := span{size: r.size()}
		copy(all.in(saved.at), all.in(r.at))
		return
	}
	for i := range r.count {
		value := r.value(i)
		for _, s := range p.spans {
			copy(s.in(saved.value(i)), s.in(value))
		}
		for _, offset := range p.pointers {
			m.pointers = append(m.pointers, *pointerAt(value, offset))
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
		m.saveRegion(target)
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
	start := 0
	for _, r := range m.regions {
		saved := region{unsafe.Pointer(&m.words[start]), r.plan, r.count}
		start += r.words()
		if r.count > 1 && r.plan.isPlain() {
			restoreBytes(r, saved)
			continue
		}
		for i := range r.count {
			if !r.plan.equal(r.value(i), saved.value(i)) {
				r.plan.assign(r.value(i), saved.value(i))
			}
		}
	}
	for i := range m.maps {
		m.maps[i].restore()
	}
}

func restoreBytes(r, saved region) {
	all := span{size: r.size()}
	if to, from := all.in(r.at), all.in(saved.at); string(to) != string(from) {
		copy(to, from)
	}
}
