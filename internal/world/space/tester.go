package space

import (
	"iter"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Tester runs exact tests, on a torus against the image that matters most.
// The points that it returns are not folded. One goroutine uses it at a time.
type Tester struct {
	Torus
	scratch narrow.Scratch
	ring    narrow.Group // the images of a level that spans the torus

	// Arguments of the narrow phase escape, so they live here and not on the stack.
	image, visitor, a, b narrow.Placed
	manifold             geom.Manifold
	hit                  geom.Hit
}

// Box returns the padded bounds of a shape that is to move by delta.
func (t *Tester) Box(p *narrow.Placed, delta geom.Vec) geom.Rect {
	return t.Pad(narrow.Bounds(p), delta)
}

func (t *Tester) imagesOf(b *narrow.Placed, box geom.Rect, delta geom.Vec) iter.Seq[*narrow.Placed] {
	return func(yield func(*narrow.Placed) bool) {
		t.images(box, delta, t.Box(b, geom.Vec{}), func(shift geom.Vec) bool {
			t.image = *b
			t.image.Pos = b.Pos.Add(shift)
			return yield(&t.image)
		})
	}
}

// Contact tests two shapes where they stand. The result is good until the next test.
func (t *Tester) Contact(a, b *narrow.Placed) (*geom.Manifold, bool) {
	return &t.manifold, t.ContactInto(a, b, &t.manifold)
}

// Touches reports what Contact does, and builds no manifold.
func (t *Tester) Touches(a, b *narrow.Placed) bool {
	if !t.Wraps() {
		return narrow.Touches(&t.scratch, a, b)
	}
	for image := range t.imagesOf(b, t.Box(a, geom.Vec{}), geom.Vec{}) {
		if narrow.Touches(&t.scratch, a, image) {
			return true
		}
	}
	return false
}

// ContactInto is Contact for a caller that keeps the result. out must be on the heap already.
func (t *Tester) ContactInto(a, b *narrow.Placed, out *geom.Manifold) bool {
	if t.Wraps() && !t.OnlyAsPlaced(b.Pos.Sub(a.Pos), narrow.Radius(a.Shape)+narrow.Radius(b.Shape)) {
		return t.contactAround(a, b, out)
	}
	return narrow.Contact(&t.scratch, a, b, out)
}

func (t *Tester) contactAround(a, b *narrow.Placed, out *geom.Manifold) bool {
	deepest, boxA, boxB := geom.Manifold{Depth: -1}, t.Box(a, geom.Vec{}), t.Box(b, geom.Vec{})
	var at geom.Vec
	for shift := range t.Images(boxA, geom.Vec{}, boxB) {
		t.image = *b
		t.image.Pos = b.Pos.Add(shift)
		if narrow.Contact(&t.scratch, a, &t.image, out) && out.Depth > deepest.Depth {
			deepest, at = *out, t.image.Pos
		}
	}
	*out = deepest
	switch {
	case deepest.Depth < 0:
		return false
	case t.spans(boxB):
		t.contactWithRing(a, boxA, b, boxB, out)
	case t.spans(boxA):
		t.visitor = *b
		t.visitor.Pos = at
		out.Flip()
		t.contactWithRing(&t.visitor, boxB.Shift(at.Sub(b.Pos)), a, boxA, out)
		out.Flip()
	}
	return true
}

// spans reports whether a shape with the given padded bounds may reach all the
// way round the torus, and so abut its own images.
func (t Torus) spans(box geom.Rect) bool {
	return box.Max.X-box.Min.X >= t.Size.X || box.Max.Y-box.Min.Y >= t.Size.Y
}

// contactWithRing takes the contact m from a shape to one image of a level that spans the torus.
// If the way out comes near another image, m becomes the contact with the surface of them all.
func (t *Tester) contactWithRing(shape *narrow.Placed, box geom.Rect, level *narrow.Placed, levelBox geom.Rect, m *geom.Manifold) {
	images := 0
	for range t.Images(box, m.Normal.Scale(-m.Depth), levelBox) {
		images++
	}
	if images < 2 {
		return
	}
	t.ring.Reset()
	for shift := range t.Images(t.Around(box), geom.Vec{}, levelBox) {
		t.image = *level
		t.image.Pos = level.Pos.Add(shift)
		t.ring.Add(&t.image)
	}
	t.image = t.ring.Placed()
	if alone := *m; !narrow.Contact(&t.scratch, shape, &t.image, m) {
		*m = alone
	}
}

// Cast finds where a first hits b as it moves by delta.
func (t *Tester) Cast(a *narrow.Placed, delta geom.Vec, b *narrow.Placed) (first geom.Hit, ok bool) {
	if !t.Wraps() {
		if narrow.Cast(&t.scratch, a, delta, b, &t.hit) {
			return t.hit, true
		}
		return first, false
	}
	for image := range t.imagesOf(b, t.Box(a, delta), delta) {
		if narrow.Cast(&t.scratch, a, delta, image, &t.hit) && (!ok || t.hit.Fraction < first.Fraction) {
			first, ok = t.hit, true
		}
	}
	return first, ok
}

// Ray finds where a ray first hits or grazes b.
func (t *Tester) Ray(origin, delta geom.Vec, b *narrow.Placed) (first geom.Hit, ok bool) {
	for image := range t.imagesOf(b, t.Pad(geom.Rect{Min: origin, Max: origin}, delta), delta) {
		if narrow.RayOrGraze(&t.scratch, image, origin, delta, &t.hit) && (!ok || t.hit.Fraction < first.Fraction) {
			first, ok = t.hit, true
		}
	}
	return first, ok
}

// Around returns a box that holds the nearest image of everything that box is measured against.
func (t Torus) Around(box geom.Rect) geom.Rect {
	half := t.Size.Scale(0.5)
	return geom.Rect{Min: box.Min.Sub(half), Max: box.Max.Add(half)}
}

// Distance returns the gap between two shapes, and 0 if they touch.
func (t *Tester) Distance(a, b *narrow.Placed) float64 {
	gap, _, _ := t.Closest(a, b)
	return gap
}

// Closest is Distance that also returns the closest point of each shape.
func (t *Tester) Closest(a, b *narrow.Placed) (gap float64, onA, onB geom.Vec) {
	if !t.Wraps() {
		return narrow.Distance(&t.scratch, a, b)
	}
	gap = math.Inf(1)
	for image := range t.imagesOf(b, t.Around(t.Box(a, geom.Vec{})), geom.Vec{}) {
		if d, p, q := narrow.Distance(&t.scratch, a, image); d < gap {
			gap, onA, onB = d, p, q
		}
	}
	return gap, onA, onB
}
