// Package geom is the arithmetic under shapes and collide.
//
// It computes on structs, which the compiler keeps in registers, where the
// public mgl64.Vec2 is an array and lives in memory. Every product that feeds
// a sum is written float64(x*y): the conversion forbids the fused
// multiply-add that would give other bits on other targets.
package geom

import "math"

// MaxCoord bounds every coordinate and size, so that a product of four stays finite.
const MaxCoord = 1e60

// Tiny is the length below which a size counts as zero, so that a product of
// two differences never underflows.
const Tiny = 1e-100

// IsSize reports whether x is a number from 0 to MaxCoord.
func IsSize(x float64) bool { return x >= 0 && x <= MaxCoord }

// Vec is a point or a direction.
type Vec struct{ X, Y float64 }

// From converts a public vector.
func From(v [2]float64) Vec { return Vec{v[0], v[1]} }

// Array converts to a public vector.
func (a Vec) Array() [2]float64 { return [2]float64{a.X, a.Y} }

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Neg returns -a.
func (a Vec) Neg() Vec { return Vec{-a.X, -a.Y} }

// Scale returns a*s.
func (a Vec) Scale(s float64) Vec { return Vec{float64(a.X * s), float64(a.Y * s)} }

// Dot returns the inner product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross is positive when b lies to the left of a.
func (a Vec) Cross(b Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Len returns the length of a.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// AddScaled returns a+b*s.
func (a Vec) AddScaled(b Vec, s float64) Vec {
	return Vec{a.X + float64(b.X*s), a.Y + float64(b.Y*s)}
}

// Left returns a turned a quarter from +x toward +y.
func (a Vec) Left() Vec { return Vec{0 - a.Y, a.X} }

// Right returns a turned a quarter from +y toward +x.
func (a Vec) Right() Vec { return Vec{a.Y, 0 - a.X} }

// Abs returns the magnitude of each component.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y)} }

// Reach returns the larger magnitude of the two components.
func (a Vec) Reach() float64 { return Max(math.Abs(a.X), math.Abs(a.Y)) }

// Unit returns a at length 1, however tiny or huge it is, and zero for zero.
func (a Vec) Unit() Vec {
	square := a.Dot(a)
	if !(square > 1e-290 && square < 1e290) {
		reach := a.Reach()
		if reach == 0 {
			return Vec{}
		}
		a = Vec{a.X / reach, a.Y / reach}
		square = a.Dot(a)
	}
	length := math.Sqrt(square)
	return Vec{a.X / length, a.Y / length}
}

// InRange reports whether both components are numbers within MaxCoord.
func (a Vec) InRange() bool { return math.Abs(a.X) <= MaxCoord && math.Abs(a.Y) <= MaxCoord }

// Rect is a closed axis-aligned box.
type Rect struct{ Min, Max Vec }

// Overlaps reports whether the boxes share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Shift returns r moved by d.
func (r Rect) Shift(d Vec) Rect { return Rect{r.Min.Add(d), r.Max.Add(d)} }

// Union returns the smallest box that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec{Min(r.Min.X, s.Min.X), Min(r.Min.Y, s.Min.Y)},
		Vec{Max(r.Max.X, s.Max.X), Max(r.Max.Y, s.Max.Y)},
	}
}

// Mid returns the centre.
func (r Rect) Mid() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Grow returns r with every side moved outward by d.
func (r Rect) Grow(d float64) Rect {
	by := Vec{float64(d), float64(d)} // the conversion keeps a product in d from being fused
	return Rect{r.Min.Sub(by), r.Max.Add(by)}
}

// Reach returns the largest magnitude of any coordinate in r.
func (r Rect) Reach() float64 { return Max(r.Min.Reach(), r.Max.Reach()) }

// Around returns the smallest box that holds the points. There must be one.
func Around(points ...Vec) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r = r.Union(Rect{p, p})
	}
	return r
}

// Beyond returns how far r reaches along dir.
func (r Rect) Beyond(dir Vec) float64 {
	return max(float64(r.Min.X*dir.X), float64(r.Max.X*dir.X)) + max(float64(r.Min.Y*dir.Y), float64(r.Max.Y*dir.Y))
}

// Between returns the smallest box that holds two points.
func Between(a, b Vec) Rect {
	if b.X < a.X {
		a.X, b.X = b.X, a.X
	}
	if b.Y < a.Y {
		a.Y, b.Y = b.Y, a.Y
	}
	return Rect{a, b}
}

// Holds reports whether a point is in r.
func (r Rect) Holds(p Vec) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Nearest returns the point of r that is nearest to p.
func (r Rect) Nearest(p Vec) Vec {
	return Vec{Min(Max(p.X, r.Min.X), r.Max.X), Min(Max(p.Y, r.Min.Y), r.Max.Y)}
}

// Size returns the width and the height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Everywhere is a box that holds all shapes.
var Everywhere = Rect{}.Grow(64 * MaxCoord)
