package collide

import (
	"fmt"

	"github.com/carom/carom/shapes"
)

// A Contact tells a handler how its two objects touch. Normal points from the
// handler's first argument to its second. To keep it past the call, copy it. Its
// methods work only during the call: after that, the next Step returns an error.
type Contact struct {
	shapes.Manifold
	// Fraction is how far through the step swept bodies met, and otherwise 1.
	// The manifold of a swept impact is the one at that moment, with no depth.
	Fraction float64
	World    *World

	meeting *meeting
}

// Next runs the handler that this one overrides: the next most specific, which
// after a world's rule may be the global one for the same pair. With none, and
// in an observer, it does nothing. If the next is ambiguous, it runs nothing,
// and Step or Collide returns [dispatch.ErrAmbiguous].
func (c *Contact) Next() {
	m := c.current("Next")
	if m == nil || m.route == nil {
		return
	}
	route, contact := m.route, m.contact
	defer func() { m.route, m.contact = route, contact }()
	m.route = m.world.book.Next(route, m.kinds[0], m.kinds[1])
	if m.route.Runs() {
		m.call(m.route)
	} else {
		m.report.Add(m.route.Err())
	}
}

// current returns the meeting, and reports a method that is called when no handler is running.
func (c *Contact) current(method string) *meeting {
	if m := c.meeting; m != nil && m.world.meetings.depth == 0 {
		m.world.faults.Add(fmt.Errorf("collide: Contact.%s was ignored: its handler had returned; call it in the handler", method))
	}
	return c.meeting
}
