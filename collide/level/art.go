package level

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
)

// Art says which part of which image shows an item, and where it goes.
type Art struct {
	// Image is the path of the image within the level's file system. It is empty
	// if the editor names no file, as for LDtk's built-in icons.
	Image string
	// Source is the part of the image. If it is empty, it stands for the whole
	// image: that of an image layer which states no size, and whose file cannot be read.
	Source image.Rectangle
	// Matrix takes the pixels of Source, with its top left corner as (0, 0), to
	// the level's. It holds the flips, the scale, the offsets and the item's pose.
	Matrix mgl64.Mat3

	// Tileset is the name of the tileset, and Tile is the tile's ID in it.
	Tileset string
	Tile    int
	// FlipX, FlipY and FlipDiagonal are the tile's flags. Matrix has them applied already.
	FlipX, FlipY, FlipDiagonal bool

	// Opacity, from 0 to 1, and Tint multiply the image's colours. Parallax is how
	// far the layer scrolls as the level scrolls by 1. All three include the groups'.
	Opacity  float64
	Tint     color.NRGBA
	Parallax mgl64.Vec2

	// ColorKey is the colour that Tiled shows as transparent in the image. Its A is 0 if there is none.
	ColorKey color.NRGBA
	// Repeat is set on each axis along which an image layer repeats without end. Its
	// pieces cover the level's Bounds; to show more, draw them again, shifted by multiples of Repeat.
	Repeat mgl64.Vec2

	described *model.Art
}

// At returns the art as it looks after some time: for an animated tile, with the
// Image and Source of the frame that shows then, and a Matrix that fits it to the tile.
func (a Art) At(elapsed time.Duration) Art {
	if a.described == nil {
		return a
	}
	var period time.Duration
	for _, frame := range a.described.Frames {
		period += frame.Duration
	}
	if period == 0 {
		return a
	}
	elapsed = (elapsed%period + period) % period
	for _, frame := range a.described.Frames {
		if elapsed -= frame.Duration; elapsed < 0 {
			return a.showing(frame.Picture)
		}
	}
	return a
}

func (a Art) showing(frame model.Picture) Art {
	if from, to := a.Source.Size(), frame.Source.Size(); from != to {
		// The game may have changed Matrix, so swap only the part of it that places the picture.
		m, place := a.Matrix, a.described.PlaceFrame
		whole := geom.Affine{X: geom.Vec{X: m[0], Y: m[1]}, Y: geom.Vec{X: m[3], Y: m[4]}, Origin: geom.Vec{X: m[6], Y: m[7]}}
		a.Matrix = place(model.Vec(to)).Then(inverse(place(model.Vec(from)))).Then(whole).Matrix()
	}
	a.Image, a.Source, a.ColorKey = frame.Image, frame.Source, frame.ColorKey
	return a
}

// inverse undoes a map. For one that flattens everything, and so draws nothing, it returns the zero map.
func inverse(m geom.Affine) geom.Affine {
	det := m.X.Cross(m.Y)
	if det == 0 {
		return geom.Affine{}
	}
	undo := geom.Affine{X: geom.Vec{X: m.Y.Y / det, Y: -m.X.Y / det}, Y: geom.Vec{X: -m.Y.X / det, Y: m.X.X / det}}
	return geom.Translation(m.Origin.Neg()).Then(undo)
}

// Art returns the item's art at its Pose. It reports false if it has none, as a
// rectangle or an IntGrid cell does. To draw an object that has moved, set the Pose first.
//
// An LDtk entity whose tile repeats or has nine slices comes as one stretched tile. [Pieces] gives it exactly.
func (it Item) Art() (Art, bool) {
	p := it.placed
	if p.look == nil || p.look.Art == nil {
		return Art{}, false
	}
	a, opacity := p.look.Art, p.layer.Opacity
	switch {
	case p.object != nil:
		opacity *= p.object.Opacity
	case p.tile != nil:
		opacity *= p.tile.Opacity
	}
	return Art{
		Image: a.Image, Source: a.Source, Matrix: a.Place.Then(it.view()).Matrix(), ColorKey: a.ColorKey,
		Tileset: a.Tileset, Tile: a.Tile, FlipX: a.FlipX, FlipY: a.FlipY, FlipDiagonal: a.FlipDiagonal,
		Opacity: opacity, Tint: p.layer.Tint, Parallax: p.layer.Parallax.Array(), described: a,
	}, true
}

// view returns the map from the item's own coordinates to where its layer shows them.
func (it *Item) view() geom.Affine {
	return geom.NewRot(it.Pose.Angle).Affine().Then(geom.Translation(geom.From(it.Pose.Pos))).Then(it.placed.layer.View)
}

// Pieces yields all that shows an item at its Pose. For most items that is [Item.Art],
// but a picture that repeats or has nine slices takes many pieces.
func Pieces(it Item) iter.Seq[Art] {
	return func(yield func(Art) bool) { it.eachPiece(yield) }
}

// eachPiece reports false if yield has stopped it.
func (it *Item) eachPiece(yield func(Art) bool) bool {
	art, ok := it.Art()
	if !ok || art.described.Pattern == nil {
		return !ok || yield(art)
	}
	pattern, view := art.described.Pattern, it.view()
	for source, corner := range pattern.Pieces() {
		piece := art
		piece.Source, piece.Matrix, piece.Repeat = source, geom.Translation(corner).Then(view).Matrix(), pattern.Period.Array()
		if !yield(piece) {
			return false
		}
	}
	return true
}

// Art yields the [Pieces] of the visible items, in the order in which the editor
// draws them. It also yields what is only a picture, and so not among the Items:
// image layers, an LDtk level's background, and the tiles over an IntGrid layer.
//
// It sorts as it goes, so collect the result once and draw from that.
func (l *Level) Art() iter.Seq2[Item, Art] {
	return func(yield func(Item, Art) bool) {
		backToFront := slices.All(l.content.Layers)
		if l.content.TopmostFirst {
			backToFront = slices.Backward(l.content.Layers)
		}
		for _, layer := range backToFront {
			for _, p := range l.inDrawOrder(layer) {
				it := p.item()
				it.Cell = it.Cell && layer.Lattice != model.Lattice{} // a lone picture is no cell
				if it.Visible && !it.eachPiece(func(art Art) bool { return yield(it, art) }) {
					return
				}
			}
		}
	}
}

func (l *Level) inDrawOrder(layer *model.Layer) []placement {
	all := slices.Collect(l.placements(layer))
	for i := range layer.Scenery {
		all = append(all, l.placeTile(layer, &layer.Scenery[i]))
	}
	key := func(p *placement) geom.Vec {
		if p.object != nil {
			return geom.Vec{Y: p.object.SortY}
		}
		at := model.Vec(p.cell)
		if !layer.ByRows {
			at = layer.Lattice.Centre(p.cell)
		}
		return geom.Scaling(layer.DrawOrder.X, layer.DrawOrder.Y).Apply(at)
	}
	if layer.DrawOrder != (geom.Vec{}) {
		slices.SortStableFunc(all, func(a, b placement) int {
			p, q := key(&a), key(&b)
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
	}
	return all
}
