// Package vec is the vector arithmetic that gives the same bits on every
// platform, so that a seed always plays the same game.
//
// Some processors fuse x*y+z into one rounding unless the product is written
// float64(x*y), and math.Sin and math.Hypot differ between them. The Add and
// Sub methods of mgl64.Vec2 are safe as they are.
package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// Scale returns v times k.
func Scale(v mgl64.Vec2, k float64) mgl64.Vec2 {
	return mgl64.Vec2{float64(v[0] * k), float64(v[1] * k)}
}

// Dot returns the dot product.
func Dot(a, b mgl64.Vec2) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) }

// Cross is positive if b is clockwise from a on the screen.
func Cross(a, b mgl64.Vec2) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }

// Len returns the length of v.
func Len(v mgl64.Vec2) float64 { return math.Sqrt(Dot(v, v)) }

// Resize returns v with the given length. The zero vector stays zero.
func Resize(v mgl64.Vec2, length float64) mgl64.Vec2 {
	if now := Len(v); now > 0 {
		return Scale(v, length/now)
	}
	return v
}

// Limit returns v, shortened to length if it is longer.
func Limit(v mgl64.Vec2, length float64) mgl64.Vec2 { return Resize(v, min(Len(v), length)) }

// Turn returns v rotated by an angle in radians.
func Turn(v mgl64.Vec2, angle float64) mgl64.Vec2 { return shapes.Pose{Angle: angle}.Apply(v) }

// Polar returns the vector with an angle and a length.
func Polar(angle, length float64) mgl64.Vec2 { return Turn(mgl64.Vec2{length, 0}, angle) }

// Spoke returns the i-th of n vectors spread evenly round a circle.
func Spoke(i, n int, length float64) mgl64.Vec2 {
	return Polar(2*math.Pi*float64(i)/float64(n), length)
}
