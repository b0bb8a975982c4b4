package collide

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A Body gives the struct that embeds it a place and a shape. Embed it by
// value, and do not copy it while it is in a world. The zero Body is a point
// at the origin.
//
// A setter that is given a bad value keeps the last good one, and the next
// [World.Step], or [World.Collide] on the object, returns the error.
type Body struct {
	// What a step reads of every body comes first, to share a cache line.
	world  *World
	slot   uint32
	stamp  uint16 // counts changes; the world keeps the same count, and so notices an overwrite
	state  bodyState
	filter packedFilter
	at     narrow.Placed

	object Object
	fault  *error // from a setter, until it is reported
}

type bodyState uint8

const (
	disabled bodyState = 1 << iota
	hasFault
	isSwept
	wasRemoved
	wasSpawned
)

// An Object is a pointer to a struct that embeds [Body].
type Object interface{ body() *Body }

func (b *Body) body() *Body { return b }

func init() {
	meta.Register[Body](meta.Root())
	meta.Register[Object](meta.Root())
}

// BodyOf returns the Body that o embeds, and nil if o or a parent on the way to it is nil.
func BodyOf(o Object) *Body {
	// Only a promoted method runs here, and it can fail only on a nil pointer.
	defer func() { _ = recover() }()
	return o.body()
}

// checkOriginal panics if b is a copy of a Body that was in a world.
func (b *Body) checkOriginal() {
	if b.world != nil && b.world.entries[b.slot].body != b {
		panic(copied{b.object})
	}
}

type copied struct{ object Object }

func (c copied) Error() string {
	return fmt.Sprintf("collide: the Body of a %T was copied by value while in a world, and the copy was used; "+
		"keep a pointer to the object (range by index, and do not grow a slice of added objects)", c.object)
}

// Pos returns the position. In a wrapping world it lies within the torus.
func (b *Body) Pos() mgl64.Vec2 {
	b.checkOriginal()
	return mgl64.Vec2{b.at.Pos.X, b.at.Pos.Y}
}

// Angle returns the rotation in radians, from +x toward +y.
func (b *Body) Angle() float64 {
	b.checkOriginal()
	return b.at.Angle
}

// Pose returns the position and the angle, as the queries of package shapes take them.
func (b *Body) Pose() shapes.Pose { return shapes.Pose{Pos: b.Pos(), Angle: b.at.Angle} }

// Shape returns the shape.
func (b *Body) Shape() shapes.Shape {
	b.checkOriginal()
	if b.at.Shape == nil {
		return shapes.Circle{}
	}
	return b.at.Shape.(shapes.Shape)
}

// Object returns the outermost object, as it was added or given to
// [World.Collide]. Before either it returns nil.
func (b *Body) Object() Object {
	b.checkOriginal()
	if b.world == nil && (b.object == nil || BodyOf(b.object) != b) {
		return nil // b is new, or a copy
	}
	return b.object
}

// Move travels by delta. A swept body is tested along the way.
func (b *Body) Move(delta mgl64.Vec2) {
	b.goTo(geom.Vec{X: b.at.Pos.X + delta[0], Y: b.at.Pos.Y + delta[1]}, travelling)
}

// SetPos teleports to p. A swept body's path starts anew from there.
func (b *Body) SetPos(p mgl64.Vec2) { b.goTo(geom.Vec{X: p[0], Y: p[1]}, teleporting) }

type manner bool

const travelling, teleporting manner = false, true

// goTo has the case that games run thousands of times a frame, with no call in it.
func (b *Body) goTo(to geom.Vec, how manner) {
	if w := b.world; w != nil && !b.swept() && w.interior.Holds(to) {
		slot, loose := b.slot, w.loose
		if e := &w.entries[slot]; e.body == b && to != b.at.Pos && len(loose) < cap(loose) {
			if e.flags&isLoose == 0 {
				e.flags |= isLoose
				w.loose = w.loose[:len(loose)+1]
				loose[:cap(loose)][len(loose)] = slot
			}
			b.at.Pos = to
			b.stamp++
			e.stamp++
			return
		}
	}
	b.goToAnyhow(to, how)
}

