package detect

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file finds what a new leg hits, and decides what that means for a pair that
// has met already: their meeting may go on, end, or end and begin again.

// BouncesOff reports whether the handlers that have just run for a contact have sent its
// bodies apart, which ends their meeting. It also notes a pair that they have sent along each other.
func (d *Detector) BouncesOff(id uint32) bool {
	c := d.Contacts.At(id)
	if c.State != contacts.Begun || !d.legs.eitherPending(c.A, c.B) {
		return false
	}
	a, b := d.Store.Intact(c.A), d.Store.Intact(c.B)
	if a == nil || b == nil {
		return false
	}
	k := d.serial
	k.load(a, b)
	d.Contacts.Load(id, &k.result)
	closing, rounding := d.closing(a, b)
	if closing > rounding {
		return false // the new leg leads on into the solid
	}
	if d.legs.deflected == nil {
		d.legs.deflected = map[slots.Pair]bool{}
	}
	d.legs.deflected[slots.Pair{A: c.A, B: c.B}] = true
	return closing < -rounding && k.result.Depth <= rounding
}

// closing returns how fast the bodies of the serial worker's sweep move into
// each other at its result, and how much of that may be rounding. It goes by the
// move that the game gave, since a leg with no time left has no direction.
func (d *Detector) closing(a, b *store.Body) (speed, rounding float64) {
	k := d.serial
	var velocities [2]geom.Vec
	for i, body := range [...]*store.Body{a, b} {
		if d.HasNewLeg(body) {
			velocities[i] = d.legs.of(body.Slot()).move
		} else {
			velocities[i] = k.swept.Paths[i].Velocity(k.tester.Torus, k.result.Points[0], k.result.Fraction)
		}
	}
	rounding = k.tester.Rounding(&k.swept, k.result.Fraction) + space.Slack(velocities[0].Reach()+velocities[1].Reach())
	return velocities[0].Sub(velocities[1]).Dot(k.result.Normal), rounding
}

// searchLegs queues what lies along the pending legs.
func (d *Detector) searchLegs() {
	l := &d.legs
	l.candidates = l.candidates[:0]
	for _, slot := range l.pending {
		own := &l.bySlot[slot]
		if b := d.Store.Intact(slot); b != nil && own.pending && own.redirects <= MaxLegs {
			own.searches++
			d.Contacts.Wake(slot)
			d.gatherCandidates(b)
		}
	}
	d.testCandidates(d.queueAlongLeg)
	for _, slot := range l.pending {
		l.bySlot[slot].pending = false
	}
	l.pending = l.pending[:0]
}

// testCandidates calls test once for each pair of intact bodies that has been gathered.
func (d *Detector) testCandidates(test func(pair slots.Pair, a, b *store.Body)) {
	slices.SortFunc(d.legs.candidates, func(p, q slots.Pair) int { return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B)) })
	for _, pair := range slices.Compact(d.legs.candidates) {
		d.counts.Candidates++
		if a, b := d.Store.Intact(pair.A), d.Store.Intact(pair.B); a != nil && b != nil {
			test(pair, a, b)
		}
	}
}

// gatherCandidates adds the pairs that a body may meet along its path.
func (d *Detector) gatherCandidates(b *store.Body) {
	s, self := d.Store, d.Store.Entry(b.Slot())
	if self.Added() > d.adds {
		return // it meets others from the next step
	}
	s.Path(b, &d.path)
	box, back := narrow.Bounds(b.At()), d.path.Delta().Neg()
	if d.path.Turns() || s.HasLateMove(b) {
		box, back = s.SweptBounds(b), geom.Vec{}
	}
	d.Index.Along(box, back, d.wantedBy(self.Kind()), func(slot uint32) {
		other := s.Entry(slot)
		if other != self && other.Added() <= d.adds && d.Rules.Need(self.Kind(), other.Kind()) != rules.NeedNothing {
			older, newer := s.ByAge(slots.Pair{A: b.Slot(), B: slot})
			d.legs.candidates = append(d.legs.candidates, slots.Pair{A: older, B: newer})
		}
	})
}

// queueAlongLeg tests a pair of which one has a new leg, and queues what is to run for it.
func (d *Detector) queueAlongLeg(pair slots.Pair, a, b *store.Body) {
	k := d.serial
	outcome := d.test(a, b)
	if outcome == space.Apart {
		return
	}
	id := d.Contacts.Find(pair.A, pair.B)
	e := Event{pair: pair, touch: k.result}
	deflected := d.legs.deflected[pair]
	if outcome == space.Impact || e.touch.Fraction < 1 && d.isShallow(&e.touch, deflected) {
		closing, rounding := d.closing(a, b)
		e.isImpact = closing > rounding // the direction of a very short leg is mostly rounding
	}
	// The handlers have seen this impact, and have let the body go on into the solid.
	letThrough := d.ran.Has(id) && d.impacted.Has(id) && !deflected
	switch {
	case d.Contacts.At(id).State != contacts.Begun:
		if !e.isImpact && deflected {
			return // the leg starts on the face that it has just left
		}
	case e.isImpact && (!letThrough || k.tester.AnotherFace(&k.swept, &k.result)):
		e.renews = true
	case !letThrough && d.stopsShort(a, b), deflected && k.swept.Turns() && e.touch.Fraction == 1:
		// They will run into each other as soon as the next step starts. Their meeting
		// ends now, so that a bounce rule in OnBegin gets that impact too.
		e.renews, e.onlyEnds = true, true
	case d.ran.Has(id):
		return // a touch runs once in a step
	}
	d.enqueue(e)
}

// isShallow reports whether the serial worker's pair overlap so little that to
// head deeper is an impact. That allows more for a pair that has just bounced.
func (d *Detector) isShallow(touch *geom.Touch, bounced bool) bool {
	k := d.serial
	if bounced {
		return k.tester.IsShallow(&k.swept, touch)
	}
	return !k.tester.InsideAt(&k.swept, touch.Fraction)
}

// stopsShort reports whether the serial worker's pair touch, and one of them heads into
// the other but does not move, because the step has no time left or it has no more legs.
func (d *Detector) stopsShort(a, b *store.Body) bool {
	k := d.serial
	if !a.Swept() && !b.Swept() || k.result.Fraction < 1 {
		return false
	}
	stopped := func(i int, b *store.Body) bool { return d.legs.of(b.Slot()).pending && !k.swept.Paths[i].Moves() }
	if !stopped(0, a) && !stopped(1, b) {
		return false
	}
	closing, rounding := d.closing(a, b)
	return closing > rounding && k.result.Depth <= rounding
}
