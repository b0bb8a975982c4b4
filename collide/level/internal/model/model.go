// Package model is a level as the readers leave it: the same for every editor,
// with all references between files resolved and all positions in pixels, y down.
// Package level turns its figures into shapes.
package model

import (
	"fmt"
	"image"
	"image/color"
	"iter"
	"slices"
	"time"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Level is a Tiled map or a level of an LDtk project.
type Level struct {
	File            string
	Name, ID, World string
	Depth           int
	Bounds          geom.Rect
	Infinite        bool // Bounds is not set, and follows from the contents
	CellSize        geom.Vec
	Background      color.NRGBA
	Properties      *Properties
	Layers          []*Layer // in file order
	TopmostFirst    bool     // the first layer is drawn last
	InProject       bool     // its file may hold other levels, so errors name it
	Looks           []*Look  // the cells and objects name them by index; the first is nil
	Backdrops       []Backdrop
}

// AddLook lists a look, and returns its index.
func (l *Level) AddLook(look *Look) uint32 {
	if l.Looks == nil {
		l.Looks = []*Look{nil}
	}
	l.Looks = append(l.Looks, look)
	return uint32(len(l.Looks) - 1)
}

// AddPicture makes a picture the scenery of a layer that has no cells, and returns its art.
func (l *Level) AddPicture(layer *Layer, picture Picture, place geom.Affine) *Art {
	size := Vec(picture.Source.Size())
	centre := place.Apply(size.Scale(0.5))
	look := &Look{
		Figures: []Figure{BoxOf(place.Direction(size).Abs())},
		Art:     &Art{Picture: picture, Place: place.Then(geom.Translation(centre.Neg()))},
	}
	layer.Scenery = []Tile{{Shift: centre, Look: l.AddLook(look), Opacity: 1}}
	return look.Art
}

// A Layer holds cells or objects.
type Layer struct {
	Name, Path, Class string
	Properties        *Properties
	Style

	Lattice Lattice
	Frame   image.Rectangle // the cells that its Tiles may lie in
	Chunks  []Chunk
	Tiles   []Tile
	Objects []Object

	// Scenery is art that is no item: a background picture, or the tiles that
	// rules have painted over an IntGrid. It is drawn in this order.
	Scenery []Tile

	// DrawOrder says by which signs of y, then x, to sort the layer's contents
	// for drawing. Where it is zero they are drawn in file order.
	DrawOrder geom.Vec
	ByRows    bool // cells are sorted by their row and column, and not by their position
}

// A Style is how a layer is shown, its groups included.
type Style struct {
	Visible  bool
	Opacity  float64
	Tint     color.NRGBA
	Parallax geom.Vec
	View     geom.Affine // moves the art, and not the shapes
}

// Plain is the style that changes nothing.
var Plain = Style{Visible: true, Opacity: 1, Tint: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, Parallax: geom.Vec{X: 1, Y: 1}, View: InPlace}

// A Chunk is a rectangle of cells, row by row. It keeps a run of empty cells as one
// number, since a few compressed bytes can claim millions of them.
type Chunk struct {
	Rect  image.Rectangle
	cells []uint32 // the index of a look, or gap plus the length of a run
}

const gap = 1 << 31

// Append adds cells. Each is the index of a look, or 0 if it is empty.
func (c *Chunk) Append(looks []uint32) {
	c.cells = slices.Grow(c.cells, len(looks))
	for _, look := range looks {
		switch last := len(c.cells) - 1; {
		case look != 0:
			c.cells = append(c.cells, look)
		case last >= 0 && c.cells[last] > gap:
			c.cells[last]++
		default:
			c.cells = append(c.cells, gap+1)
		}
	}
}

// Cells yields the cells that are not empty, with the indices of their looks.
func (c *Chunk) Cells() iter.Seq2[image.Point, uint32] {
	return func(yield func(image.Point, uint32) bool) {
		i, width := 0, c.Rect.Dx()
		for _, cell := range c.cells {
			if cell > gap {
				i += int(cell - gap)
				continue
			}
			if !yield(c.Rect.Min.Add(image.Pt(i%width, i/width)), cell) {
				return
			}
			i++
		}
	}
}

// A Tile is a cell that is listed on its own. Tiles may stack.
type Tile struct {
	Cell    image.Point
	Shift   geom.Vec // from the cell's centre
	Look    uint32
	Opacity float64
}

// An Object is a Tiled object or an LDtk entity.
type Object struct {
	ID, Name, Class, Text string
	Properties            *Properties
	Visible               bool
	Opacity               float64
	Pos                   geom.Vec
	Angle                 float64
	SortY                 float64 // of the point by which the editor orders it for drawing
	Look                  uint32
}

// A Look is what equal cells or objects share. Its geometry is relative to their pose.
type Look struct {
	Class      string // of a cell; an object has its own
	Value      int
	Tags       []string
	Properties *Properties // of a cell
	Drawn      bool
	Figures    []Figure // one or more
	Art        *Art
}

// Art is a piece of a picture.
type Art struct {
	Tileset                    string
	Tile                       int
	Picture                    // to draw, unless there are Frames
	Frames                     []Frame
	FlipX, FlipY, FlipDiagonal bool
	Place                      geom.Affine // from pixels of the Source, whose corner is 0, 0
	Pattern                    *Pattern    // if the editor draws it in pieces

	// PlaceFrame returns the Place of a frame of some size.
	PlaceFrame func(size geom.Vec) geom.Affine
}

// A Picture is a rectangle of an image file.
type Picture struct {
	Image    string
	Source   image.Rectangle
	ColorKey color.NRGBA
}

// A Frame is a step of an animation.
type Frame struct {
	Picture
	Duration time.Duration
}

// SheetRect returns where a tile lies in a sheet of equal tiles, which are numbered row by row.
func SheetRect(tile, columns int, size image.Point, margin, spacing int) image.Rectangle {
	columns = max(columns, 1)
	corner := image.Pt(margin+tile%columns*(size.X+spacing), margin+tile/columns*(size.Y+spacing))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// Vec converts a point or a size.
func Vec(p image.Point) geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y)} }

// ObjectLabel names an object in an error. Its ID and its name may be empty.
func ObjectLabel(id, name string) string {
	label := "object"
	if id != "" {
		label += fmt.Sprintf(" %.40s", id)
	}
	if name != "" {
		label += fmt.Sprintf(" %q", name)
	}
	return label
}
