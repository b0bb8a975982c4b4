package collide

import (
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/ledger"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/internal/space"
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
	objects [2]any
	result  space.Meeting // its normal points from the first object to the second

	route *dispatch.Route // of the handler that is running, if it can have a next

	// For Rewind and for measuring again: the bodies as they were when measured.
	bodies [2]*Body
	stamps [2]uint16
	swept  bool
	record *ledger.Contact
	paths  [2]space.Path

	ownReport report // for Collide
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
		first, second := m.objects[0], m.objects[1]
		if o.reversed {
			first, second = second, first
		}
		m.route = nil
		m.call(o.route, first, second, o.reversed)
	}
}

// run runs the handler of one phase, by the rules as they are now.
func (m *meeting) run(phase int) {
	m.world.refresh(m.rules)
	if r := m.rules.routes[phase]; m.rules.runs[phase] {
		m.route = r
		m.call(r, m.objects[0], m.objects[1], r.Swapped())
		m.route = nil
	} else if m.report == &m.ownReport { // a Step has reported each ambiguous pair of types already
		m.report.add(r.Err())
	}
}

// call fills in the Contact anew, whatever the last handler did to it, and runs a handler.
func (m *meeting) call(r *dispatch.Route, a, b any, flipped bool) {
	w, c := m.world, &m.contact
	w.publish(&c.Manifold, &m.result.Manifold, flipped)
	if c.Fraction = m.result.Fraction; c.World != w || c.meeting != m {
		c.World, c.meeting = w, m
	}
	w.countCall(m.rules)
	if _, err := r.Call(a, b, c); err != nil {
		m.report.add(err)
	}
}

// publish converts a manifold, from its second shape's side if flipped.
func (w *World) publish(to *shapes.Manifold, from *geom.Manifold, flipped bool) {
	(*narrow.Manifold)(to).Set(from)
	if flipped { // subtracting from zero makes no negative zero
		to.Normal[0], to.Normal[1], to.PartA, to.PartB = 0-from.Normal.X, 0-from.Normal.Y, to.PartB, to.PartA
	}
	if w.torus.Wraps() {
		for i, p := range from.Points[:from.Count] {
			to.Points[i] = w.torus.Fold(p).Array()
		}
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
		m.call(m.route, m.objects[0], m.objects[1], m.route.Swapped())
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
	at, _ := m.world.queries.tester.Rewind(a.placed(), b.placed(), m.paths, m.result.Fraction, m.result.Normal)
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
