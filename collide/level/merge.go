package level

import (
	"image"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// A union gathers items into one shape.
type union interface {
	shape() (shapes.Shape, shapes.Pose, error)
}

// A merger sorts merged items into unions. It is given them layer by layer.
type merger struct {
	compounds map[*meta.Type]*compound // the one of each type that still has room

	layer *model.Layer
	frame image.Rectangle // the layer's cells; empty if they are not in plain rows and columns
	grids map[gridKey]*grid
}

type gridKey struct {
	kind  *meta.Type
	frame image.Rectangle
}

func newMerger() *merger { return &merger{compounds: map[*meta.Type]*compound{}} }

// add adds an item to a union. It returns the union if the item is its first, and else nil.
func (m *merger) add(kind *meta.Type, p *placement) (started union) {
	if p.layer != m.layer {
		m.layer, m.frame, m.grids = p.layer, frameOf(p.layer), map[gridKey]*grid{}
	}
	if p.object != nil || !p.cell.In(m.frame) || p.shift() != (geom.Vec{}) {
		return m.addToCompound(kind, p)
	}
	key := gridKey{kind, gridFrame(m.frame, p.cell)}
	g := m.grids[key]
	if g == nil {
		g = &grid{lattice: &p.layer.Lattice, frame: key.frame, blocks: map[image.Point]*block{}}
		m.grids[key], started = g, g
	}
	if !g.put(p.cell, p.look) {
		return m.addToCompound(kind, p)
	}
	return started
}

func (m *merger) addToCompound(kind *meta.Type, p *placement) (started union) {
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
