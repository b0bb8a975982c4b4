package level

import (
	"image"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// gridFrame returns the part of a layer's frame that shares a grid with a cell. It
// is the whole frame, unless the chunks of an infinite map lie too far apart for one grid.
func gridFrame(frame image.Rectangle, cell image.Point) image.Rectangle {
	const side = 1 << 15
	if area(frame) <= side*side {
		return frame
	}
	corner := cell.Sub(frame.Min).Div(side).Mul(side).Add(frame.Min)
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}.Intersect(frame)
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// A tileSet has the shapes of cells that lie off the centres of their boxes. A
// skew of whole pixels makes only a few different offsets, however large the map is.
type tileSet map[offsetShape]*shapes.Shape

type offsetShape struct {
	shape  shapes.Shape
	offset geom.Vec
}

// tileAt returns a look's shape at an offset, or nil if that is past a limit.
func (m *merger) tileAt(l *look, offset geom.Vec) *shapes.Shape {
	if offset == (geom.Vec{}) {
		return &l.shape
	}
	key := offsetShape{l.shape, offset}
	if known := m.tiles[key]; known != nil {
		return known
	}
	if !m.mayCopy(l) {
		return nil
	}
	moved, err := shapes.NewCompound(shapes.Part{Shape: l.shape, Pose: shapes.Pose{Pos: offset.Array()}})
	if err != nil {
		return nil
	}
	m.tiles[key] = new(shapes.Shape(moved))
	return m.tiles[key]
}

// A grid is a union whose cells are the boxes of a layer's raster. It keeps them
// in blocks, since an infinite map may be nearly all empty.
type grid struct {
	raster model.Raster
	frame  image.Rectangle
	blocks map[image.Point]*block // by their first cell, counted from the frame's corner

	lastCorner image.Point // of the block that was asked for last
	last       *block      // nil if that is empty
}

const blockSide = 16

type block struct {
	tiles [blockSide][blockSide]*shapes.Shape // by row, then column; a pointer is half the size of a Shape
}

// blockOf returns the block of a cell that is counted from the frame's corner, or nil.
func (g *grid) blockOf(at image.Point) *block {
	if corner := at.Div(blockSide).Mul(blockSide); corner != g.lastCorner {
		g.lastCorner, g.last = corner, g.blocks[corner]
	}
	return g.last
}

// put fills a cell of the raster. It reports false if the cell has another shape already.
func (g *grid) put(cell image.Point, tile *shapes.Shape) bool {
	at := cell.Sub(g.frame.Min)
	b := g.blockOf(at)
	if b == nil {
		b = new(block)
		g.blocks[g.lastCorner], g.last = b, b
	}
	place := &b.tiles[at.Y%blockSide][at.X%blockSide]
	if *place != nil {
		return **place == *tile
	}
	*place = tile
	return true
}

func (g *grid) tile(x, y int) shapes.Shape {
	if b := g.blockOf(image.Pt(x, y)); b != nil {
		if tile := b.tiles[y%blockSide][x%blockSide]; tile != nil {
			return *tile
		}
	}
	return nil
}

func (g *grid) shape() (shapes.Shape, shapes.Pose, error) {
	cell, pose := g.raster.Box, shapes.Pose{Pos: g.raster.Corner(g.frame.Min).Array()}

	// NewGrid asks about every cell, which takes too long if nearly all are empty.
	const emptiest = 64 * blockSide * blockSide
	if area(g.frame) <= int64(len(g.blocks))*emptiest {
		built, err := shapes.NewGrid(g.frame.Dx(), g.frame.Dy(), cell.X, cell.Y, g.tile)
		return built, pose, err
	}
	built, err := shapes.NewGrid(g.frame.Dx(), g.frame.Dy(), cell.X, cell.Y, nil)
	for corner, b := range g.blocks { // a grid does not depend on the order of its edits
		for y := range b.tiles {
			for x, tile := range &b.tiles[y] {
				if tile != nil && err == nil {
					built, err = built.With(corner.X+x, corner.Y+y, *tile)
				}
			}
		}
	}
	return built, pose, err
}
