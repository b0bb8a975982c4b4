package wire

import (
	"cmp"
	"iter"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/shapes"
)

// A shapeTable gathers the distinct shapes of a state, each after its parts.
// The zero shapeTable is empty.
type shapeTable struct {
	records, scratch writer
	byRecord         map[string]int
	byAddress        map[any]int // so that a large shape which is shared is walked once
}

// add returns the number of a valid shape in the table.
func (t *shapeTable) add(shape any) int {
	if t.byRecord == nil {
		t.byRecord, t.byAddress = map[string]int{}, map[any]int{}
	}
	if reflect.TypeOf(shape).Kind() != reflect.Pointer {
		return t.addRecord(shape)
	}
	i, ok := t.byAddress[shape]
	if !ok {
		i = t.addRecord(shape)
		t.byAddress[shape] = i
	}
	return i
}

func (t *shapeTable) addRecord(shape any) int {
	// A record is written at the end of the scratch. Those of its parts come and go behind it.
	start := len(t.scratch.data)
	t.writeRecord(&t.scratch, shape)
	record := t.scratch.data[start:]
	t.scratch.data = t.scratch.data[:start]
	i, ok := t.byRecord[string(record)]
	if !ok {
		i = len(t.byRecord)
		t.byRecord[string(record)] = i
		t.records.data = append(t.records.data, record...)
	}
	return i
}

func (t *shapeTable) writeTo(w *writer) {
	w.int(len(t.byRecord))
	w.data = append(w.data, t.records.data...)
}

// writeRecord encodes one shape, and adds its parts to the table.
func (t *shapeTable) writeRecord(w *writer, shape any) {
	if !narrow.Plain(shape) {
		w.tag(narrow.CustomTag)
		return
	}
	switch s := shape.(type) {
	case shapes.Circle:
		w.tag(narrow.CircleTag, s.Radius)
	case shapes.Box:
		w.tag(narrow.BoxTag, s.W, s.H)
	case shapes.Segment:
		w.tag(narrow.SegmentTag, s.A[0], s.A[1], s.B[0], s.B[1])
	case shapes.Capsule:
		w.tag(narrow.CapsuleTag, s.A[0], s.A[1], s.B[0], s.B[1], s.Radius)
	case *shapes.Hull:
		w.tag(narrow.HullTag, s.Radius())
		w.points(s.Points())
	case *shapes.Polygon:
		w.tag(narrow.PolygonTag)
		w.points(s.Points())
	case *shapes.Chain:
		w.tag(narrow.ChainTag)
		w.points(s.Points())
	case *shapes.Compound:
		t.writeCompound(w, s)
	case *shapes.Grid:
		t.writeGrid(w, s)
	}
}

func (w *writer) tag(tag narrow.Tag, numbers ...float64) {
	w.byte(byte(tag))
	w.floats(numbers...)
}

func (w *writer) points(points iter.Seq[mgl64.Vec2]) {
	list := slices.Collect(points)
	w.int(len(list))
	for _, p := range list {
		w.floats(p[:]...)
	}
}

func (t *shapeTable) writeCompound(w *writer, c *shapes.Compound) {
	parts := slices.Collect(c.Parts())
	w.tag(narrow.CompoundTag)
	w.int(len(parts))
	for _, p := range parts {
		w.int(t.add(p.Shape))
		w.floats(p.Pose.Pos[0], p.Pose.Pos[1], p.Pose.Angle)
	}
}

// A run is the cells of a grid from start up to end, counted row by row, which have one tile.
type run struct {
	start, end int64
	tile       shapes.Shape
	shape      int // the tile's number in the table
}

func (t *shapeTable) writeGrid(w *writer, g *shapes.Grid) {
	cols, rows := g.Size()
	w.tag(narrow.GridTag)
	w.floats(g.CellSize())
	w.int(cols)
	w.int(rows)

	// Tiles that lie apart in memory may be equal, so runs are joined once more by content.
	var runs []run
	for _, r := range runsOf(g) {
		r.shape = t.add(r.tile)
		if last := len(runs) - 1; last >= 0 && runs[last].end == r.start && runs[last].shape == r.shape {
			runs[last].end = r.end
		} else {
			runs = append(runs, r)
		}
	}
	w.int(len(runs))
	var end int64
	for _, r := range runs {
		w.uint(uint64(r.start - end))
		w.uint(uint64(r.end - r.start))
		w.int(r.shape)
		end = r.end
	}
}

// runsOf returns runs that cover a grid's tiles, in order. It takes no time for empty cells.
func runsOf(g *shapes.Grid) []run {
	cols, _ := g.Size()
	var runs []run
	for cell, tile := range g.Tiles() {
		i := int64(cell.Y)*int64(cols) + int64(cell.X)
		if last := len(runs) - 1; last >= 0 && runs[last].end == i && ancestry.WordsOf(runs[last].tile) == ancestry.WordsOf(tile) {
			runs[last].end++
		} else {
			runs = append(runs, run{start: i, end: i + 1, tile: tile})
		}
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.start, b.start) })
	return runs
}
