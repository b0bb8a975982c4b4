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
		Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}
