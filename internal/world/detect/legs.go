package detect

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file gives a body a new leg in the middle of a step, and finds what it hits.
//
// A new leg is pending at first. The contacts of that same moment still run as
// they were measured, and may replace it. Only then is it searched, which drops
// whatever was still to run for the body, and queues what lies along the leg.

// MaxLegs is how many legs a body may have in one step, its first included.
const MaxLegs = 64

// legs is what the bounces of one step have changed.
type legs struct {
	bySlot  []leg    // as far as any body has had one
	used    []uint32 // the slots whose leg is not zero
	pending []uint32
	moment  float64 // the fraction of the step at which the moment of the pending legs is over

	aside      map[slots.Pair]bool // the pairs that a bounce has turned away from, or along, each other
	candidates []slots.Pair

	late      bool // the step has come to the moves of its handlers
	lateSlots []uint32
}

// A leg is the latest of a body. One that an ancestor's bounce carries along has one too.
type leg struct {
	move      geom.Vec // per step, as the game gave it
	searches  uint32
	stamp     uint16 // of the body when it got the leg
	redirects uint8  // at different moments
	used      bool
	own       bool // the body itself was redirected, and not an ancestor
	pending   bool
}

func (l *legs) reset() {
	for _, slot := range l.used {
		l.bySlot[slot] = leg{}
	}
	l.used, l.pending, l.late = l.used[:0], l.pending[:0], false
	clear(l.aside)
}

func (l *legs) of(slot uint32) leg {
	if int(slot) < len(l.bySlot) {
		return l.bySlot[slot]
	}
	return leg{}
}

func (l *legs) eitherPending(a, b uint32) bool { return l.of(a).pending || l.of(b).pending }

// use returns the leg of a slot, for the caller to change.
func (l *legs) use(slot uint32) *leg {
	l.bySlot = grow.To(l.bySlot, max(len(l.bySlot), int(slot)+1))
	own := &l.bySlot[slot]
	if !own.used {
		own.used, l.used = true, append(l.used, slot)
	}
	return own
}

// pend gives a body a pending leg, and returns it.
func (l *legs) pend(b *store.Body) *leg {
	own := l.use(b.Slot())
	if !own.pending {
		l.pending = append(l.pending, b.Slot())
	}
	own.pending, own.own, own.stamp = true, false, b.Stamp()
	return own
}

// onlyRedirected reports whether the last change to a body was the leg that is pending.
func (l *legs) onlyRedirected(b *store.Body) bool {
	own := l.of(b.Slot())
	return own.pending && own.stamp == b.Stamp()
}

// Redirect has a swept body leave a pose at a fraction of the step, at move per
// step. moment is the share of the step that rounding may have added to the fraction.
func (d *Detector) Redirect(b *store.Body, from space.Pose, fraction, moment float64, move geom.Vec) error {
	to := from.Pos.AddScaled(move, 1-fraction)
	if err := cmp.Or(d.Store.Torus().CheckDelta(move), space.CheckPosition(to)); err != nil {
		return err
	}
	redirects := d.legs.of(b.Slot()).redirects
	if !d.HasNewLeg(b) {
		redirects = min(redirects+1, MaxLegs+1)
	}
	if redirects >= MaxLegs || d.legs.late {
		to = from.Pos
	}
	d.Store.Redirect(b, space.Leg{From: from.Pos, To: to, Angle: from.Angle, Start: fraction})

	if len(d.legs.pending) == 0 {
		d.legs.moment = fraction + moment
	}
	own := d.legs.pend(b)
	own.own, own.move, own.redirects = true, move, redirects
	if redirects > MaxLegs {
		return nil // it had stopped already
	}
	for slot := range d.Store.Descendants(b.Slot()) {
		if child := d.Store.Intact(slot); child != nil && child.Swept() {
			d.legs.pend(child)
		}
	}
	return nil
}

// HasNewLeg reports whether a body has been redirected at this moment of the step.
func (d *Detector) HasNewLeg(b *store.Body) bool {
	own := d.legs.of(b.Slot())
	return own.pending && own.own
}

// CancelLeg is for a body that has gone back to its old path, from a leg that may be pending.
func (d *Detector) CancelLeg(slot uint32) {
	if !d.legs.of(slot).pending {
		return
	}
	d.legs.bySlot[slot].pending = false
	for child := range d.Store.Descendants(slot) {
		if d.legs.of(child).pending {
			d.legs.bySlot[child].pending = false
		}
	}
}

// touchAt takes the place of a new test for a pair with a pending leg, whose
// meeting is of this moment. What lies farther along the leg waits for its search.
func (d *Detector) touchAt(a, b *store.Body, fraction float64) bool {
	return !store.Apart(a, b) && d.serial.tester.NearAt(d.serial.load(a, b), fraction)
}

// Parts reports whether a pending leg ends a contact that has just run, by leading away from it.
func (d *Detector) Parts(id uint32) bool {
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
		return false // the handlers let it through
	}
	if d.legs.aside == nil {
		d.legs.aside = map[slots.Pair]bool{}
	}
	d.legs.aside[slots.Pair{A: c.A, B: c.B}] = true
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
	d.testCandidates(d.consider)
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

// consider tests a pair of which one has a new leg, and queues what is to run for it.
func (d *Detector) consider(pair slots.Pair, a, b *store.Body) {
	k := d.serial
	outcome := d.test(a, b)
	if outcome == space.Apart {
		return
	}
	id := d.Contacts.Find(pair.A, pair.B)
	e := Event{pair: pair, touch: k.result}
	aside := d.legs.aside[pair]
	if outcome == space.Striking || e.touch.Fraction < 1 && d.isShallow(&e.touch, aside) {
		closing, rounding := d.closing(a, b)
		e.struck = closing > rounding // the direction of a very short leg is mostly rounding
	}
	letThrough := d.ran.Has(id) && d.struck.Has(id) && !aside
	switch {
	case d.Contacts.At(id).State != contacts.Begun:
		if !e.struck && aside {
			return
		}
	case e.struck && (!letThrough || k.tester.AnotherFace(&k.swept, &k.result)):
		e.renews = true
	case !letThrough && d.wouldStrike(a, b), aside && k.swept.Turns() && e.touch.Fraction == 1:
		// The meeting ends, so that the strike of the next step is a begin.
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
		return k.tester.OnlySunk(&k.swept, touch)
	}
	return !k.tester.InsideAt(&k.swept, touch.Fraction)
}

// wouldStrike reports whether the serial worker's result is a touch that a leg
// heads into, but that has no time left, or is past the last one.
func (d *Detector) wouldStrike(a, b *store.Body) bool {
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
