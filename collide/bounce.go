package collide

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file sends swept bodies back to an impact.

// Rewind puts the swept bodies of the pair back where they met, at the angles
// that they had then. What lay farther along their paths is no longer hit. It
// does nothing in an end handler, in Collide, or to a body that is not swept.
func (c *Contact) Rewind() {
	m := c.current("Rewind")
	if !m.goBack() {
		return
	}
	w, sweep, fraction := m.world, m.currentSweep(), m.record.Fraction
	var at [2]space.Pose
	if sweep.Moves() {
		at, _ = m.tester.Rewind(sweep, fraction, m.record.Normal())
		m.record.Passed = false
	}
	for i, body := range m.bodies {
		path := &sweep.Paths[i]
		if !m.holds(i) || !path.Moves() && !w.detector.HasNewLeg(body) {
			continue
		}
		if m.movedOn[i] && fraction == 1 {
			continue // they meet where an earlier handler has put it
		}
		if !path.Moves() { // it stood still until a Redirect, which this undoes
			at[i] = path.At(1)
		}
		stamp := body.Stamp()
		w.store.Rewind(body, path, at[i], fraction)
		w.detector.CancelLeg(body.Slot())
		m.keepManifold(i, stamp)
	}
}

var errNotSwept = errors.New("the body is not swept; call SetSwept(true) before it moves")

// Redirect puts o, a swept body of the pair, back where they met, and has it
// spend the rest of the step at move per step. The other body goes on as it
// was. On return, o stands at the end of its new leg. The same Step finds what
// that leg hits, and runs those rules in the order of time; what lay ahead on
// the old path is not hit. A zero move stops o, and after 64 legs in one step it
// stays at its last impact.
//
// The meeting ends once its touch has run, unless o stays on that surface.
// Solids that are met at the same moment each run their rule, so a handler that
// reflects a velocity first checks that it still leads into the solid. Register it
// with [OnTouch], which also holds up a ball that has stopped bouncing.
//
// A body's last Redirect or [Contact.Rewind] wins. Redirect does nothing in an
// end handler or in Collide. A bad move, or an o that is not a swept body of the
// pair, changes nothing, and is reported by Step, as a setter's bad value is.
func (c *Contact) Redirect(o Object, move mgl64.Vec2) {
	m := c.current("Redirect")
	if !m.underWay() {
		return
	}
	body := stateOf(o)
	switch i := m.indexOf(body); {
	case body == nil:
		m.report.Add(fmt.Errorf("collide: %T: Redirect was ignored: %w", o, errNilObject))
	case i < 0 && body.Removed():
	case i < 0:
		m.report.Add(fmt.Errorf("collide: %T: Redirect was ignored: it is not one of the two objects that met", o))
	case !body.Swept():
		body.Fail("Redirect", errNotSwept)
	case m.goBack():
		if err := m.redirect(i, geom.From(move)); err != nil {
			body.Fail("Redirect", err)
		}
	}
}

func (m *meeting) redirect(i int, move geom.Vec) error {
	body, sweep := m.bodies[i], m.currentSweep()
	var impact geom.Touch
	m.world.contacts.Load(m.id, &impact)
	from, move := m.tester.Rebound(sweep, i, &impact, move)
	stamp := body.Stamp()
	if err := m.world.detector.Redirect(body, from, impact.Fraction, m.tester.Moment(sweep, impact.Fraction), move); err != nil {
		return err
	}
	m.keepManifold(i, stamp)
	return nil
}

// indexOf returns which of the contact's bodies b is, and -1 if it is neither, or has left the world.
func (m *meeting) indexOf(b *store.Body) int {
	for i, slot := range [...]uint32{m.record.A, m.record.B} {
		if b != nil && m.world.store.Intact(slot) == b {
			return i
		}
	}
	return -1
}

// holds reports whether one of the bodies that met is still in the world.
func (m *meeting) holds(i int) bool { return m.indexOf(m.bodies[i]) == i }

// underWay reports whether a handler is running for a contact of a Step that has not ended.
func (m *meeting) underWay() bool {
	return m != nil && m.record != nil && m.record.State != contacts.Closed
}

// goBack notes a call of Rewind or Redirect, and reports whether the meeting is under way, and has a swept body.
func (m *meeting) goBack() bool {
	if !m.underWay() {
		return false
	}
	m.wentBack = true
	return m.swept
}

// currentSweep returns the paths that led to the meeting, with the shapes that the bodies have now.
func (m *meeting) currentSweep() *space.Sweep {
	m.sweep.Shapes[0], m.sweep.Shapes[1] = m.place(m.bodies[0], m.bodies[1])
	return &m.sweep
}

// keepManifold follows a change that took a body back to the impact. If it was
// the only one, the manifold is that of this very place, and needs no new test.
func (m *meeting) keepManifold(i int, stampBefore uint16) {
	if stampBefore == m.stamps[i] {
		m.stamps[i] = m.bodies[i].Stamp()
	}
}
