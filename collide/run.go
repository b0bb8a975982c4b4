package collide

import (
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
)

// The keys that contacts are sorted by. None comes from an address, a slot or
// a type ID, so the order is the same in every run.
const (
	byFraction = iota
	byDepth
	byOlder
	byNewer
	sortKeys
)

type contactKeys World

func (w *contactKeys) Key(id uint32, level int) float64 {
	switch c := w.ledger.At(id); level {
	case byFraction:
		return c.Fraction
	case byDepth:
		return -c.Depth
	case byOlder:
		return float64(w.entries[c.A].added)
	default:
		return float64(w.entries[c.B].added)
	}
}

func (w *World) runEnds(m *meeting) {
	ends, handled := w.step.ends, false
	for _, item := range ends {
		c := w.ledger.At(item.ID)
		rules := w.kinds[c.KindA].rules[c.KindB]
		w.refresh(rules)
		handled = handled || rules.runs[end]
	}
	if handled { // or else no handler runs that could add a rule for the others
		for i, item := range ends {
			ends[i].Key = float64(w.entries[w.ledger.At(item.ID).A].added)
		}
		w.step.sorter.Sort(ends, (*contactKeys)(w), byOlder, sortKeys)
	}
	for _, item := range ends {
		c := w.ledger.At(item.ID)
		owed := c.State == contacts.Begun
		w.ledger.Close(item.ID) // first, so that it is not ended again after a panic
		if owed && handled {
			w.dropIfOverwritten(c.A, c.B)
			m.load(item.ID, c)
			m.run(end)
		}
	}
}

func (w *World) runContacts(m *meeting) {
	list, level := w.step.workers[0].contacts, byDepth
	if w.step.anySwept {
		level = byFraction
		for i := range list {
			list[i].Key = w.ledger.At(list[i].ID).Fraction
		}
	}
	w.step.sorter.Sort(list, (*contactKeys)(w), level, sortKeys)
	for i, item := range list {
		if i%contacts.Stride == 0 {
			w.ledger.Fetch(contacts.TableOf(w.entries, false), list, i)
		}
		m.runContact(item.ID)
	}
}

func (m *meeting) runContact(id uint32) {
	w := m.world
	c := w.ledger.At(id)
	m.load(id, c)
	a, b, rules := &w.entries[c.A], &w.entries[c.B], m.rules
	flags := a.flags | b.flags
	// Most contacts are undisturbed, and need their touch handler and no more.
	if c.State >= rules.directFrom && flags&(isMoved|isTraveller) == 0 && a.holds(w, c.A) && b.holds(w, c.B) && rules.checked == revision.Now() {
		c.State, m.route = contacts.Begun, rules.routes[touch]
		first, second := rules.direct.Arguments(a.data, b.data)
		rules.direct.Run(first, second, m.present(rules.direct.Swapped))
		return
	}
	if !m.prepare(flags&isMoved != 0) {
		if c.State == contacts.New {
			w.ledger.Close(id)
		}
		return
	}
	if c.State == contacts.New {
		m.observe()
		c.State = contacts.Begun // only now: after a panic in an observer, they meet again
		m.run(begin)
		if !m.prepare(m.disturbed()) {
			return
		}
	}
	m.run(touch)
}

// load points the meeting at a contact.
func (m *meeting) load(id uint32, c *contacts.Contact) {
	m.id, m.record, m.rules, m.swept = id, c, m.world.kinds[c.KindA].rules[c.KindB], false
}

// prepare reports whether a contact still holds, after what handlers have
// done. One that they have moved apart does not run, but ends no earlier than
// the next step.
func (m *meeting) prepare(moved bool) bool {
	w, c := m.world, m.record
	a, b := w.intact(c.A), w.intact(c.B)
	if a == nil || b == nil {
		w.dropIfOverwritten(c.A, c.B)
		return false
	}
	if moved && !m.measureAgain() {
		return false
	}
	m.noteBodies(a, b)
	if m.swept = a.swept() || b.swept(); m.swept {
		m.paths = [2]space.Path{w.path(c.A), w.path(c.B)}
		m.swept = m.paths[0].Moves() || m.paths[1].Moves()
	}
	return true
}

func (m *meeting) measureAgain() bool {
	c, probe := m.record, m.world.step.workers[0]
	if !probe.measure(m.world.entries[c.A].body, m.world.entries[c.B].body) {
		return false
	}
	probe.result.Passed = probe.result.Passed && c.Passed // what a handler has moved past parts in the next step
	m.world.ledger.Store(m.id, &probe.result)
	return true
}

func (w *World) dropIfOverwritten(slots ...uint32) {
	for _, slot := range slots {
		if w.intact(slot) == nil {
			w.dropOverwritten(slot)
		}
	}
}
