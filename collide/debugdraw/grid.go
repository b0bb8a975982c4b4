package debugdraw

import (
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// grid draws the outline of each tile. Most tiles of a large level fill their
// cells, and the sides of those that stand in a line are drawn as one.
func (p *pen) grid(g *shapes.Grid, at shapes.Pose) {
	for _, view := range p.views {
		if overlap(g.Bounds(at), view) {
			p.tiles(g, at, view)
		}
	}
}

// tiles draws those that one view shows.
func (p *pen) tiles(g *shapes.Grid, at shapes.Pose, view shapes.AABB) {
	w, h := g.CellSize()
	place := func(x, y float64) mgl64.Vec2 { return at.Apply(mgl64.Vec2{x * w, y * h}) }
	rows := newRuns(func(y, from, to float64) { p.line(place(from, y), place(to, y)) })
	columns := newRuns(func(x, from, to float64) { p.line(place(x, from), place(x, to)) })

	for cell, tile := range tilesInView(g, at, view) {
		if tile == (shapes.Box{W: w, H: h}) {
			rows.add(cell.Y, cell.X)
			columns.add(cell.X, cell.Y)
		} else {
			p.shape(tile, shapes.Pose{Pos: place(float64(cell.X)+0.5, float64(cell.Y)+0.5), Angle: at.Angle})
		}
	}
	rows.finish()
	columns.finish()
}

func tilesInView(g *shapes.Grid, at shapes.Pose, view shapes.AABB) iter.Seq2[shapes.Cell, shapes.Shape] {
	bounds := g.Bounds(at)
	shown := intersection(bounds, view)
	if shown == bounds {
		return g.Tiles()
	}
	size := shown.Max.Sub(shown.Min)
	return g.Touching(at, shapes.Box{W: size[0], H: size[1]}, shapes.Pose{Pos: shown.Min.Add(size.Mul(0.5))})
}

// runs joins the neighbouring cells of each lane, which is a row or a column,
// and draws the two long sides of each run that they make.
type runs struct {
	side func(across, from, to float64)
	open map[int]*run // by lane
}

// A run is the cells of a lane from one up to, but not including, another.
type run struct{ from, to int }

func newRuns(side func(across, from, to float64)) runs { return runs{side, map[int]*run{}} }

func (r runs) add(lane, cell int) {
	switch open := r.open[lane]; {
	case open == nil:
		r.open[lane] = &run{cell, cell + 1}
	case open.to == cell:
		open.to++
	default:
		r.draw(lane)
		*open = run{cell, cell + 1}
	}
}

func (r runs) draw(lane int) {
	open := r.open[lane]
	r.side(float64(lane), float64(open.from), float64(open.to))
	r.side(float64(lane)+1, float64(open.from), float64(open.to))
}

func (r runs) finish() {
	for _, lane := range slices.Sorted(maps.Keys(r.open)) {
		r.draw(lane)
	}
}
