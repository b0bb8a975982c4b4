package model

import "fmt"

// The limits bound the time and memory that a file can ask for. docs/levels.md lists them.
const (
	MaxBytes    = 256 << 20  // in a map or a project, with the files that it refers to
	MaxElements = 5_000_000  // XML elements, JSON objects and values of properties in those files
	MaxCells    = 64_000_000 // in all the layers of a level, empty ones too; also pieces of repeated art
	MaxTiles    = 250_000    // different tiles in the layers of a Tiled map, each flip of one counted apart
	MaxOutline  = 250_000    // points in a polygon or a polyline, which is the most that a shape holds
	MaxPoints   = 4_000_000  // in all the different shapes of a level
	FreePoints  = 250_000    // of those, besides one for each byte of its files
	MaxNesting  = 100        // of groups, and of properties
	MaxClass    = 100_000    // values in the defaults of a class, with those of the classes in it
	MaxPaths    = 4 << 20    // bytes in the names of all layers, each with those of its groups
	MaxWhole    = 1 << 29    // a size or a position in whole cells or pixels, so that sums fit 32 bits
	MaxNumber   = 1e12       // any other size or position
)

// A Budget counts what a level needs before it is allocated.
type Budget struct{ cells, points, paths int64 }

// Path counts the name of a layer, which repeats those of its groups.
func (b *Budget) Path(path string) error {
	if b.paths += int64(len(path)); b.paths > MaxPaths {
		return fmt.Errorf("its name, with those of its groups, takes the level past the limit of %d MB of names", MaxPaths>>20)
	}
	return nil
}

// Cells counts a rectangle of cells, whose sides are at most MaxWhole.
func (b *Budget) Cells(cols, rows int) error {
	b.cells += int64(cols) * int64(rows)
	if b.cells > MaxCells {
		return fmt.Errorf("its %d × %d cells take the level past the limit of %d cells", cols, rows, MaxCells)
	}
	return nil
}

// Figures counts the points of figures that will become one shape, in files of so many bytes.
// Each size of a tile has its own shape, so a few bytes can ask for all of a tile's points again.
func (b *Budget) Figures(figures []Figure, bytes int64) error {
	const partPoints = 8     // a part of a compound takes as much memory as this many edges
	const ellipsePoints = 16 // and so does an ellipse, which becomes a hull
	b.points += partPoints * int64(len(figures)-1)
	for _, f := range figures {
		b.points += int64(max(len(f.Points), 1))
		if f.Kind == Ellipse || f.Kind == Capsule {
			b.points += ellipsePoints - 1
		}
	}
	if limit := min(FreePoints+bytes, MaxPoints); b.points > limit {
		return fmt.Errorf("its shapes take the level past the limit of %d points, for files of %d bytes", limit, bytes)
	}
	return nil
}

// ErrNesting is the error for what is nested past the limit.
var ErrNesting = fmt.Errorf("the nesting is deeper than the limit of %d", MaxNesting)
