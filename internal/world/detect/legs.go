package detect

import (
	"cmp"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file gives a body a new leg in the middle of a step, as Redirect does.
//
// A new leg is pending at first. A ball that lands on a seam meets two tiles at one
// moment, and the second tile's handler may replace the leg that the first gave it.
// So the leg is searched only once all contacts of that moment have run. The search
// drops whatever was still to run for the body, and queues what lies along the leg.

// MaxLegs is how many legs a body may have in one step, its first included.
const MaxLegs = 64

// legs is what the bounces of one step have changed.
type legs struct {
	bySlot  []leg    // as far as any body has had one
	used    []uint32 // the slots whose leg is not zero
	pending []uint32
	moment  float64 // the fraction of the step at which the moment of the pending legs is over

	deflected  map[slots.Pair]bool // the pairs that a bounce has sent away from, or along, each other
	candidates []slots.Pair

	late      bool // the step has come to the moves of its handlers
	lateSlots []uint32
}

// A leg describes the latest leg of a body. A swept child gets one when an ancestor bounces.
type leg struct {
	move      geom.Vec // per step, as the game gave it
	searches  uint32   // how many of its legs have been searched
	stamp     uint16   // of the body when it got the leg
	redirects uint8    // how many legs it has had after its first
	used      bool
	own       bool // the body itself was redirected, and not an ancestor
	pending   bool
}

func (l *legs) reset() {
	for _, slot := range l.used {
		l.bySlot[slot] = leg{}
	}
	l.used, l.pending, l.late = l.used[:0], l.pending[:0], false
	clear(l.deflected)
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
		return nil // it stopped at its last leg, and its children with it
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

// CancelLeg drops the pending leg, if there is one, of a body that Rewind has put back on its old path.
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

// touchAt reports whether a pair with a pending leg still touches at the moment of its
// contact. A whole new test would look along the leg, which must wait for its search.
func (d *Detector) touchAt(a, b *store.Body, fraction float64) bool {
	return !store.Apart(a, b) && d.serial.tester.NearAt(d.serial.load(a, b), fraction)
}
