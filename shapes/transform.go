package shapes

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/geom"
)

// Transform returns s mirrored, scaled, sheared, turned and moved by a matrix,
// such as mgl64.Scale2D(-1, 1).
//
// The result is exact, except that a round shape under unequal scaling becomes a
// hull within 0.1% of its size. Its Go type is not promised, but its parts keep
// their numbers, and a custom [Convex] stays one. A singular or projective matrix
// is an error, and so is a custom shape that is not Convex.
//
// A [Grid] that is only scaled stays as small and as quick as it was. Any other
// matrix takes its tiles out of their cells, which costs memory for each of them,
// so move and turn a large grid by its Pose.
func Transform(s Shape, m mgl64.Mat3) (Shape, error) {
	if err := Validate(s); err != nil {
		return nil, err
	}
	by, err := affineOf(m)
	if err == nil {
		s, err = transformer{}.apply(s, by)
	}
	if err != nil {
		return nil, fmt.Errorf("shapes: Transform: %w", err)
	}
	return s, nil
}

func affineOf(m mgl64.Mat3) (geom.Affine, error) {
	by := geom.Affine{X: geom.Vec{X: m[0], Y: m[1]}, Y: geom.Vec{X: m[3], Y: m[4]}, Origin: geom.Vec{X: m[6], Y: m[7]}}
	for _, x := range m {
		if x-x != 0 {
			return by, fmt.Errorf("the matrix %s", fault(x))
		}
	}
	// Inverting an affine matrix can leave its last number just off 1.
	projective := m[2] != 0 || m[5] != 0 || math.Abs(m[8]-1) > geom.Rounding
	switch {
	case by.Singular():
		return by, errors.New("the matrix is singular: it would flatten the shape")
	case projective:
		return by, fmt.Errorf("the matrix is projective: its last row is (%g, %g, %g), not (0, 0, 1)", m[2], m[5], m[8])
	}
	return by, nil
}

// A transformer remembers its results, so that a shape which many parts share is
// transformed once and stays shared.
type transformer map[transformation]Shape

type transformation struct {
	source Shape
	by     geom.Affine
}

// A transformCall carries the arguments and the result of a handler in transforms.
type transformCall struct {
	transformer
	by     geom.Affine
	result Shape
	err    error
}

// transforms has a handler for each kind of shape. Dispatch finds the built-in
// shape that a custom one embeds.
var transforms = dispatch.NewTable()

func init() {
	dispatch.RegisterIn(transforms, func(s Circle, c *transformCall) {
		c.result, c.err = transformRounded([]geom.Vec{{}}, s.Radius, c.by)
	})
	dispatch.RegisterIn(transforms, func(s Capsule, c *transformCall) {
		c.result, c.err = transformRounded([]geom.Vec{geom.From(s.A), geom.From(s.B)}, s.Radius, c.by)
	})
	dispatch.RegisterIn(transforms, func(s *Hull, c *transformCall) {
		c.result, c.err = transformRounded(s.compiled.Poly.V, s.Radius(), c.by)
	})
	dispatch.RegisterIn(transforms, func(s Segment, c *transformCall) {
		c.result = Segment{c.by.Apply(geom.From(s.A)).Array(), c.by.Apply(geom.From(s.B)).Array()}
	})
	dispatch.RegisterIn(transforms, func(s Box, c *transformCall) { c.result, c.err = transformBox(s, c.by) })
	dispatch.RegisterIn(transforms, func(s *Chain, c *transformCall) { c.result, c.err = NewChain(images(s.Points(), c.by)) })
	dispatch.RegisterIn(transforms, func(s *Polygon, c *transformCall) { c.result, c.err = NewPolygon(images(s.Points(), c.by)) })
	dispatch.RegisterIn(transforms, func(s *Compound, c *transformCall) { c.result, c.err = c.compound(s, c.by) })
	dispatch.RegisterIn(transforms, func(s *Grid, c *transformCall) { c.result, c.err = c.grid(s, c.by) })
	dispatch.RegisterIn(transforms, func(s Shape, c *transformCall) { c.result, c.err = transformCustom(s, c.by) })
}

// apply transforms a valid shape.
func (t transformer) apply(s Shape, by geom.Affine) (Shape, error) {
	key, hashable := transformation{s, by}, reflect.ValueOf(s).Comparable()
	if hashable && t[key] != nil {
		return t[key], nil
	}
	call := transformCall{transformer: t, by: by}
	if _, err := transforms.Call(s, &call); err != nil {
		return nil, err
	}
	if call.err == nil {
		call.err = Validate(call.result)
	}
	if call.err != nil {
		return nil, call.err
	}
	if hashable {
		t[key] = call.result
	}
	return call.result, nil
}

func (t transformer) compound(c *Compound, by geom.Affine) (Shape, error) {
	var parts []Part
	for part := range c.Parts() {
		shape, err := t.apply(part.Shape, geom.NewRot(part.Pose.Angle).Affine().Then(by.Linear()))
		if err != nil {
			return nil, fmt.Errorf("part %d: %w", len(parts), err)
		}
		parts = append(parts, Part{shape, Pose{Pos: by.Apply(geom.From(part.Pose.Pos)).Array()}})
	}
	return NewCompound(parts...)
}

func images(points iter.Seq[mgl64.Vec2], by geom.Affine) []mgl64.Vec2 {
	var mapped []mgl64.Vec2
	for p := range points {
		mapped = append(mapped, by.Apply(geom.From(p)).Array())
	}
	return mapped
}
