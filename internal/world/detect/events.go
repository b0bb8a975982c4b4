package detect

import (
	"cmp"

	"github.com/carom/carom/internal/base/queue"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
)

// This file merges the meetings that bounces lead to with those that Due lists, in the order of time.

// An Event is an impact that is not in Due's list. It gets a contact only when
// it is about to run, since the pair may be in another meeting until then.
type Event struct {
	pair     slots.Pair
	touch    geom.Touch
	isImpact bool
	renews   bool // the pair's open meeting ends first
	onlyEnds bool // and no other follows

	// Of the two bodies, when they were measured.
	stamps   [2]uint16
	searches [2]uint32
	order    order
}

// order is the keys that contacts are sorted by, as contactKeys has them.
type order [sortKeys]float64

func (o *order) before(other *order) bool {
	for level := range o {
		if by := cmp.Compare(o[level], other[level]); by != 0 {
			return by < 0
		}
	}
	return false
}

func eventBefore(a, b *Event) bool { return a.order.before(&b.order) }

// events holds those that are still to run in this step.
type events struct {
	queue    queue.Queue[Event]
	ran      slots.Set // the contacts that have run, once the step has a bounce
	impacted slots.Set // those whose bodies ran into each other
	movers   slots.Set // those whose handlers have moved one of their bodies

	gathered slots.Set // scratch for SearchLateMoves
}

func (d *Detector) resetBounces() {
	d.adds, d.queue = d.Store.Adds(), d.queue[:0]
	d.ran.Clear()
	d.impacted.Clear()
	d.movers.Clear()
	d.legs.reset()
}

// Bouncing reports whether this step has had a bounce. From then on, its
// contacts go through NextEvent, Skip, NoteRan and BouncesOff.
func (d *Detector) Bouncing() bool { return len(d.legs.used)+len(d.queue) > 0 }

func (d *Detector) orderOf(pair slots.Pair, fraction, depth float64) order {
	return order{
		byFraction: fraction, byDepth: -depth,
		byOlder: float64(d.Store.Entry(pair.A).Added()), byNewer: float64(d.Store.Entry(pair.B).Added()),
	}
}

// enqueue queues an event that has just been measured.
func (d *Detector) enqueue(e Event) {
	e.order = d.orderOf(e.pair, e.touch.Fraction, e.touch.Depth)
	d.stamp(&e)
	d.queue.Push(e, eventBefore)
}

func (d *Detector) stamp(e *Event) {
	for i, slot := range [...]uint32{e.pair.A, e.pair.B} {
		e.stamps[i], e.searches[i] = d.Store.Entry(slot).Body().Stamp(), d.legs.of(slot).searches
	}
}

// NextEvent fills out with the next event that comes before a listed contact,
// or given contacts.None, with any. It reports false if there is none. The
// caller runs the end of the contact that it returns, unless that is None, and then calls Open.
func (d *Detector) NextEvent(listed uint32, out *Event) (ends uint32, ok bool) {
	for listed == contacts.None || !d.superseded(listed) {
		next := order{byFraction: 2} // after all others
		if c := d.Contacts.At(listed); listed != contacts.None {
			next = d.orderOf(slots.Pair{A: c.A, B: c.B}, c.Fraction, c.Depth)
		}
		queued := len(d.queue) > 0 && d.queue[0].order.before(&next)
		if queued {
			next = d.queue[0].order
		}
		if len(d.legs.pending) > 0 && next[byFraction] > d.legs.moment {
			d.searchLegs()
			continue
		}
		if !queued {
			break
		}
		*out = d.queue.Pop(eventBefore)
		if !d.holds(out) {
			continue
		}
		if id := d.Contacts.Find(out.pair.A, out.pair.B); out.renews && d.Contacts.At(id).State == contacts.Begun {
			return id, true
		}
		return contacts.None, true
	}
	return contacts.None, false
}

