package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// The size of the cave in cells, and of a cell.
const cols, rows, cell = 90, 64, 32

var (
	inside = image.Rect(1, 1, cols-1, rows-1) // all but the border, which stays rock
	middle = image.Pt(cols/2, rows/2)
	sides  = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
)

// A cave is a map of rock, and a flow field that leads round it to one place.
type cave struct {
	open     [cols][rows]bool
	distance [cols][rows]float64 // in cells, and infinite where there is no way
	reached  []image.Point       // the open cells, from the nearest
}

func eachCell(do func(x, y int)) {
	for i := range cols * rows {
		do(i/rows, i%rows)
	}
}

func cellAt(p mgl64.Vec2) image.Point { return image.Pt(int(p.X()/cell), int(p.Y()/cell)) }

func centreOf(p image.Point) mgl64.Vec2 {
	return mgl64.Vec2{float64(p.X*cell + cell/2), float64(p.Y*cell + cell/2)}
}

// dig starts from noise with a clearing in the middle, and smooths it: each cell
// becomes what most of those round it are. What the middle has no way to is filled in.
func (c *cave) dig(random *rand.Rand) {
	eachCell(func(x, y int) {
		c.open[x][y] = random.IntN(100) < 58 || vec.Len(centreOf(image.Pt(x, y)).Sub(centreOf(middle))) < 6*cell
	})
	for range 4 {
		before := c.open
		eachCell(func(x, y int) {
			votes := 0
			for i := range 9 {
				if p := image.Pt(x+i%3-1, y+i/3-1); p.In(inside) && before[p.X][p.Y] {
					votes++
				}
			}
			c.open[x][y] = votes >= 5
		})
	}
	c.flowTo(middle)
	eachCell(func(x, y int) { c.open[x][y] = !math.IsInf(c.distance[x][y], 1) })
}

// shape returns the rock as one grid, with its outer corners cut off.
func (c *cave) shape() (*shapes.Grid, error) {
	var bevels [4]shapes.Shape
	corners := [...]mgl64.Vec2{{-cell / 2, cell / 2}, {-cell / 2, -cell / 2}, {cell / 2, -cell / 2}, {cell / 2, cell / 2}}
	for i := range bevels {
		var err error
		bevels[i], err = shapes.NewHull([]mgl64.Vec2{corners[i], corners[(i+1)%4], corners[(i+2)%4]}, 0)
		if err != nil {
			return nil, err
		}
	}
	open := func(p image.Point) bool { return p.In(inside) && c.open[p.X][p.Y] }
	return shapes.NewGrid(cols, rows, cell, cell, func(x, y int) shapes.Shape {
		p := image.Pt(x, y)
		if open(p) {
			return nil
		}
		for i, bevel := range bevels {
			if open(p.Add(sides[i])) && open(p.Add(sides[(i+1)%4])) {
				return bevel
			}
		}
		return shapes.Box{W: cell, H: cell}
	})
}

// flowTo measures the way from every cell to one, by spreading a wave from there. A cell that
// the wave reaches from two sides is nearer than a whole step from either, so the wave is round.
func (c *cave) flowTo(goal image.Point) {
	eachCell(func(x, y int) { c.distance[x][y] = math.Inf(1) })
	c.distance[goal.X][goal.Y], c.reached = 0, append(c.reached[:0], goal)
	for i := 0; i < len(c.reached); i++ {
		for _, side := range sides {
			p := c.reached[i].Add(side)
			if !c.open[p.X][p.Y] || !math.IsInf(c.distance[p.X][p.Y], 1) {
				continue
			}
			a := min(c.distance[p.X-1][p.Y], c.distance[p.X+1][p.Y])
			b := min(c.distance[p.X][p.Y-1], c.distance[p.X][p.Y+1])
			gap := min(math.Abs(a-b), 1)
			c.distance[p.X][p.Y] = min(a, b) + float64((gap+math.Sqrt(2-float64(gap*gap)))/2)
			c.reached = append(c.reached, p)
		}
	}
}

// downhill returns the way that the field flows at a point, at any length.
func (c *cave) downhill(at mgl64.Vec2) (way mgl64.Vec2) {
	p := cellAt(at)
	here := min(c.distance[p.X][p.Y], cols*rows) // the open half of a bevel is rock on the map
	for axis, side := range sides[:2] {
		ahead, behind := c.distance[p.X+side.X][p.Y+side.Y], c.distance[p.X-side.X][p.Y-side.Y]
		way[axis] = max(here-min(ahead, behind), 0)
		if behind < ahead {
			way[axis] = -way[axis]
		}
	}
	return way
}
