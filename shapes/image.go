package shapes

import (
	"errors"
	"fmt"
	"image"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/trace"
)

const (
	maxPixels     = 8192 * 8192
	maxImageSide  = 1 << 16 // a grid any longer and thinner could be too large for a saved state
	maxPixelCoord = 1 << 30
)

// FromImage returns the shape of the pixels whose alpha is at least half, or nil if there
// are none. It is in the image's own coordinates: the pixel x, y is the square from x, y
// to x+1, y+1. It keeps every hole and every island.
//
// The outline strays from the pixels' edges by at most the tolerance. At 0 it is exact,
// and at 1 stairs of pixels become slopes. Where the shape meets the image's border it
// is always exact, so the shapes of neighbouring sub-images abut.
//
// The result is a [Polygon], or a [Compound] with a part for each island. If that would take
// more than [MaxVertices] points, as noise does, it is a Compound of one [Grid] of the pixels.
// An image has at most as many pixels as 8,192 × 8,192, and 65,536 on a side, within ±2³⁰ of the origin.
func FromImage(img image.Image, tolerance float64) (Shape, error) {
	shape, err := fromImage(img, tolerance)
	if err != nil {
		return nil, fmt.Errorf("shapes: FromImage: %w", err)
	}
	return shape, nil
}

func fromImage(img image.Image, tolerance float64) (Shape, error) {
	if v := reflect.ValueOf(img); img == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, errors.New("the image is nil")
	}
	r := img.Bounds()
	if err := checkSize("tolerance", tolerance); err != nil || r.Empty() {
		return nil, err
	}
	if !r.In(image.Rect(-maxPixelCoord, -maxPixelCoord, maxPixelCoord, maxPixelCoord)) {
		return nil, fmt.Errorf("the image's bounds %v are past the limit of ±%d", r, maxPixelCoord)
	}
	origin := geom.Vec{X: float64(r.Min.X), Y: float64(r.Min.Y)}
	if size := (geom.Vec{X: float64(r.Max.X), Y: float64(r.Max.Y)}).Sub(origin); size.X*size.Y > maxPixels || size.Reach() > maxImageSide {
		return nil, fmt.Errorf("%.0f by %.0f pixels are more than the limit of %d, or of %d on a side; trace the image in sub-images",
			size.X, size.Y, maxPixels, maxImageSide)
	}

	mask := trace.Opaque(img)
	rings, fit := trace.Rings(mask, tolerance, MaxVertices)
	switch {
	case !fit:
		return pixelGrid(mask, r.Size(), origin)
	case len(rings) == 0:
		return nil, nil
	case len(rings) == 1:
		return polygonAt(rings[0], origin)
	}
	parts := make([]Part, len(rings))
	for i, ring := range rings {
		var err error
		if parts[i], err = island(ring, origin); err != nil {
			return nil, err
		}
	}
	return NewCompound(parts...)
}

// island returns the part inside a ring. A speck is a Box, which takes far less time and memory than a Polygon.
func island(ring []geom.Vec, origin geom.Vec) (Part, error) {
	if len(ring) == 4 && ring[1] == (geom.Vec{X: ring[2].X, Y: ring[0].Y}) && ring[3] == (geom.Vec{X: ring[0].X, Y: ring[2].Y}) {
		size := ring[2].Sub(ring[0])
		return Part{Box{W: size.X, H: size.Y}, Pose{Pos: origin.Add(ring[0]).AddScaled(size, 0.5).Array()}}, nil
	}
	polygon, err := polygonAt(ring, origin)
	return Part{Shape: polygon}, err
}

func polygonAt(ring []geom.Vec, origin geom.Vec) (*Polygon, error) {
	points := make([]mgl64.Vec2, len(ring))
	for i, p := range ring {
		points[i] = p.Add(origin).Array()
	}
	return NewPolygon(points)
}

func pixelGrid(mask *trace.Mask, size image.Point, origin geom.Vec) (Shape, error) {
	var pixel Shape = Box{W: 1, H: 1}
	grid, err := NewGrid(size.X, size.Y, 1, 1, func(x, y int) Shape {
		if mask.Has(x, y) {
			return pixel
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return NewCompound(Part{grid, Pose{Pos: origin.Array()}})
}
