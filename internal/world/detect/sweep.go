package detect

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file tests the pairs that have a swept body.

// An impact is a pair that a worker found to run into each other. Whether it is
// true depends on the bodies around, so it is settled after the search.
type impact struct {
	slots.Pair
	outcome space.Outcome
	touch   geom.Touch
}

// sweep is measure for a pair with a swept body. It keeps an impact back, and reports false for it.
func (k *worker) sweep(a, b *store.Body) bool {
	outcome := k.tester.Sweep(k.load(a, b), &k.result)
	if outcome == space.Grazing || outcome == space.Impact {
		k.impacts = append(k.impacts, impact{slots.Pair{A: a.Slot(), B: b.Slot()}, outcome, k.result})
		k.detector.found.Add(1)
		return false
	}
	k.anySwept = k.anySwept || outcome == space.Touching && (k.result.Fraction < 1 || k.result.Passed)
	return outcome == space.Touching
}

// load returns the sweep of two intact bodies, the older first. It is good until the next load.
func (k *worker) load(a, b *store.Body) *space.Sweep {
	k.detector.Store.LoadSweep(a, b, &k.swept)
	if id := k.writer.Find(a.Slot(), b.Slot()); k.writer.At(id).State == contacts.Begun {
		k.swept.Last = k.writer.Complete(id).Normal()
	}
	return &k.swept
}

// settleImpacts records the impacts that a worker has kept back.
func (d *Detector) settleImpacts(from *worker) {
	k := d.serial
	for i := range from.impacts {
		s := &from.impacts[i]
		a, b := d.Store.Intact(s.A), d.Store.Intact(s.B)
		if a == nil || b == nil {
			continue
		}
		k.load(a, b)
		k.result = s.touch
		outcome := d.settle(a, b, s.outcome)
		if outcome == space.Apart {
			continue
		}
		// An impact may be a new meeting with the same shape. The old one stays as it is until then.
		id := k.writer.Open(d.pairOf(s.Pair))
		renews := outcome == space.Impact && k.writer.At(id).State == contacts.Begun && k.tester.MeetsAnew(&k.swept, &k.result)
		if renews {
			s.touch = k.result
			d.Contacts.Load(id, &k.result)
		}
		_, c := k.writer.Record(id, d.pairOf(s.Pair), &k.result)
		switch {
		case c == nil: // across the edge of a torus a pair may come twice
		case renews:
			d.enqueue(Event{pair: s.Pair, touch: s.touch, isImpact: true, renews: true})
		case c.State == contacts.New || d.needsTouches(c):
			d.list(id, c)
		}
		if outcome == space.Impact {
			d.impacted.Add(id)
		}
		d.anySwept = d.anySwept || k.result.Fraction < 1 || k.result.Passed
	}
	from.impacts = from.impacts[:0]
}

func (d *Detector) pairOf(p slots.Pair) contacts.Pair {
	return contacts.Pair{A: p.A, B: p.B, KindA: d.Store.Entry(p.A).Kind(), KindB: d.Store.Entry(p.B).Kind()}
}

// test measures two intact bodies, the older first, on the caller's goroutine,
// into the serial worker's result. Its outcome is never Grazing.
func (d *Detector) test(a, b *store.Body) space.Outcome {
	k := d.serial
	switch {
	case store.Apart(a, b):
	case a.Swept() || b.Swept():
		return d.settle(a, b, k.tester.Sweep(k.load(a, b), &k.result))
	case k.measure(a, b):
		return space.Touching
	}
	return space.Apart
}

// settle corrects the serial worker's result by the solids that abut the one
// that was hit, and returns the true outcome.
func (d *Detector) settle(a, b *store.Body, outcome space.Outcome) space.Outcome {
	if outcome == space.Apart || outcome == space.Touching {
		return outcome
	}
	k, pair := d.serial, [2]*store.Body{a, b}
	for i, mover := range pair {
		if !mover.Swept() || !d.surface.Start(&k.tester, &k.swept, i, &k.result, outcome) {
			continue
		}
		d.gatherSurface(mover, pair[1-i])
		if settled, corrected := d.surface.Correct(outcome); corrected {
			return settled
		}
	}
	if outcome == space.Grazing {
		return k.tester.Rest(&k.swept, &k.result)
	}
	return outcome
}

// gatherSurface adds the solids at the spot of an impact that have the same rule with the mover as the one that it hit.
func (d *Detector) gatherSurface(mover, solid *store.Body) {
	s := d.Store
	kind, solidKind := s.Entry(mover.Slot()).Kind(), s.Entry(solid.Slot()).Kind()
	d.nearby = d.nearby[:0]
	d.Index.Along(d.surface.Spot(), geom.Vec{}, d.wantedBy(kind), func(slot uint32) {
		b := s.Intact(slot)
		if b != nil && b != mover && !store.Apart(mover, b) && d.Rules.SameRule(kind, solidKind, s.Entry(slot).Kind()) {
			d.nearby = append(d.nearby, slot)
		}
	})
	if len(d.nearby) < 2 && !s.Torus().Wraps() {
		return
	}
	slices.SortFunc(d.nearby, func(x, y uint32) int { return cmp.Compare(s.Entry(x).Added(), s.Entry(y).Added()) })
	for _, slot := range slices.Compact(d.nearby) {
		b := s.Intact(slot)
		s.Path(b, &d.path)
		d.surface.Add(b.At(), &d.path, b == solid)
	}
}

// wantedBy returns the groups of the index that a kind has rules with.
func (d *Detector) wantedBy(kind uint16) uint64 {
	return d.Rules.Wants()[d.Rules.Group(kind)]
}