func (b *Body) goToAnyhow(to geom.Vec, how manner) {
	b.checkOriginal()
	switch w := b.world; {
	case !to.InRange() && how == teleporting:
		b.fail("SetPos", badPosition(to))
	case !to.InRange():
		b.fail("Move", badPosition(to))
	case to == b.at.Pos && (how == travelling || w == nil || !w.path(b.slot).Moves()):
	case w == nil:
		b.place(to)
	case b.swept() && how == travelling:
		b.follow(space.Path{From: w.path(b.slot).From, To: to})
	default:
		b.place(w.torus.Fold(to))
		w.endPath(b.slot)
	}
}

// follow puts an added, swept body at the end of a path.
func (b *Body) follow(path space.Path) {
	w := b.world
	if !w.torus.Within(path.To.Sub(path.From), space.MaxLaps) {
		path.From = b.at.Pos // in a game that never steps, moves add up without end
	}
	if err := w.checkDelta(path.To.Sub(path.From)); err != nil {
		b.fail("Move", err)
		return
	}
	b.place(w.torus.Fold(path.To))
	w.setOrigin(b.slot, path.From.Add(b.at.Pos.Sub(path.To)))
}

func (b *Body) place(p geom.Vec) {
	b.at.Pos = p
	b.changed()
}

// SetAngle turns the body to the given angle about its position.
func (b *Body) SetAngle(radians float64) {
	if w := b.world; w != nil && !w.torus.Wraps() && radians != b.at.Angle && isFinite(radians) {
		if e := &w.entries[b.slot]; e.body == b && e.flags&isLoose != 0 { // it has just moved, as most that turn have
			e.stamp++
			b.stamp++
			b.at.Angle, b.at.Rot = radians, b.rotation(radians)
			return
		}
	}
	b.turnAnyhow(radians)
}

func (b *Body) turnAnyhow(radians float64) {
	if b.checkOriginal(); radians == b.at.Angle {
		return
	}
	if err := checkAngle(radians); err != nil {
		b.fail("SetAngle", err)
		return
	}
	rot := b.rotation(radians)
	if w := b.world; w != nil && w.torus.Wraps() {
		if err := w.checkFit(narrow.Placed{Shape: b.at.Shape, Rot: rot, Angle: radians}, 1); err != nil {
			b.fail("SetAngle", err)
			return
		}
	}
	b.at.Angle, b.at.Rot = radians, rot
	b.changed()
}

// rotation spares a circle the sine, on which none of its results depends.
func (b *Body) rotation(radians float64) geom.Rot {
	if _, ok := b.at.Shape.(shapes.Circle); ok {
		return geom.Identity
	}
	return geom.NewRot(radians)
}

// SetShape replaces the shape. A shape itself must never change, even behind a pointer.
func (b *Body) SetShape(s shapes.Shape) {
	b.checkOriginal()
	foreign, err := narrow.Validate(s)
	if err == nil && b.world != nil {
		err = b.world.admitShape(b, s)
	}
	if err != nil {
		b.fail("SetShape", err)
		return
	}
	b.at.Shape, b.at.Rot = s, geom.NewRot(b.at.Angle)
	if b.world != nil {
		b.world.setForeign(b.slot, foreign)
	}
	b.changed()
}

// SetSwept makes [World.Step] test the body's whole path since the last Step,
// so that it cannot pass through anything unnoticed.
func (b *Body) SetSwept(on bool) {
	b.checkOriginal()
	if w := b.world; w != nil && b.swept() != on {
		if w.path(b.slot).Moves() {
			b.changed()
		}
		w.endPath(b.slot)
	}
	if b.state &^= isSwept; on {
		b.state |= isSwept
	}
}

func (b *Body) swept() bool { return b.state&isSwept != 0 }

// changed tells the world, if there is one, to look at b again.
func (b *Body) changed() {
	b.stamp++
	if w := b.world; w != nil {
		w.entries[b.slot].stamp++
		w.loosen(b.slot)
	}
}

// placed returns the shape and pose, with what the zero Body leaves out filled in.
func (b *Body) placed() *narrow.Placed {
	if b.at.Shape == nil {
		b.at.Shape, b.at.Rot = shapes.Circle{}, geom.Identity
	}
	return &b.at
}

// isRemoved reports whether b has left a world and joined none since.
func (b *Body) isRemoved() bool { return b.state&wasRemoved != 0 && b.Object() != nil }

// outermost returns the largest object known to hold b, which o does.
func (b *Body) outermost(o Object) Object {
	known := b.Object()
	if known != nil && (b.world != nil || known == o || meta.Of(known).IsA(meta.Of(o))) {
		return known
	}
	return o
}
