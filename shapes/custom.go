package shapes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// extension is how the narrow phase reaches custom shapes: those whose types come
// from outside this package. Its methods for their handlers are in table.go.
type extension struct{}

func (extension) Bounds(shape any, pos geom.Vec, angle float64) geom.Rect {
	return shape.(Shape).Bounds(Pose{pos.Array(), angle}).rect()
}

func (extension) Value(shape any) any {
	switch shape.(type) {
	case *Circle, *Box, *Segment, *Capsule:
		if v := reflect.ValueOf(shape); !v.IsNil() {
			return v.Elem().Interface()
		}
	}
	return shape
}

func (extension) Compile(shape any, slot *narrow.Slot) error {
	if shape == nil {
		return errors.New("the shape is nil")
	}
	if v := reflect.ValueOf(shape); v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Errorf("the shape is a nil %T; did its constructor return an error?", shape)
	}
	slot.Err = nil
	handled, err := ancestors.Call(shape, slot)
	if err = cmp.Or(err, slot.Err); err == nil && !handled {
		err = errors.New("it is not a Shape")
	}
	if err != nil {
		return fmt.Errorf("bad %T: %w", shape, err)
	}
	return nil
}

// ancestors finds what a shape is, by the same rule that chooses a contact
// handler: the built-in shape that it embeds or points to, else a Convex, else
// an opaque Shape. Its handlers fill a slot's Form or Err.
var ancestors = dispatch.NewTable()

func init() {
	dispatch.RegisterIn(ancestors, func(c Circle, slot *narrow.Slot) {
		slot.Convex.SetCircle(c.Radius)
		takeValue(slot, checkSize("radius", c.Radius))
	})
	dispatch.RegisterIn(ancestors, func(b Box, slot *narrow.Slot) {
		slot.Convex.SetBox(b.W, b.H)
		takeValue(slot, cmp.Or(checkSize("width", b.W), checkSize("height", b.H)))
	})
	dispatch.RegisterIn(ancestors, func(s Segment, slot *narrow.Slot) {
		slot.Convex.SetCapsule(geom.From(s.A), geom.From(s.B), 0)
		takeValue(slot, cmp.Or(checkPoint("A", s.A), checkPoint("B", s.B)))
	})
	dispatch.RegisterIn(ancestors, func(c Capsule, slot *narrow.Slot) {
		slot.Convex.SetCapsule(geom.From(c.A), geom.From(c.B), c.Radius)
		takeValue(slot, cmp.Or(checkPoint("A", c.A), checkPoint("B", c.B), checkSize("radius", c.Radius)))
	})
	dispatch.RegisterIn(ancestors, func(h *Hull, slot *narrow.Slot) { takeBuilt(&h.compiled.Form, slot, "NewHull") })
	dispatch.RegisterIn(ancestors, func(p *Polygon, slot *narrow.Slot) { takeBuilt(&p.form, slot, "NewPolygon") })
	dispatch.RegisterIn(ancestors, func(c *Chain, slot *narrow.Slot) { takeBuilt(&c.form, slot, "NewChain") })
	dispatch.RegisterIn(ancestors, func(c *Compound, slot *narrow.Slot) { takeBuilt(&c.form, slot, "NewCompound") })
	dispatch.RegisterIn(ancestors, func(g *Grid, slot *narrow.Slot) { takeBuilt(&g.form, slot, "NewGrid") })
	dispatch.RegisterIn(ancestors, takeCustom)
}

// takeValue makes a form of the Poly in the slot, unless err says that its numbers are bad.
func takeValue(slot *narrow.Slot, err error) {
	slot.Err = err
	if err == nil {
		slot.Fill(&slot.Convex.Poly, slot.Convex.Bounds(geom.Vec{}, geom.Identity))
	}
}

func takeBuilt(form *composite.Form, slot *narrow.Slot, constructor string) {
	slot.Form = *form
	if form.Opaque() {
		slot.Err = fmt.Errorf("it is empty; make it with %s", constructor)
	}
}

func takeCustom(shape Shape, slot *narrow.Slot) {
	b := shape.Bounds(Pose{})
	slot.Err = cmp.Or(checkPoint("the Min of its Bounds", b.Min), checkPoint("the Max of its Bounds", b.Max))
	if slot.Err == nil && (b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1]) {
		slot.Err = narrow.NumberError(fmt.Sprintf("its Bounds have a negative size: Min %v, Max %v", b.Min, b.Max))
	}
	c, ok := shape.(Convex)
	if !ok {
		slot.Fill(nil, b.rect())
		return
	}
	slot.Convex.Poly = convex.Poly{Smooth: c, Reach: b.rect().Reach()}
	slot.Fill(&slot.Convex.Poly, b.rect())
	slot.Err = cmp.Or(slot.Err, checkPoint("its Support", c.Support(mgl64.Vec2{1, 0})))
}
