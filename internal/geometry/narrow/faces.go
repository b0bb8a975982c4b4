package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// EachContact yields a contact for each face on which two shapes touch, deepest first.
func EachContact(s *Scratch, a, b *Placed, yield func(m *geom.Manifold) bool) {
	s.faces = append(s.faces[:0], geom.Manifold{})
	if !Contact(s, a, b, &s.faces[0]) {
		return
	}
	if first := s.faces[0]; !IsConvex(a.Shape) || !IsConvex(b.Shape) {
		one, okA := a.prepare(&s.A)
		other, okB := b.prepare(&s.B)
		if okA && okB {
			s.faces = s.AppendOtherFaces(s.faces, &one, &other, &s.Call, &first)
		}
	}
	for i := 0; i < len(s.faces) && yield(&s.faces[i]); i++ {
	}
}

// Outline yields the loops and the lines of a shape's surface, and whether each is closed.
// Of a shape that is not all in view, it yields the edges near the view.
func Outline(s *Scratch, p *Placed, view geom.Rect, tolerance float64, yield func(points []vec, closed bool) bool) {
	if instance, ok := p.prepare(&s.A); ok && (!instance.Custom || opaquePart(instance.Form, p.Shape) == nil) {
		s.Loops(&instance, view, tolerance, func(points []vec, closed bool) bool {
			for i := range points {
				points[i] = p.Pos.Add(instance.Rot.Apply(points[i]))
			}
			return yield(points, closed)
		})
	}
}

// PartAt returns the number of the part of a shape that has a point of its surface, with the given outward
// normal. A piece of the surface may know it already, and otherwise has [surface.AnyPart].
func PartAt(s *Scratch, p *Placed, known int32, point, normal vec) int32 {
	if known != surface.AnyPart {
		return known
	}
	instance, ok := p.prepare(&s.A)
	if !ok || instance.Kind == composite.ConvexKind {
		return 0
	}
	return composite.PartAt(&instance, surface.Label{Part: surface.AnyPart}, point, normal)
}
