package collide

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// A meeting runs the handlers for one pair of objects at a time.
type meeting struct {
	contact Contact
	world   *World
	report  *faults.Report
	kinds   [2]uint16
	route   *routing.Route // of the handler that is running, if it can have a next

	// In a Step, the objects are those of a contact.
	id     uint32
	record *contacts.Contact

	// In Collide, which keeps no contact, they are here.
	objects   [2]any
	manifold  geom.Manifold
	ownReport faults.Report

	// For going back to an impact, and for measuring again: the bodies as they were when measured.
	bodies  [2]*store.Body
	stamps  [2]uint16
	swept   bool // one of them is, and sweep is set
	sweep   space.Sweep
	movedOn [2]bool // earlier handlers have moved it on from the end of its path

	wentBack bool // the running handler has called Rewind or Redirect

	tester space.Tester
	placed [2]narrow.Placed
}

// meetings has a meeting for each level of nested calls.
type meetings struct {
	stack []*meeting
	depth int
}

// enter returns the meeting for one more level.
func (s *meetings) enter(w *World) *meeting {
	if s.depth == len(s.stack) {
		s.stack = append(s.stack, &meeting{world: w, tester: space.Tester{Torus: w.store.Torus()}})
	}
	s.depth++
	return s.stack[s.depth-1]
}

// leave ends the innermost meeting, which then holds on to no object.
func (s *meetings) leave() {
	s.depth--
	m := s.stack[s.depth]
	m.route, m.record, m.objects, m.bodies = nil, nil, [2]any{}, [2]*store.Body{}
	m.sweep.Shapes = [2]*narrow.Placed{}
	_ = m.ownReport.Take() // it has errors only after a panic
}

// pair returns the rules for the two objects as they are now.
func (m *meeting) pair() *rules.Pair { return m.world.book.Pair(m.kinds[0], m.kinds[1]) }

// observe runs the observers.
func (m *meeting) observe() {
	for _, observer := range m.pair().Observers {
		if !observer.Removed() {
			m.route = nil
			m.call(observer)
		}
	}
}

// run runs the handler of one phase, by the rules as they are now.
func (m *meeting) run(phase rules.Phase) {
	pair := m.pair()
	if r := pair.Routes[phase]; pair.Runs[phase] {
		m.route = r
		m.call(r)
		m.route = nil
	} else if m.record == nil { // a Step has reported each ambiguous pair of types already
		m.report.Add(r.Err())
	}
}

// call runs a handler.
func (m *meeting) call(r *routing.Route) {
	a, b := m.objects[0], m.objects[1]
	if record := m.record; record != nil {
		a, b = m.world.store.Object(record.A), m.world.store.Object(record.B)
	}
	_, err := r.Run(a, b, m.present(r.Swapped()))
	m.report.Add(err)
}

// present counts a call, and fills in the Contact for it anew, whatever the
// last handler did to it. A flipped one is seen from the second object.
func (m *meeting) present(flipped bool) *Contact {
	w, c := m.world, &m.contact
	w.book.CountCall(m.kinds[0], m.kinds[1])
	if c.World != w || c.meeting != m {
		c.World, c.meeting = w, m
	}
	if record := m.record; record != nil {
		if c.Fraction = record.Fraction; w.detector.Late() {
			c.Fraction = 1
		}
		if record.Publish((*narrow.Manifold)(&c.Manifold)) {
			w.contacts.PublishRest(m.id, (*narrow.Manifold)(&c.Manifold))
		}
	} else {
		c.Fraction = 1
		(*narrow.Manifold)(&c.Manifold).Set(&m.manifold)
	}
	if flipped { // subtracting from zero makes no negative zero
		c.Normal[0], c.Normal[1], c.PartA, c.PartB = 0-c.Normal[0], 0-c.Normal[1], c.PartB, c.PartA
	}
	if m.tester.Wraps() {
		foldPoints(&c.Manifold, m.tester.Torus)
	}
	return c
}

// noteBodies records the state that the manifold was measured in.
func (m *meeting) noteBodies(a, b *store.Body) {
	m.bodies[0], m.bodies[1], m.stamps[0], m.stamps[1] = a, b, a.Stamp(), b.Stamp()
}

// notePaths is noteBodies for the bodies of a contact, which a handler may send back along their paths.
func (m *meeting) notePaths(a, b *store.Body) {
	m.noteBodies(a, b)
	m.swept = a.Swept() || b.Swept()
	if m.swept {
		s := &m.world.store
		s.LoadSweep(a, b, &m.sweep)
		m.movedOn = [2]bool{s.HasLateMove(a), s.HasLateMove(b)}
	}
}

// disturbed reports whether either body has changed since it was measured.
func (m *meeting) disturbed() bool {
	return m.bodies[0].Stamp() != m.stamps[0] || m.bodies[1].Stamp() != m.stamps[1]
}
