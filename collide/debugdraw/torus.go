package debugdraw

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A torus is a Canvas that repeats each line wherever part of it falls in a wrapping world.
type torus struct {
	canvas Canvas
	size   mgl64.Vec2
}

func (t torus) Line(a, b mgl64.Vec2, ink color.RGBA) {
	firstX, columns := tiles(a[0], b[0], t.size[0])
	firstY, rows := tiles(a[1], b[1], t.size[1])
	for x := range columns {
		for y := range rows {
			shift := mgl64.Vec2{(firstX + float64(x)) * t.size[0], (firstY + float64(y)) * t.size[1]}
			t.canvas.Line(a.Sub(shift), b.Sub(shift), ink)
		}
	}
}

// tiles returns the first copy of the world that a line lies in along one axis,
// and how many it lies in. No body is larger than the world, so that is 1 or 2.
func tiles(a, b, size float64) (first float64, count int) {
	first = math.Floor(min(a, b) / size)
	if max(a, b) > (first+1)*size {
		return first, 2
	}
	return first, 1
}
