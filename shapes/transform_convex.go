package shapes

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// transformBox keeps a box that stays centred and upright, since boxes are the
// quickest shape to query.
func transformBox(b Box, by geom.Affine) (Shape, error) {
	upright := by.X.Y == 0 && by.Y.X == 0 || by.X.X == 0 && by.Y.Y == 0
	if upright && by.Origin == (geom.Vec{}) {
		size := by.Direction(geom.Vec{X: b.W, Y: b.H}).Abs()
		return Box{W: size.X, H: size.Y}, nil
	}
	h := b.half()
	return transformRounded([]geom.Vec{h, {X: -h.X, Y: h.Y}, h.Neg(), {X: h.X, Y: -h.Y}}, 0, by)
}

// transformRounded transforms the points within radius of a convex core, whose
// corners turn from +x toward +y.
func transformRounded(core []geom.Vec, radius float64, by geom.Affine) (Shape, error) {
	scale, uniform := by.UniformScale()
	if !uniform && radius > 0 {
		core, radius = roundedOutline(core, radius), 0
	}
	points := images(pointsOf(core), by)
	radius = float64(radius * scale)
	switch {
	case len(points) == 1 && points[0] == (mgl64.Vec2{}):
		return Circle{radius}, nil
	case len(points) <= 2:
		return Capsule{points[0], points[len(points)-1], radius}, nil
	case len(points) > MaxVertices:
		points = thinned(points)
	}
	return NewHull(points, radius)
}

// circleSteps is how many edges stand in for a whole circle. They fall short of
// it by 1 - cos(π/96) of its radius, which is 0.054%.
const circleSteps = 96

// roundedOutline returns points on the surface of a rounded core: both ends of
// each flat face, which so stays exact, and steps along the arcs between them.
func roundedOutline(core []geom.Vec, radius float64) []geom.Vec {
	var points []geom.Vec
	for i, from := range core {
		to := core[(i+1)%len(core)]
		if normal := to.Sub(from).Unit().Right(); normal != (geom.Vec{}) {
			points = append(points, from.AddScaled(normal, radius), to.AddScaled(normal, radius))
		}
	}
	poly := convex.Hull(append([]geom.Vec(nil), core...), 0)
	for step := range circleSteps / 4 {
		dir := geom.NewRot(float64(step) * (2 * math.Pi / circleSteps)).Apply(geom.Vec{X: 1})
		for range 4 { // exact quarter turns, so that the outline is as symmetric as the shape
			points = append(points, poly.Core(dir).AddScaled(dir, radius))
			dir = dir.Left()
		}
	}
	return points
}

// thinned returns the corners of the points' hull, less those on stretches that
// turn by under 1/1024 of a radian. A few thousand are left, and the hull of those
// falls short by at most 1/4096 of its size.
func thinned(points []mgl64.Vec2) []mgl64.Vec2 {
	corners := make([]geom.Vec, len(points))
	for i, p := range points {
		corners[i] = geom.From(p)
	}
	corners = convex.Hull(corners, 0).V
	var kept []mgl64.Vec2
	var heading geom.Vec // of the edge that leaves the last corner kept
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)].Sub(corner).Unit()
		if i == 0 || next.Sub(heading).Len() > 1.0/1024 {
			kept, heading = append(kept, corner.Array()), next
		}
	}
	return kept
}

func transformCustom(s Shape, by geom.Affine) (Shape, error) {
	switch s := s.(type) {
	case *transformedConvex:
		return &transformedConvex{s.source, s.by.Then(by)}, nil
	case Convex:
		return &transformedConvex{s, by}, nil
	}
	return nil, fmt.Errorf("a %T is neither built in nor Convex, so its outline is unknown; give it a Support method", s)
}

// A transformedConvex is the image of a custom Convex.
type transformedConvex struct {
	source Convex
	by     geom.Affine
}

// Support implements [Convex].
func (t *transformedConvex) Support(dir mgl64.Vec2) mgl64.Vec2 {
	return t.farthest(geom.From(dir)).Array()
}

func (t *transformedConvex) farthest(dir geom.Vec) geom.Vec {
	return t.by.Apply(geom.From(t.source.Support(t.by.Pullback(dir).Unit().Array())))
}

// Bounds implements [Shape].
func (t *transformedConvex) Bounds(p Pose) AABB {
	rot, dir := geom.NewRot(p.Angle), geom.Vec{X: 1}
	var extremes [4]geom.Vec
	for i := range extremes {
		extremes[i] = rot.Apply(t.farthest(rot.Undo(dir)))
		dir = dir.Left()
	}
	return aabb(geom.Around(extremes[:]...).Shift(geom.From(p.Pos)))
}