// holds reports whether an event is still to run after what handlers have done, and brings it up to date.
func (d *Detector) holds(e *Event) bool {
	a, b := d.Store.Intact(e.pair.A), d.Store.Intact(e.pair.B)
	if a == nil || b == nil || e.searches != [2]uint32{d.legs.of(e.pair.A).searches, d.legs.of(e.pair.B).searches} {
		return false
	}
	if (a.Stamp() == e.stamps[0] || d.legs.onlyRedirected(a)) && (b.Stamp() == e.stamps[1] || d.legs.onlyRedirected(b)) {
		return true
	}
	if d.legs.eitherPending(e.pair.A, e.pair.B) {
		return d.touchAt(a, b, e.touch.Fraction)
	}
	outcome, passed := d.testAgain(a, b), e.touch.Passed
	e.touch, e.isImpact = d.serial.result, outcome == space.Impact
	e.touch.Passed, e.renews = e.touch.Passed && passed, e.renews && e.isImpact
	if d.comesLater(outcome, e.order[byFraction]) {
		d.enqueue(*e)
		return false
	}
	d.stamp(e)
	return outcome != space.Apart
}

// comesLater reports whether a new test has moved an impact to a later time, as when
// a handler has removed the brick in front. It must then be queued again: to bounce
// off it now would skip whatever the body hits before it.
func (d *Detector) comesLater(outcome space.Outcome, now float64) bool {
	k := d.serial
	return outcome == space.Impact && k.result.Fraction > now && (k.swept.Bounces || len(d.legs.used) > 0)
}

// Open returns the contact to run for an event, or contacts.None.
func (d *Detector) Open(e *Event) uint32 {
	if e.onlyEnds || !d.holds(e) {
		return contacts.None
	}
	id := d.serial.writer.Open(d.pairOf(e.pair))
	d.Contacts.Store(id, &e.touch)
	delete(d.legs.deflected, e.pair)
	d.impacted.Remove(id)
	d.movers.Remove(id)
	if e.isImpact {
		d.impacted.Add(id)
	}
	d.anySwept = true
	return id
}

// superseded reports whether a listed contact lay on a path that a new leg has replaced.
func (d *Detector) superseded(id uint32) bool {
	c := d.Contacts.At(id)
	return d.legs.of(c.A).searches > 0 || d.legs.of(c.B).searches > 0 || d.ran.Has(id) || c.State == contacts.Closed
}

// Skip reports whether a listed contact is not to run, and closes it if it has not begun.
func (d *Detector) Skip(id uint32) bool {
	skip := d.superseded(id)
	if skip && d.Contacts.At(id).State == contacts.New {
		d.Contacts.Close(id)
	}
	return skip
}

// Disturbed reports whether a handler has changed a body of a listed contact, other than by a pending leg.
func (d *Detector) Disturbed(id uint32) bool {
	c := d.Contacts.At(id)
	for _, slot := range [...]uint32{c.A, c.B} {
		if b := d.Store.Intact(slot); b == nil || d.Store.Entry(slot).Changed() && !d.legs.onlyRedirected(b) {
			return true
		}
	}
	return false
}

// NoteRan notes that a contact has run in this step.
func (d *Detector) NoteRan(id uint32) { d.ran.Add(id) }

// Remeasure tests the intact bodies of a contact after a handler has changed
// one, and reports whether it is to run now.
func (d *Detector) Remeasure(id uint32) bool {
	c, k := d.Contacts.At(id), d.serial
	a, b := d.Store.Entry(c.A).Body(), d.Store.Entry(c.B).Body()
	if d.legs.eitherPending(c.A, c.B) {
		return d.touchAt(a, b, c.Fraction)
	}
	outcome := d.testAgain(a, b)
	if outcome == space.Apart {
		return false
	}
	if d.comesLater(outcome, c.Fraction) {
		renews := c.State == contacts.Begun && k.tester.MeetsAnew(&k.swept, &k.result)
		d.enqueue(Event{pair: slots.Pair{A: c.A, B: c.B}, touch: k.result, isImpact: true, renews: renews})
		return false
	}
	k.result.Passed = k.result.Passed && c.Passed // what a handler has moved past parts in the next step
	d.Contacts.Store(id, &k.result)
	return true
}
