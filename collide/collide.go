package collide

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// Collide tests two objects where they stand, added or not, and reports
// whether they touch, rule or no rule. Nothing touches itself, a removed object,
// or one that a [Filter] rules out. An object that is not in this world has the
// type that its [meta.Tag] gives it now.
//
// If a Step has found their meeting, that is all. Otherwise, if they touch, it
// runs their observers, begin and touch, on every call, and never an end. If both
// are in the world and have an end handler, the next Step takes that meeting over,
// with no second begin, and runs an end for each begin. [World.EndFrame] drops it.
//
// The error is that of a faulty rule, or of a setter on either object.
func (w *World) Collide(a, b Object) (touching bool, err error) {
	if w.usable() == nil && w.store.ClearlyApart(a, b) {
		return false, nil
	}
	return w.collideSlow(a, b)
}

// collideSlow serves every pair.
func (w *World) collideSlow(a, b Object) (touching bool, err error) {
	bodies, kinds, err := w.identify(a, b)
	if err != nil {
		return false, err
	}
	m := w.meetings.enter(w)
	defer w.meetings.leave()
	m.report = &m.ownReport
	for i, body := range bodies {
		m.objects[i] = body.Object()
		m.report.Add(body.TakeFault())
	}
	touching = m.measure(bodies[0], bodies[1])
	m.report.Add(w.book.CheckCopies(kinds[0].Index, kinds[1].Index))
	if touching {
		m.kinds = [2]uint16{kinds[0].Index, kinds[1].Index}
		m.runAlone(bodies[0], bodies[1])
	}
	return touching, m.report.Take()
}

// runAlone runs the handlers of two bodies that touch, unless that is up to a Step.
func (m *meeting) runAlone(a, b *store.Body) {
	w := m.world
	p := contacts.Pair{A: a.Slot(), B: b.Slot(), KindA: m.kinds[0], KindB: m.kinds[1]}
	added := w.holds(a) && w.holds(b)
	flipped := added && w.store.Older(p.B, p.A)
	if flipped {
		p = contacts.Pair{A: p.B, B: p.A, KindA: p.KindB, KindB: p.KindA}
	}
	if added && w.contacts.Find(p.A, p.B) != contacts.None {
		return
	}
	w.store.Hold()
	defer w.store.Unhold()
	w.book.TrimCalls()
	m.observe()
	if added {
		m.openEarly(p, flipped)
	}
	m.run(rules.Begin)
	if !m.disturbed() || m.measure(a, b) {
		m.run(rules.Touch)
	}
}

// identify returns the bodies and kinds of two objects that need not be in the world.
func (w *World) identify(a, b Object) (bodies [2]*store.Body, kinds [2]*rules.Kind, err error) {
	if err := w.usable(); err != nil {
		return bodies, kinds, err
	}
	for i, o := range [2]Object{a, b} {
		if bodies[i], kinds[i], err = w.identifyOne(o); err != nil {
			return bodies, kinds, fmt.Errorf("collide: cannot test %T: %w", o, err)
		}
	}
	// Add has checked already that there is an algorithm for two shapes in the world.
	first, second := bodies[0], bodies[1]
	if first != second && (first.Store() != &w.store || second.Store() != &w.store) {
		if err := narrow.CanPair(first.Placed().Shape, second.Placed().Shape); err != nil {
			return bodies, kinds, fmt.Errorf("collide: cannot test %T against %T: %w", a, b, err)
		}
	}
	return bodies, kinds, nil
}

var bodyType = reflect.TypeFor[Body]()

func (w *World) identifyOne(o Object) (*store.Body, *rules.Kind, error) {
	body := BodyOf(o)
	if body == nil {
		return nil, nil, errNilObject
	}
	b := &body.state
	b.CheckOriginal()
	store.Locate(o, bodyType, b)
	if b.Store() == &w.store {
		return b, w.book.Kind(w.store.Entry(b.Slot()).Kind()), nil
	}
	o, fresh := body.outermost(o)
	k, err := w.book.KindOf(o)
	if err != nil {
		return nil, nil, err
	}
	b.Adopt(o, fresh)
	return b, k, w.store.CheckFit(b)
}

// measure tests two bodies where they stand, for Collide.
func (m *meeting) measure(a, b *store.Body) bool {
	if a == b || a.Removed() || b.Removed() || store.Apart(a, b) {
		return false
	}
	m.noteBodies(a, b)
	first, second := m.place(a, b)
	return m.tester.ContactInto(first, second, &m.manifold)
}

// place returns the shapes and poses of any two bodies within this world's space.
func (m *meeting) place(a, b *store.Body) (first, second *narrow.Placed) {
	first, second = &m.placed[0], &m.placed[1]
	*first, *second = a.Placed(), b.Placed()
	first.Pos, second.Pos = m.tester.Fold(first.Pos), m.tester.Fold(second.Pos)
	return first, second
}
