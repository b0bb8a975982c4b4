package wire

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// A few bytes can describe a huge shape: a compound that holds a compound twice,
// and so on, or a grid that is one long run. So all records are read, and their
// sizes added up, before any shape is built.
const (
	// freeParts is how many parts the compounds of one state may have, counting
	// nested ones, beyond one for each of its bytes.
	freeParts = 1 << 20
	// maxCells is the most cells that the grids of one state may have.
	maxCells = 1 << 27
	// sharedTiles is how many distinct tiles a grid is sure to share between its
	// cells. With more, a tile may take as much memory as a part does.
	sharedTiles = 1 << 15
)

// A grid takes memory in blocks of so many cells a side, wherever it has a tile.
const blockSide = 16

// A recipe is the record of a shape that has yet to be built.
type recipe struct {
	build func() (shapes.Shape, error)
	parts int64 // how many it adds to a compound
	uses  []int // the numbers of its own parts or tiles
}

// A shapeReader reads a table of shapes.
type shapeReader struct {
	*reader
	recipes      []recipe
	built        []shapes.Shape // nil for a custom one
	custom       map[int]bool
	parts, cells int64 // in all the records so far
	maxParts     int64
}

// readShapes checks a table of shapes against the limits for a state of a size, and builds none.
func readShapes(r *reader, size int) *shapeReader {
	s := &shapeReader{reader: r, custom: map[int]bool{}, maxParts: freeParts + int64(size)}
	readList(r, &s.recipes, "shape", 1, s.recipe)
	return s
}

// build makes the shapes through their constructors, which validate them. It passes
// over the compounds and grids that do not go into one of the wanted shapes, since
// only those can cost far more than their bytes.
func (s *shapeReader) build(wanted []int) error {
	needed := make([]bool, len(s.recipes))
	for _, i := range wanted {
		needed[i] = true
	}
	for i, r := range slices.Backward(s.recipes) {
		for _, part := range r.uses {
			needed[part] = needed[part] || needed[i]
		}
	}
	s.built = make([]shapes.Shape, len(s.recipes))
	for i, r := range s.recipes {
		if len(r.uses) > 0 && !needed[i] {
			continue
		}
		shape, err := r.build()
		if err == nil && !s.custom[i] {
			err = shapes.Validate(shape)
		}
		if err != nil {
			return fmt.Errorf("shape %d: %w", i, err)
		}
		s.built[i] = shape
	}
	return nil
}

func ready(shape shapes.Shape) recipe {
	return whole(func() (shapes.Shape, error) { return shape, nil })
}

func whole(build func() (shapes.Shape, error)) recipe { return recipe{build: build, parts: 1} }

func (s *shapeReader) recipe() recipe {
	switch tag := narrow.Tag(s.byte()); tag {
	case narrow.CustomTag:
		if len(s.custom) > 0 {
			s.failf("it is a second record for custom shapes")
		}
		s.custom[len(s.recipes)] = true
		return ready(nil)
	case narrow.CircleTag:
		return ready(shapes.Circle{Radius: s.float()})
	case narrow.BoxTag:
		return ready(shapes.Box{W: s.float(), H: s.float()})
	case narrow.SegmentTag:
		return ready(shapes.Segment{A: s.point(), B: s.point()})
	case narrow.CapsuleTag:
		return ready(shapes.Capsule{A: s.point(), B: s.point(), Radius: s.float()})
	case narrow.HullTag:
		radius, points := s.float(), s.points()
		return whole(func() (shapes.Shape, error) { return shapes.NewHull(points, radius) })
	case narrow.PolygonTag:
		points := s.points()
		return whole(func() (shapes.Shape, error) { return shapes.NewPolygon(points) })
	case narrow.ChainTag:
		points := s.points()
		return whole(func() (shapes.Shape, error) { return shapes.NewChain(points) })
	case narrow.CompoundTag:
		return s.compound()
	case narrow.GridTag:
		return s.grid()
	default:
		s.failf("no kind of shape has the tag %d", tag)
		return recipe{}
	}
}

func (r *reader) point() mgl64.Vec2 { return r.vec().Array() }

func (r *reader) points() (points []mgl64.Vec2) {
	readList(r, &points, "point", vecSize, r.point)
	return points
}

// part reads the number of an earlier shape, and returns its recipe too.
func (s *shapeReader) part() (int, recipe) {
	i := s.index("its shape", len(s.recipes))
	if s.custom[i] {
		s.failf("its shape is a custom one, which cannot be a part")
	}
	if s.err != nil {
		return 0, recipe{}
	}
	return i, s.recipes[i]
}

func (s *shapeReader) countParts(n int64) {
	s.parts += n
	if s.parts > s.maxParts {
		s.failf("the shapes have more than %d parts in all, counting nested ones", s.maxParts)
	}
}

func (s *shapeReader) compound() recipe {
	var parts []shapes.Part
	var numbers []int
	var nested int64
	readList(s.reader, &parts, "part", 1+vecSize+floatSize, func() shapes.Part {
		i, inner := s.part()
		numbers, nested = append(numbers, i), nested+inner.parts
		s.countParts(inner.parts)
		return shapes.Part{Pose: shapes.Pose{Pos: s.point(), Angle: s.float()}}
	})
	return recipe{parts: nested, uses: numbers, build: func() (shapes.Shape, error) {
		for i := range parts {
			parts[i].Shape = s.built[numbers[i]]
		}
		return shapes.NewCompound(parts...)
	}}
}

func (s *shapeReader) grid() recipe {
	cellW, cellH := s.float(), s.float()
	cols, rows := s.int("the number of columns", math.MaxInt32), s.int("the number of rows", math.MaxInt32)
	cells := min(int64(cols)*int64(rows), 1<<31) // NewGrid refuses more
	var runs []run
	var end, tiles int64
	distinct := map[int]bool{}
	readList(s.reader, &runs, "run", 3, func() run {
		start := end + int64(s.uint("the gap before it", uint64(cells-end)))
		end = start + int64(s.uint("its length", uint64(cells-start)))
		tiles += end - start
		shape, _ := s.part()
		distinct[shape] = true
		return run{start: start, end: end, shape: shape}
	})
	if len(distinct) > sharedTiles {
		s.countParts(tiles)
	}

	blocks := func(side int) int64 { return (int64(side) + blockSide - 1) / blockSide }
	s.cells += min(tiles, blocks(cols)*blocks(rows)) * blockSide * blockSide
	if s.cells > maxCells {
		s.failf("the grids have more than %d cells in all", maxCells)
	}
	return recipe{parts: 1, uses: slices.Collect(maps.Keys(distinct)), build: func() (shapes.Shape, error) {
		g, err := narrow.NewGrid(cols, rows, geom.Vec{X: cellW, Y: cellH}, s.tiles(runs, int64(cols)))
		shape, _ := g.(shapes.Shape)
		return shape, err
	}}
}

// tiles yields the column, the row and the tile of each cell of some runs.
func (s *shapeReader) tiles(runs []run, cols int64) iter.Seq2[[2]int, any] {
	return func(yield func([2]int, any) bool) {
		for _, r := range runs {
			for i := r.start; i < r.end; i++ {
				if !yield([2]int{int(i % cols), int(i / cols)}, s.built[r.shape]) {
					return
				}
			}
		}
	}
}
