package shapes

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// MaxVertices is the most points that a constructor takes, and the most shapes
// that a [Compound] holds, counting nested ones.
const MaxVertices = 250_000

// Validate says what is wrong with a shape: that it is nil or did not come from
// its constructor, or has a negative size, NaN, or a number beyond ±1e60.
func Validate(s Shape) error {
	_, err := narrow.Validate(s)
	return err
}

func wellPlaced(p *narrow.Placed) bool { return p.Pos.InRange() && p.Angle-p.Angle == 0 }

// fault names what is wrong with numbers of which one is known to be out of range.
func fault(numbers ...float64) string {
	for _, x := range numbers {
		switch {
		case math.IsNaN(x):
			return "has a NaN"
		case math.IsInf(x, 0):
			return "has an infinity"
		}
	}
	return fmt.Sprintf("is beyond ±%g", geom.MaxCoord)
}

func checkSize(name string, x float64) error {
	switch {
	case geom.IsSize(x):
		return nil
	case math.IsNaN(x):
		return narrow.NumberError(fmt.Sprintf("the %s is NaN", name))
	case math.IsInf(x, 0):
		return narrow.NumberError(fmt.Sprintf("the %s is infinity (%g)", name, x))
	case x < 0:
		return narrow.NumberError(fmt.Sprintf("the %s is negative (%g)", name, x))
	}
	return narrow.NumberError(fmt.Sprintf("the %s %g is beyond %g", name, x, geom.MaxCoord))
}

func checkPoint(name string, p mgl64.Vec2) error {
	if geom.From(p).InRange() {
		return nil
	}
	return narrow.NumberError(fmt.Sprintf("%s (%g, %g) %s", name, p[0], p[1], fault(p[0], p[1])))
}

// checkPoints returns a copy of the points, with room for one more.
func checkPoints(points []mgl64.Vec2) ([]geom.Vec, error) {
	switch {
	case len(points) == 0:
		return nil, errors.New("there are no points")
	case len(points) > MaxVertices:
		return nil, fmt.Errorf("%d points are more than the limit of %d vertices", len(points), MaxVertices)
	}
	vs := make([]geom.Vec, len(points), len(points)+1)
	for i, p := range points {
		if !geom.From(p).InRange() {
			return nil, checkPoint(fmt.Sprintf("point %d", i), p)
		}
		for k := range p {
			if math.Abs(p[k]) < geom.Tiny {
				p[k] = 0 // its products would underflow, and the exact tests with them
			}
		}
		vs[i] = geom.From(p)
	}
	return vs, nil
}
