package ink

import (
	"cmp"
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

// A Camera says which part of a world a picture shows.
type Camera struct {
	Origin mgl64.Vec2 // the point of the world at the picture's top left
	Zoom   float64    // units of the picture to one of the world; 0 stands for 1
}

func (c Camera) zoom() float64 { return cmp.Or(c.Zoom, 1) }

// View returns what the camera sees in a picture of some size.
func (c Camera) View(size mgl64.Vec2) shapes.AABB {
	return shapes.AABB{Min: c.Origin, Max: c.Origin.Add(size.Mul(1 / c.zoom()))}
}

// Onto returns a surface that takes the world's coordinates, and draws on a picture.
func (c Camera) Onto(picture Surface) Surface { return &filmed{Camera: c, picture: picture} }

type filmed struct {
	Camera
	picture Surface
	corners []mgl64.Vec2 // scratch for Fill
}

func (f *filmed) project(p mgl64.Vec2) mgl64.Vec2 { return p.Sub(f.Origin).Mul(f.zoom()) }

func (f *filmed) Line(a, b mgl64.Vec2, tint color.RGBA) {
	f.picture.Line(f.project(a), f.project(b), tint)
}

func (f *filmed) Fill(tint color.RGBA, corners ...mgl64.Vec2) {
	f.corners = f.corners[:0]
	for _, corner := range corners {
		f.corners = append(f.corners, f.project(corner))
	}
	f.picture.Fill(tint, f.corners...)
}
