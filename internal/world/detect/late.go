package detect

import (
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file follows up the moves that handlers make. The store calls them late
// moves, as they start at the end of a body's path. Each is one more leg of a swept
// body, which is searched once all else has run, while every other body stands still.

// Late reports whether the step has come to its late moves. No time is left in it
// then, and the fractions of its contacts are those of the late moves.
func (d *Detector) Late() bool { return d.legs.late }

// EndLate follows the last handler of a step. The next step may run ends before it detects anything.
func (d *Detector) EndLate() { d.legs.late = false }

// NoteMoved notes that the handlers of a contact have moved one of its bodies.
func (d *Detector) NoteMoved(id uint32) { d.movers.Add(id) }

// SearchLateMoves queues what lies along the moves that handlers have made since
// its last call. It reports whether there were any.
func (d *Detector) SearchLateMoves() bool {
	l, s := &d.legs, d.Store
	if l.lateSlots = s.StartLateMoves(l.lateSlots[:0], d.adds); len(l.lateSlots) == 0 {
		return false
	}
	l.late, l.candidates = true, l.candidates[:0]
	for _, slot := range l.lateSlots {
		own := l.use(slot)
		if own.redirects = min(own.redirects+1, MaxLegs+1); own.redirects >= MaxLegs {
			s.UndoLateMove(s.Intact(slot))
		}
	}
	for _, slot := range l.lateSlots {
		if d.gatherLate(slot) {
			for child := range s.Descendants(slot) {
				d.gatherLate(child)
			}
		}
	}
	d.gathered.Clear()
	d.testCandidates(d.queueAlongLateMove)
	return true
}

// gatherLate gathers the candidates of a body with a late move, and reports false if it has them already.
func (d *Detector) gatherLate(slot uint32) bool {
	if d.gathered.Has(slot) {
		return false
	}
	d.gathered.Add(slot)
	if b := d.Store.Intact(slot); b != nil && b.Swept() {
		d.Contacts.Wake(slot)
		d.gatherCandidates(b)
	}
	return true
}

// queueAlongLateMove tests a pair of which one has a late move, and queues the impact, if there is one.
func (d *Detector) queueAlongLateMove(pair slots.Pair, a, b *store.Body) {
	k, id := d.serial, d.Contacts.Find(pair.A, pair.B)
	open := d.Contacts.At(id).State == contacts.Begun
	ownMove := open && d.movers.Has(id)
	if ownMove && !d.Contacts.At(id).Passed && k.load(a, b).IsShort() {
		return // a push out of a wall, which is by far the commonest, needs no test
	}
	outcome := d.test(a, b)
	if outcome == space.Apart || outcome == space.Touching && k.result.Fraction == 1 {
		return
	}
	e := Event{pair: pair, touch: k.result, isImpact: true, renews: true}
	if k.tester.NearAt(&k.swept, 0) && k.tester.NearAt(&k.swept, e.touch.Fraction/2) {
		// The move starts in the other body, and does not meet it again. Only a body that
		// touches a solid, and that some other rule knocks into it, must be stopped.
		closing, rounding := d.closing(a, b)
		if ownMove || k.tester.InsideAt(&k.swept, e.touch.Fraction) || !open && closing <= rounding {
			return
		}
		e.renews = outcome == space.Impact && k.tester.AnotherFace(&k.swept, &e.touch)
	}
	d.enqueue(e)
}

// testAgain is test for a pair that was found to meet before a handler changed one of them.
func (d *Detector) testAgain(a, b *store.Body) space.Outcome {
	k := d.serial
	outcome := d.test(a, b)
	if outcome == space.Apart || !a.Swept() && !b.Swept() || !d.Store.HasLateMove(a) && !d.Store.HasLateMove(b) {
		return outcome
	}
	// An impact on the way has happened whatever came after it. A pair that was
	// in touch at the end may have been pushed apart, so it is measured where it stands.
	if k.result.Passed || outcome == space.Impact && k.result.Fraction < 1-k.tester.Moment(&k.swept, 1) {
		return outcome
	}
	fraction := k.result.Fraction
	k.swept.Shapes = [2]*narrow.Placed{a.At(), b.At()}
	outcome = k.tester.Rest(&k.swept, &k.result)
	k.result.Fraction = fraction
	return outcome
}

// NextFace follows a touch handler that has moved the first body of a contact by
// shift, relative to the second. If that took them out of the face that it was
// given, and another face has depth, NextFace makes that the contact's, and reports true.
func (d *Detector) NextFace(id uint32, a, b *store.Body, shift geom.Vec) bool {
	k := d.serial
	var given geom.Touch
	d.Contacts.Load(id, &given)
	rounding := space.Slack(given.Points[0].Reach() + max(a.At().Pos.Reach(), b.At().Pos.Reach()) + k.tester.Size.Reach())
	out := -shift.Dot(given.Normal)
	if out <= rounding || out < given.Depth-rounding || given.Fraction < 1 && given.Depth == 0 || store.Apart(a, b) {
		return false
	}
	next := &k.result
	if !k.tester.ContactInto(a.At(), b.At(), &next.Manifold) || next.Depth <= rounding || space.SameWay(next.Normal, given.Normal) {
		return false
	}
	next.Fraction, next.Passed = given.Fraction, false
	d.Contacts.Store(id, next)
	return true
}
