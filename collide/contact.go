package collide

import (
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A Contact tells a handler how its two objects touch. Normal points from the
// handler's first argument to its second. It is valid only during the call.
type Contact struct {
	shapes.Manifold
	// Fraction is how far through the step swept bodies met, and otherwise 1.
	// The manifold of a swept impact is the one at that moment, with no depth.
	Fraction float64
	World    *World

	meeting *meeting
}

// A meeting runs the handlers for one pair of objects at a time.
type meeting struct {
	contact Contact
	world   *World
	report  *report
	rules   *pairRules
	route   *dispatch.Route // of the handler that is running, if it can have a next

	// In a Step, the pair is a contact in the ledger.
	id     uint32
	record *contacts.Contact

	// In Collide, which keeps no ledger, it is here.
	objects   [2]any
	manifold  geom.Manifold
	ownReport report

	// For Rewind and for measuring again: the bodies as they were when measured.
	bodies [2]*Body
	stamps [2]uint16
	swept  bool
	paths  [2]space.Path
}

// enterMeeting returns the meeting for one more level of nesting.
func (w *World) enterMeeting() *meeting {
	if w.depth == len(w.meetings) {
		w.meetings = append(w.meetings, &meeting{world: w})
	}
	w.depth++
	return w.meetings[w.depth-1]
}

func (w *World) leaveMeeting() {
	w.depth--
	*w.meetings[w.depth] = meeting{world: w}
}

// observe runs the observers.
func (m *meeting) observe() {
	m.world.refresh(m.rules)
	for _, o := range m.rules.watches {
		if o.removed.Load() {
			continue
		}
		m.route = nil
		m.call(o.route, o.reversed)
	}
}

// run runs the handler of one phase, by the rules as they are now.
func (m *meeting) run(phase int) {
	m.world.refresh(m.rules)
	if r := m.rules.routes[phase]; m.rules.runs[phase] {
		m.route = r
		m.call(r, false)
		m.route = nil
	} else if m.record == nil { // a Step has reported each ambiguous pair of types already
		m.report.add(r.Err())
	}
}

// call runs a handler. A reversed route takes the second object first.
func (m *meeting) call(r *dispatch.Route, reversed bool) {
	a, b := m.objects[0], m.objects[1]
	if record := m.record; record != nil {
		a, b = m.world.objectOf(record.A, m.rules.a), m.world.objectOf(record.B, m.rules.b)
	}
	if reversed {
		a, b = b, a
	}
	if _, err := r.Call(a, b, m.present(reversed || r.Swapped())); err != nil {
		m.report.add(err)
	}
}

// present counts a call, and fills in the Contact for it anew, whatever the
// last handler did to it. A flipped one is seen from the second object.
func (m *meeting) present(flipped bool) *Contact {
	w, c := m.world, &m.contact
	w.countCall(m.rules)
	if c.World != w || c.meeting != m {
		c.World, c.meeting = w, m
	}
	if record := m.record; record != nil {
		c.Fraction = record.Fraction
		if record.Publish((*narrow.Manifold)(&c.Manifold)) {
			w.ledger.PublishRest(m.id, (*narrow.Manifold)(&c.Manifold))
		}
	} else {
		c.Fraction = 1
		(*narrow.Manifold)(&c.Manifold).Set(&m.manifold)
	}
	if flipped { // subtracting from zero makes no negative zero
		c.Normal[0], c.Normal[1], c.PartA, c.PartB = 0-c.Normal[0], 0-c.Normal[1], c.PartB, c.PartA
	}
	if w.torus.Wraps() {
		w.foldPoints(&c.Manifold)
	}
	return c
}

func (w *World) publish(from *geom.Manifold) (to shapes.Manifold) {
	(*narrow.Manifold)(&to).Set(from)
	w.foldPoints(&to)
	return to
}

func (w *World) foldPoints(m *shapes.Manifold) {
	for i, p := range m.Points[:m.Count] {
		m.Points[i] = w.torus.Fold(geom.From(p)).Array()
	}
}

// Next runs the handler that this one overrides: the next most specific, which
// after a world's rule may be the global one for the same pair. With none, and
// in an observer, it does nothing. If the next is ambiguous, it runs nothing,
// and Step or Collide returns [dispatch.ErrAmbiguous].
func (c *Contact) Next() {
	m := c.meeting
	if m == nil || m.route == nil {
		return
	}
	route, contact := m.route, m.contact
	defer func() { m.route, m.contact = route, contact }()
	if m.route = route.Next(); runs(m.route) {
		m.call(m.route, false)
	} else {
		m.report.add(m.route.Err())
	}
}

// Rewind puts the swept bodies of the pair back where they met. What lay
// farther along their paths is then no longer hit. It does nothing in an end
// handler, in Collide, or to a body that is not swept.
func (c *Contact) Rewind() {
	m := c.meeting
	if m == nil || !m.swept {
		return
	}
	a, b := m.bodies[0], m.bodies[1]
	at, _ := m.world.queries.tester.Rewind(a.placed(), b.placed(), m.paths, m.record.Fraction, m.record.Normal())
	for i, body := range m.bodies {
		if m.paths[i].Moves() && m.world.intact([2]uint32{m.record.A, m.record.B}[i]) == body {
			current := body.stamp == m.stamps[i]
			body.follow(space.Path{From: m.paths[i].From, To: at[i]})
			if current { // the manifold is that of this very place
				m.stamps[i] = body.stamp
			}
		}
	}
	m.record.Passed = false
}

// noteBodies records the state that the manifold was measured in.
func (m *meeting) noteBodies(a, b *Body) {
	m.bodies[0], m.bodies[1], m.stamps[0], m.stamps[1] = a, b, a.stamp, b.stamp
}

// disturbed reports whether either body has changed since it was measured.
func (m *meeting) disturbed() bool {
	return m.bodies[0].stamp != m.stamps[0] || m.bodies[1].stamp != m.stamps[1]
}
