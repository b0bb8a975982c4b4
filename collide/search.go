package collide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// queries is the working state of searches. A search is over before any of
// the game's loops or handlers run, so one set serves every level of nesting.
type queries struct {
	tester space.Tester
	probes [2]narrow.Placed
	cast   geom.Hit
	opts   []QueryOption
	spare  [][]finding // lists that no loop is going through
}

type finding struct {
	ref      slots.Ref
	added    uint64
	hit      geom.Hit
	manifold geom.Manifold
}

// A search is one query, apart from its type argument.
type search struct {
	world    *World
	name     string
	selected *selection
	also     *selection // more kinds to look at, or nil
	mover    *Body      // whose filter applies, or nil

	probe         *narrow.Placed // nil for a ray
	origin, delta geom.Vec
}

// maxProbeLaps is how many times larger than a torus a query's shape may be.
const maxProbeLaps = 16

func (s *search) refuse(cause error) bool {
	s.world.faults.add(fmt.Errorf("collide: %s found nothing: %w", s.name, cause))
	return false
}

// ray aims the search along a line, and reports whether that is a valid one.
func (s *search) ray(origin, delta geom.Vec) bool {
	if !origin.InRange() {
		return s.refuse(badPosition(origin))
	}
	if err := s.world.checkDelta(delta); err != nil {
		return s.refuse(err)
	}
	s.origin, s.delta = s.world.torus.Fold(origin), delta
	return true
}

// shape is ray for a shape.
func (s *search) shape(shape shapes.Shape, pose shapes.Pose, delta geom.Vec) bool {
	if _, err := narrow.Validate(shape); err != nil {
		return s.refuse(err)
	}
	if err := checkAngle(pose.Angle); err != nil {
		return s.refuse(err)
	}
	if !s.ray(geom.From(pose.Pos), delta) {
		return false
	}
	placed := narrow.Placed{Shape: shape, Pos: s.origin, Rot: geom.NewRot(pose.Angle), Angle: pose.Angle}
	if err := s.world.checkFit(placed, maxProbeLaps); err != nil {
		return s.refuse(err)
	}
	s.probe = &s.world.queries.probes[0]
	*s.probe = placed
	return true
}

func (s *search) box() geom.Rect {
	if s.probe == nil {
		return s.world.torus.Pad(geom.Rect{Min: s.origin, Max: s.origin}, s.delta)
	}
	return s.world.queries.tester.Box(s.probe, s.delta)
}

func (s *search) groups() uint64 {
	if s.also != nil {
		return s.selected.groups | s.also.groups
	}
	return s.selected.groups
}

// candidate returns the Body in a slot if the search is interested in it.
func (s *search) candidate(slot uint32) *Body {
	e, b := &s.world.entries[slot], s.world.intact(slot)
	if b == nil || !s.selected.has(e) && (s.also == nil || !s.also.has(e)) {
		return nil
	}
	if s.mover != nil && (b == s.mover || b.filter.blocks(s.mover.filter)) {
		return nil
	}
	for _, opt := range s.world.queries.opts {
		if opt.rejects(b) {
			return nil
		}
	}
	return b
}

// images calls visit with each shift that brings something in the index to
// the box, as it moves by the search's delta.
func (s *search) images(box geom.Rect, visit func(shift geom.Vec)) {
	w := s.world
	if w.updateIndex(); !w.torus.Wraps() {
		visit(geom.Vec{})
	} else if all, ok := w.index.Bounds(); ok {
		for shift := range w.torus.Images(box, s.delta, all) {
			visit(shift)
		}
	}
}

// along visits the candidates on the search's way, roughly from the nearest on,
// as far as the fraction in limit, which a visit may lower. On a torus it may repeat one.
func (s *search) along(limit *float64, visit func(slot uint32, b *Body)) {
	w, box := s.world, s.box()
	s.images(box, func(shift geom.Vec) {
		w.index.Sweep(box.Shift(shift.Neg()), s.delta, *limit, s.groups(), func(slot uint32) float64 {
			if b := s.candidate(slot); b != nil {
				visit(slot, b)
			}
			return *limit
		})
	})
}

// hits is along for what the search hits. Each visit returns the limit, and must copy the hit to keep it.
func (s *search) hits(visit func(slot uint32, hit *geom.Hit) (limit float64)) {
	limit := 1.0
	s.along(&limit, func(slot uint32, b *Body) {
		if hit, ok := s.test(b); ok {
			limit = visit(slot, hit)
		}
	})
}

func (s *search) test(b *Body) (hit *geom.Hit, ok bool) {
	q := &s.world.queries
	if s.probe == nil {
		return q.tester.Ray(s.origin, s.delta, &b.at)
	}
	q.cast, ok = q.tester.Cast(s.probe, s.delta, &b.at)
	return &q.cast, ok
}

func (s *search) firstHit(first *shapes.Hit) (slot uint32, ok bool) {
	s.hits(func(other uint32, hit *geom.Hit) float64 {
		if !ok || hit.Fraction < first.Fraction || hit.Fraction == first.Fraction && s.world.older(other, slot) {
			slot, ok = other, true
			s.world.publishHit(hit, first)
		}
		return first.Fraction
	})
	return slot, ok
}

func (w *World) finding(slot uint32) finding {
	return finding{ref: w.slots.Ref(slot), added: w.entries[slot].added}
}

func (w *World) older(a, b uint32) bool { return w.entries[a].added < w.entries[b].added }

func (s *search) allHits() []finding {
	list := s.world.queries.list()
	s.hits(func(slot uint32, hit *geom.Hit) float64 {
		list = append(list, s.world.finding(slot))
		list[len(list)-1].hit = *hit
		return 1
	})
	return sorted(list)
}

// contacts visits what the probe touches where it stands. On a torus it may repeat a body.
func (s *search) contacts(visit func(slot uint32, m *geom.Manifold)) {
	w, box := s.world, s.box()
	s.images(box, func(shift geom.Vec) {
		w.index.Overlap(box.Shift(shift.Neg()), s.groups(), func(slot uint32) {
			if b := s.candidate(slot); b != nil {
				if m, ok := w.queries.tester.Contact(s.probe, &b.at); ok {
					visit(slot, m)
				}
			}
		})
	})
}

func (s *search) allContacts() []finding {
	list := s.world.queries.list()
	s.contacts(func(slot uint32, m *geom.Manifold) {
		list = append(list, s.world.finding(slot))
		list[len(list)-1].manifold = *m
	})
	return sorted(list)
}

func (s *search) nearest(within float64) (slot uint32, distance float64, ok bool) {
	w := s.world
	distance = within
	s.images(w.torus.Around(s.box()), func(shift geom.Vec) {
		w.index.Near(s.origin.Sub(shift), distance, s.groups(), func(other uint32) float64 {
			if b := s.candidate(other); b != nil {
				d := w.queries.tester.Distance(s.probe, &b.at)
				if d < distance || d == distance && (!ok || w.older(other, slot)) {
					slot, distance, ok = other, d, true
				}
			}
			return distance
		})
	})
	return slot, distance, ok
}

func (q *queries) list() (list []finding) {
	if n := len(q.spare); n > 0 {
		list, q.spare = q.spare[n-1], q.spare[:n-1]
	}
	return list
}

func (q *queries) release(list []finding) { q.spare = append(q.spare, list[:0]) }

// sorted orders findings by fraction and then age, and drops repeats.
func sorted(list []finding) []finding {
	slices.SortFunc(list, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.hit.Fraction, b.hit.Fraction), cmp.Compare(a.added, b.added))
	})
	return slices.CompactFunc(list, func(a, b finding) bool { return a.added == b.added })
}
