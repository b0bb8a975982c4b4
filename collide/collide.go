package collide

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/geometry/narrow"
)

// Collide tests two objects where they stand, added or not, and reports
// whether they touch, rule or no rule. If they do, it runs their observers,
// begin and touch, on every call, and never an end: use Collide or Step for a
// pair, not both. Nothing touches itself, a removed object, or one that a
// [Filter] rules out.
//
// The error is that of an ambiguous rule, or of a setter on either object.
func (w *World) Collide(a, b Object) (touching bool, err error) {
	bodies, kinds, err := w.identify(a, b)
	if err != nil {
		return false, err
	}
	m := w.enterMeeting()
	defer w.leaveMeeting()
	m.report = &m.ownReport
	for i, body := range bodies {
		m.objects[i] = body.object
		m.report.add(body.takeFault(body.object))
	}
	if touching = m.measure(bodies[0], bodies[1]); touching {
		m.rules = w.rulesFor(kinds[0], kinds[1])
		m.observe()
		m.run(begin)
		if !m.disturbed() || m.measure(bodies[0], bodies[1]) {
			m.run(touch)
		}
	}
	return touching, m.report.take()
}

// identify returns the bodies and kinds of two objects that need not be in the world.
func (w *World) identify(a, b Object) (bodies [2]*Body, kinds [2]*kind, err error) {
	if w.invalid != nil {
		return bodies, kinds, w.invalid
	}
	for i, o := range [2]Object{a, b} {
		if bodies[i], kinds[i], err = w.identifyOne(o); err != nil {
			return bodies, kinds, fmt.Errorf("collide: cannot test %T: %w", o, err)
		}
	}
	if err := w.checkPair(bodies[0], bodies[1]); err != nil {
		return bodies, kinds, fmt.Errorf("collide: cannot test %T against %T: %w", a, b, err)
	}
	return bodies, kinds, nil
}

func (w *World) identifyOne(o Object) (*Body, *kind, error) {
	b := BodyOf(o)
	if b == nil {
		return nil, nil, errNilObject
	}
	if b.checkOriginal(); b.world == w {
		return b, w.kinds[w.entries[b.slot].kind], nil
	}
	o = b.outermost(o)
	k := w.kindFor(reflect.TypeOf(o))
	if k.unfit != nil {
		return nil, nil, k.unfit
	}
	if b.world == nil && b.Object() == nil {
		b.state &^= wasRemoved | wasSpawned // they were true of the Body that this one was copied from
	}
	b.object = o
	return b, k, w.checkFit(*b.placed(), 1)
}

// checkPair checks that there is an algorithm for two shapes, which Add has
// done already if both are in the world.
func (w *World) checkPair(a, b *Body) error {
	if a == b || a.world == w && b.world == w {
		return nil
	}
	return narrow.CanPair(a.at.Shape, b.at.Shape)
}

// measure tests two bodies where they stand, for Collide.
func (m *meeting) measure(a, b *Body) bool {
	if a == b || a.isRemoved() || b.isRemoved() || filtered(a, b) {
		return false
	}
	w := m.world
	manifold, touching := w.queries.tester.Contact(w.folded(a, 0), w.folded(b, 1))
	m.manifold = *manifold
	m.noteBodies(a, b)
	return touching
}

// folded returns the shape and pose of any body within this world's space, in
// one of the two probes.
func (w *World) folded(b *Body, probe int) *narrow.Placed {
	p := &w.queries.probes[probe]
	*p = *b.placed()
	p.Pos = w.torus.Fold(p.Pos)
	return p
}
