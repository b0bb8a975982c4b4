package level

import (
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// A union gathers items into one shape.
type union interface {
	shape() (shapes.Shape, shapes.Pose, error)
}

// A merger sorts merged items into unions.
type merger struct {
	compounds map[*meta.Type]*compound // the one of each type that still has room
}

func newMerger() *merger { return &merger{compounds: map[*meta.Type]*compound{}} }

// add adds an item to a union. It returns the union if the item is its first, and else nil.
func (m *merger) add(kind *meta.Type, p placement) (started union) {
	c, pieces := m.compounds[kind], len(p.look.Figures)
	if c == nil || c.pieces+pieces > shapes.MaxVertices {
		c = &compound{}
		m.compounds[kind], started = c, c
	}
	c.parts = append(c.parts, shapes.Part{Shape: p.look.shape, Pose: p.pose()})
	c.pieces += pieces
	return started
}

// A compound is a union of items at any poses.
type compound struct {
	parts  []shapes.Part
	pieces int // the parts, counting nested ones
}

func (c *compound) shape() (shapes.Shape, shapes.Pose, error) {
	shape, err := shapes.NewCompound(c.parts...)
	return shape, shapes.Pose{}, err
}
