package store

import (
	"fmt"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// A Manner says how a body gets to a new position.
type Manner bool

// A body that travels has a path. One that teleports starts a new one.
const (
	Travel   Manner = false
	Teleport Manner = true
)

// GoTo moves b. It is the fast path of goToSlow for the case that games run
// thousands of times a frame, and has no call in it.
func (b *Body) GoTo(to geom.Vec, how Manner) {
	if s := b.store; s != nil && b.flags&isTracked == 0 && s.interior.Holds(to) && int(b.slot) < len(s.entries) {
		slot, dirty := b.slot, s.dirty
		if e := &s.entries[slot]; e.body == b && to != b.at.Pos && len(dirty) > 0 && len(dirty) < cap(dirty) && (how == Travel || e.flags&inRide == 0) {
			if e.lists&isDirty == 0 {
				e.lists |= isDirty
				s.dirty = s.dirty[:len(dirty)+1]
				dirty[:cap(dirty)][len(dirty)] = slot
			}
			if how == Teleport {
				e.flags |= wasTeleported
				if len(s.paths) > 0 {
					b.seen = s.mark()
				}
			}
			b.at.Pos, e.centre = to, to
			b.stamp++
			e.stamp++
			return
		}
	}
	if how == Teleport || !b.setOut(to) {
		b.goToSlow(to, how)
	}
}

// setOut is the fast path of goToSlow for a bullet: the first move since the last
// Step of a swept body that has no family. It reports whether it applies.
func (b *Body) setOut(to geom.Vec) bool {
	s, slot, from := b.store, b.slot, b.at.Pos
	if s == nil || b.flags&isTracked != isSwept || int(slot) >= min(len(s.entries), len(s.pathOf)) || len(s.paths) == cap(s.paths) || s.inHandlers {
		return false
	}
	// Both ends are in the interior, so on a torus the move is less than a lap.
	e := &s.entries[slot]
	if e.body != b || e.flags&hasPath != 0 || e.lists&isDirty == 0 || to == from || !s.interior.Holds(to) || !to.Sub(from).InRange() {
		return false
	}
	n := len(s.paths)
	s.paths = s.paths[:n+1]
	p := &s.paths[n]
	p.slot, p.history, p.turn, p.start, p.epoch = slot, 0, 0, 0, s.epoch
	p.from = from.Add(geom.Vec{}) // as in travel, where a negative zero loses its sign
	s.pathOf[slot], s.moved = uint32(n), true
	e.flags |= hasPath
	e.stamp++
	b.stamp++
	b.at.Pos = to
	return true
}

func (b *Body) goToSlow(to geom.Vec, how Manner) {
	b.CheckOriginal()
	s, setter := b.store, "Move"
	if how == Teleport {
		setter = "SetPos"
	}
	err := space.CheckPosition(to)
	switch {
	case err != nil:
	case to == b.at.Pos && (how == Travel || s == nil):
	case to == b.at.Pos && !s.hasMoved(b):
		s.restartRides(b)
	case s == nil:
		b.place(to)
		if how == Teleport {
			b.seen = 0
		}
	case how == Teleport:
		s.teleport(b, to)
	default:
		err = s.travel(b, to, s.tester.Fold(to))
	}
	if err != nil {
		b.Fail(setter, err)
	}
}

func (b *Body) place(p geom.Vec) {
	b.at.Pos = p
	b.changed()
}

// SetAngle turns b on the spot. It is the fast path of setAngleSlow for a body
// that has just moved, as most that turn have.
func (b *Body) SetAngle(radians float64) {
	s := b.store
	if s != nil && radians != b.at.Angle && space.IsFinite(radians) && int(b.slot) < len(s.entries) {
		if e := &s.entries[b.slot]; e.body == b && e.lists&isDirty != 0 && b.flags&isTracked == 0 && e.flags&inRide == 0 &&
			(!s.tester.Wraps() || s.tester.FitsAtAnyAngle(b.at.Shape)) {
			e.stamp++
			b.stamp++
			b.orient(radians)
			return
		}
	}
	b.setAngleSlow(radians)
}

func (b *Body) setAngleSlow(radians float64) {
	b.CheckOriginal()
	s := b.store
	if radians == b.at.Angle && (s == nil || s.turned(b.slot) == 0) {
		return
	}
	if err := b.checkAngle(radians); err != nil {
		b.Fail("SetAngle", err)
		return
	}
	if s != nil {
		s.setAngle(b, radians)
	} else {
		b.face(radians)
	}
}

var errTooManyTurns = fmt.Errorf("the body would turn more than %d times in one step", int(space.MaxTurn/(2*math.Pi)))

// Turn turns b by an angle. A swept body is tested along the turn.
func (b *Body) Turn(radians float64) {
	b.CheckOriginal()
	if radians == 0 {
		return
	}
	err := b.checkAngle(b.at.Angle + radians)
	switch {
	case err != nil:
	case math.Abs(radians) > space.MaxTurn:
		err = errTooManyTurns
	case b.store != nil && b.flags&isTracked != 0:
		err = b.store.noteTurn(b, radians)
	}
	if err != nil {
		b.Fail("Turn", err)
		return
	}
	b.face(b.at.Angle + radians)
}

func (b *Body) checkAngle(radians float64) error {
	if err := space.CheckAngle(radians); err != nil || b.store == nil || b.store.tester.FitsAtAnyAngle(b.at.Shape) {
		return err
	}
	if _, round := narrow.CircleRadius(b.at.Shape); round {
		return nil
	}
	return b.store.tester.CheckFit(narrow.Placed{Shape: b.at.Shape, Rot: geom.NewRot(radians), Angle: radians}, 1)
}

// face gives b a new angle in the world, and takes its children round with it.
func (b *Body) face(radians float64) {
	b.orient(radians)
	b.changed()
	if s := b.store; s != nil && b.flags&inFamily != 0 {
		if m := s.child(b.slot); m != nil {
			m.local.Angle = radians - s.entries[m.parent.slot()].body.at.Angle
		}
		s.carryChildren(b.slot, Travel)
	}
}

// orient stores an angle. It spares a circle the sine, on which none of its results depends.
func (b *Body) orient(radians float64) {
	b.at.Angle, b.at.Rot = radians, geom.Identity
	if !b.at.IsCircle() {
		b.at.Rot = geom.NewRot(radians)
	}
}

// SetShape replaces b's shape.
func (b *Body) SetShape(shape any) {
	b.CheckOriginal()
	var custom bool
	var err error
	if b.store != nil {
		custom, err = b.store.admitShape(b, shape)
	} else {
		_, err = narrow.Validate(shape)
	}
	if err != nil {
		b.Fail("SetShape", err)
		return
	}
	b.at.Shape, b.at.Rot = shape, geom.NewRot(b.at.Angle)
	if b.store != nil {
		b.store.setCustom(b.slot, custom)
	}
	b.changed()
}

// SetSwept says whether b is tested along its path, which starts here.
func (b *Body) SetSwept(on bool) {
	b.CheckOriginal()
	if b.Swept() == on {
		return
	}
	if s := b.store; s != nil {
		if s.hasMoved(b) {
			b.changed()
		}
		s.MarkDirty(b.slot) // swept pairs part a little later than others
		// The children of a body that stops being swept still follow its path.
		if on || b.flags&inFamily == 0 {
			s.restartPath(b)
		}
	}
	b.flags ^= isSwept
}

// SetFilter replaces b's layers, and whether it is disabled.
func (b *Body) SetFilter(f Filter, disabled bool) {
	b.CheckOriginal()
	if f == b.filter && disabled == b.Disabled() {
		return
	}
	b.filter = f
	b.flags &^= isDisabled
	if disabled {
		b.flags |= isDisabled
	}
	b.changed()
}

// changed tells the store, if there is one, to look at b again.
func (b *Body) changed() {
	b.stamp++
	if s := b.store; s != nil {
		s.entries[b.slot].stamp++
		s.MarkDirty(b.slot)
	}
}
