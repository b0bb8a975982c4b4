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
	tiles     tileSet
	copies    int // of the figures of tiles that have several

	layer  *model.Layer
	raster model.Raster
	frame  image.Rectangle // the boxes of the raster that the layer covers; empty if it has no raster
	grids  map[gridKey]*grid
}

type gridKey struct {
	kind  *meta.Type
	frame image.Rectangle
}

func newMerger() *merger { return &merger{compounds: map[*meta.Type]*compound{}, tiles: tileSet{}} }

func (m *merger) startLayer(layer *model.Layer) {
	m.layer, m.frame, m.grids = layer, image.Rectangle{}, map[gridKey]*grid{}
	raster, ok := layer.Lattice.Raster()
	if !ok {
		return
	}
	cells := layer.Frame
	for _, chunk := range layer.Chunks {
		cells = cells.Union(chunk.Rect)
	}
	m.raster, m.frame = raster, raster.Around(cells)
}

// add adds an item to a union. If that starts a union that is an object of its own, it returns it.
func (m *merger) add(kind *meta.Type, p *placement) (started union) {
	if p.layer != m.layer {
		m.startLayer(p.layer)
	}
	if p.object != nil || m.frame.Empty() || p.shift() != (geom.Vec{}) {
		return m.addPart(kind, p)
	}
	box, offset := m.raster.Locate(p.cell)
	tile := m.tileAt(p.look, offset)
	if tile == nil || !box.In(m.frame) {
		return m.addPart(kind, p)
	}
	key := gridKey{kind, gridFrame(m.frame, box)}
	g := m.grids[key]
	if g == nil {
		g = &grid{raster: m.raster, frame: key.frame, blocks: map[image.Point]*block{}}
		m.grids[key], started = g, g

		// A grid whose columns and rows are not the layer's is of no use to the
		// game, and serves only to keep a compound small.
		if !m.raster.IsPlain() {
			var c *compound
			c, started = m.compoundFor(kind, 1)
			c.grids = append(c.grids, g)
		}
	}
	if !g.put(box, tile) {
		return m.addPart(kind, p)
	}
	return started
}

func (m *merger) addPart(kind *meta.Type, p *placement) (started union) {
	part := shapes.Part{Shape: p.look.shape, Pose: p.pose()}
	if !m.mayCopy(p.look) {
		return lone(part)
	}
	c, started := m.compoundFor(kind, len(p.look.Figures))
	c.parts = append(c.parts, part)
	return started
}

// mayCopy counts the figures of a look that is to go into a compound, which copies them all. A
// thousand objects of a tile with a thousand figures would take a gigabyte, so past a limit it reports false.
func (m *merger) mayCopy(l *look) bool {
	const few = 8
	if len(l.Figures) <= few {
		return true
	}
	m.copies = min(m.copies+len(l.Figures), shapes.MaxVertices)
	return m.copies < shapes.MaxVertices
}

// A lone is an item that is not merged after all, and so shares its shape with its like.
type lone shapes.Part

func (l lone) shape() (shapes.Shape, shapes.Pose, error) { return l.Shape, l.Pose, nil }

// compoundFor makes room for some pieces in a compound, which it returns twice if it is new.
func (m *merger) compoundFor(kind *meta.Type, pieces int) (c *compound, started union) {
	c = m.compounds[kind]
	if c == nil || c.pieces+pieces > shapes.MaxVertices {
		c = &compound{}
		m.compounds[kind], started = c, c
	}
	c.pieces += pieces
	return c, started
}

// A compound is a union of items at any poses.
type compound struct {
	parts  []shapes.Part
	grids  []*grid // parts that are still to be built
	pieces int     // all the parts, counting nested ones
}

func (c *compound) shape() (shapes.Shape, shapes.Pose, error) {
	for _, g := range c.grids {
		shape, pose, err := g.shape()
		if err != nil {
			return nil, pose, err
		}
		c.parts = append(c.parts, shapes.Part{Shape: shape, Pose: pose})
	}
	shape, err := shapes.NewCompound(c.parts...)
	return shape, shapes.Pose{}, err
}
