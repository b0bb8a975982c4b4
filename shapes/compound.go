package shapes

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Part is a shape at a pose within a [Compound].
type Part struct {
	Shape Shape
	Pose  Pose
}

// Compound is the union of several shapes. [NewCompound] makes one.
type Compound struct {
	form  composite.Form
	parts []Part
}

// NewCompound returns the union of the parts, which may overlap or abut, and may
// be any shapes, other compounds too.
func NewCompound(list ...Part) (*Compound, error) {
	c := &Compound{parts: slices.Clone(list)}
	if err := c.build(); err != nil {
		return nil, fmt.Errorf("shapes: NewCompound: %w", err)
	}
	return c, nil
}

func (c *Compound) build() error {
	if len(c.parts) == 0 {
		return errors.New("there are no parts")
	}
	if len(c.parts) > MaxVertices {
		return errTooManyParts
	}
	type boxed struct {
		composite.Instance
		box geom.Rect
	}
	var members []boxed
	for i, part := range c.parts {
		part.Shape, _ = narrow.Value(part.Shape).(Shape)
		c.parts[i] = part
		inner, err := flatten(part)
		if err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
		if len(members)+len(inner) > MaxVertices {
			return errTooManyParts
		}
		for _, m := range inner {
			m.Part = int32(i)
			members = append(members, boxed{m, narrow.Bounds(&narrow.Placed{Shape: m.Shape, Pos: m.Pos, Rot: m.Rot, Angle: m.Angle})})
		}
	}
	boxtree.Arrange(members, func(m boxed) geom.Vec { return m.box.Mid() })
	boxes := make([]geom.Rect, len(members))
	for i, m := range members {
		boxes[i] = m.box
		c.form.AddMember(m.Instance)
	}
	c.form.Tree, c.form.Digest = boxtree.New(boxes), digestParts(c.parts)
	c.form.KeepSurface()
	if !(c.form.Reach <= 4*geom.MaxCoord) {
		return fmt.Errorf("the parts reach beyond %g", geom.MaxCoord)
	}
	return nil
}

func digestParts(parts []Part) digest.Digest {
	d := narrow.CompoundTag.Digest()
	for _, p := range parts {
		d = d.Uint(uint64(narrow.Digest(p.Shape))).Pair(p.Pose.Pos[0], p.Pose.Pos[1]).Float(p.Pose.Angle)
	}
	return d
}

var errTooManyParts = fmt.Errorf("there are more than %d parts, counting nested ones", MaxVertices)

// flatten returns the shapes in a part that are not compounds, at their poses.
func flatten(part Part) ([]composite.Instance, error) {
	at := place(part.Shape, &part.Pose, new(narrow.Placed))
	if !wellPlaced(at) {
		return nil, fmt.Errorf("the pose %v %s", part.Pose, fault(at.Pos.X, at.Pos.Y, at.Angle))
	}
	form, err := narrow.Compile(part.Shape, new(narrow.Slot))
	if err != nil {
		return nil, err
	}
	whole := at.Instance(form)
	if form.Kind != composite.CompoundKind {
		return []composite.Instance{whole}, nil
	}
	members := make([]composite.Instance, len(form.Members))
	for i := range members {
		members[i] = whole.Carry(&form.Members[i])
	}
	return members, nil
}

// Bounds implements [Shape].
func (c *Compound) Bounds(p Pose) AABB { return boundsOf(c, p) }

// Parts yields the parts that the compound was made from.
func (c *Compound) Parts() iter.Seq[Part] { return slices.Values(c.parts) }
