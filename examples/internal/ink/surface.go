package ink

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// A Surface is a Canvas that can also paint over what has been drawn.
type Surface interface {
	Canvas
	// Fill paints a convex polygon.
	Fill(tint color.RGBA, corners ...mgl64.Vec2)
}

// Solid draws a convex polygon, placed at a pose: a bright outline round a dark face.
func Solid(s Surface, at shapes.Pose, tint color.RGBA, corners ...mgl64.Vec2) {
	placed := make([]mgl64.Vec2, len(corners))
	for i, corner := range corners {
		placed[i] = at.Apply(corner)
	}
	s.Fill(Fade(tint, 0.16), placed...)
	Loop(s, shapes.Pose{}, tint, placed...)
}

// Shade darkens a rectangle, so that text can be read over a crowded picture. A darkness of 1 is black.
func Shade(s Surface, topLeft, size mgl64.Vec2, darkness float64) {
	s.Fill(color.RGBA{A: uint8(255 * darkness)}, Corners(shapes.AABB{Min: topLeft, Max: topLeft.Add(size)})...)
}

// Frame outlines a rectangle.
func Frame(c Canvas, topLeft, size mgl64.Vec2, tint color.RGBA) {
	Loop(c, shapes.Pose{}, tint, Corners(shapes.AABB{Min: topLeft, Max: topLeft.Add(size)})...)
}

// Corners returns those of a box, clockwise on the screen from the top left.
func Corners(box shapes.AABB) []mgl64.Vec2 {
	return []mgl64.Vec2{box.Min, {box.Max[0], box.Min[1]}, box.Max, {box.Min[0], box.Max[1]}}
}

// Scrolled is a camera: what is drawn at origin on the result appears at the top left of s.
func Scrolled(s Surface, origin mgl64.Vec2) Surface { return &scrolled{onto: s, origin: origin} }

type scrolled struct {
	onto    Surface
	origin  mgl64.Vec2
	corners []mgl64.Vec2 // scratch for Fill
}

func (s *scrolled) Line(a, b mgl64.Vec2, tint color.RGBA) {
	s.onto.Line(a.Sub(s.origin), b.Sub(s.origin), tint)
}

func (s *scrolled) Fill(tint color.RGBA, corners ...mgl64.Vec2) {
	s.corners = s.corners[:0]
	for _, corner := range corners {
		s.corners = append(s.corners, corner.Sub(s.origin))
	}
	s.onto.Fill(tint, s.corners...)
}
