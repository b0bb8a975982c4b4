package collide

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// A Body gives the struct that embeds it a place and a shape. Embed it by
// value, and do not copy it while it is in a world. The zero Body is a point
// at the origin.
//
// A setter that is given a bad value keeps the last good one, and the next
// [World.Step], or [World.Collide] on the object, returns the error.
type Body struct {
	state store.Body // a named field, since what a type embeds is its parent
}

// An Object is a pointer to a struct that embeds [Body].
type Object interface{ body() *Body }

func (b *Body) body() *Body { return b }

func init() {
	meta.Register[Body](meta.Root())
	meta.Register[Object](meta.Root())
	ancestry.InWorld = func(v any) bool {
		o, _ := v.(Object)
		return o != nil && stateOf(o) != nil && stateOf(o).Store() != nil
	}
}

// BodyOf returns the Body that o embeds, and nil if o or a parent on the way to it is nil.
func BodyOf(o Object) *Body {
	// Only a promoted method runs here, and it can fail only on a nil pointer.
	defer func() { _ = recover() }()
	return o.body()
}

// stateOf returns the state of o's Body, and nil where BodyOf does.
func stateOf(o Object) *store.Body {
	if b := BodyOf(o); b != nil {
		return &b.state
	}
	return nil
}

// Pos returns the position. In a wrapping world it lies within the torus.
func (b *Body) Pos() mgl64.Vec2 {
	b.state.CheckOriginal()
	at := b.state.At()
	return mgl64.Vec2{at.Pos.X, at.Pos.Y}
}

// Angle returns the rotation in radians, from +x toward +y.
func (b *Body) Angle() float64 {
	b.state.CheckOriginal()
	return b.state.At().Angle
}

// Pose returns the position and the angle, as the queries of package shapes take them.
func (b *Body) Pose() shapes.Pose { return shapes.Pose{Pos: b.Pos(), Angle: b.state.At().Angle} }

// Shape returns the shape.
func (b *Body) Shape() shapes.Shape {
	b.state.CheckOriginal()
	return b.state.Placed().Shape.(shapes.Shape)
}

// Object returns the outermost object, as it was added or given to
// [World.Collide]. Before either it returns nil.
func (b *Body) Object() Object {
	b.state.CheckOriginal()
	o, _ := b.state.Object().(Object)
	if b.state.Store() == nil && (o == nil || BodyOf(o) != b) {
		return nil // b is new, or a copy
	}
	return o
}

// Move travels by delta. A swept body is tested along the way.
func (b *Body) Move(delta mgl64.Vec2) {
	b.state.PlaceIfAttached()
	at := b.state.At()
	b.state.GoTo(geom.Vec{X: at.Pos.X + delta[0], Y: at.Pos.Y + delta[1]}, store.Travel)
}

// SetPos teleports to p. A swept body's path starts anew from there.
func (b *Body) SetPos(p mgl64.Vec2) { b.state.GoTo(geom.Vec{X: p[0], Y: p[1]}, store.Teleport) }

// SetAngle sets the angle about the body's position. A swept body is tested
// at that angle along its whole path; [Turn] tests it along the turn.
func (b *Body) SetAngle(radians float64) { b.state.SetAngle(radians) }

// SetShape replaces the shape. Like [World.Add], it keeps the value of a pointer to
// a Circle, Box, Segment or Capsule. A shape of the game's own must never change.
func (b *Body) SetShape(s shapes.Shape) { b.state.SetShape(narrow.Value(s)) }

// SetSwept makes [World.Step] test the body's whole path since the last Step,
// so that it cannot pass through anything unnoticed.
func (b *Body) SetSwept(on bool) { b.state.SetSwept(on) }

// MoveTo travels to p, as [Body.Move] does, and lands exactly there. Use it to
// copy in a position that the game keeps itself: after SetPos, a swept body has no
// path. On a torus it takes the shortest way. It panics if o is nil.
func MoveTo(o Object, p mgl64.Vec2) {
	b := stateOf(o)
	if b == nil {
		panic(fmt.Sprintf("collide: cannot move %T: %v", o, errNilObject))
	}
	b.MoveTo(geom.From(p))
}

// Turn turns o by an angle, as [Body.Move] moves it: a swept body is tested
// along the turn, together with its move. The test is exact to 1/1000 of the
// body's size. Turns add up, and take place at an even rate over the step. More
// than 1,024 revolutions in a step is a bad value. It panics if o is nil.
func Turn(o Object, radians float64) {
	b := stateOf(o)
	if b == nil {
		panic(fmt.Sprintf("collide: cannot turn %T: %v", o, errNilObject))
	}
	b.Turn(radians)
}

// outermost returns the largest object known to hold b, which o does. A fresh
// body is known to be in none.
func (b *Body) outermost(o Object) (outer Object, fresh bool) {
	known := b.Object()
	if known != nil && (b.state.Store() != nil || known == o || embeds(known, o)) {
		return known, false
	}
	return o, known == nil
}

// embeds goes by Go types alone, since an inner struct may have a defined type that the outer one has not.
func embeds(outer, inner Object) bool {
	return ancestry.IsA(meta.Of(outer).GoType(), meta.Of(inner).GoType())
}
