package collide

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// Collide tests two objects where they stand, added or not, and reports
// whether they touch, rule or no rule. If they do, it runs their observers,
// begin and touch, on every call, and never an end: use Collide or Step for a
// pair, not both. Nothing touches itself, a removed object, or one that a
// [Filter] rules out. An object that is not in this world has the type that its
// [meta.Tag] gives it now.
//
// The error is that of an ambiguous rule, or of a setter on either object.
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
	if touching {
		m.kinds = [2]uint16{kinds[0].Index, kinds[1].Index}
		w.book.TrimCalls()
		m.observe()
		m.run(rules.Begin)
		if !m.disturbed() || m.measure(bodies[0], bodies[1]) {
			m.run(rules.Touch)
		}
	}
	return touching, m.report.Take()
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
