package geom

import "math"

// An Affine maps the point p to X*p.X + Y*p.Y + Origin.
type Affine struct{ X, Y, Origin Vec }

// Scaling returns the map that scales each axis.
func Scaling(x, y float64) Affine { return Affine{X: Vec{X: x}, Y: Vec{Y: y}} }

// Translation returns the map that moves every point by d.
func Translation(d Vec) Affine { return Affine{Vec{X: 1}, Vec{Y: 1}, d} }

// Affine returns the rotation as a map.
func (r Rot) Affine() Affine { return Affine{X: Vec{r.Cos, r.Sin}, Y: Vec{0 - r.Sin, r.Cos}} }

// Apply returns the image of a point.
func (m Affine) Apply(p Vec) Vec { return m.Direction(p).Add(m.Origin) }

// Direction returns the image of a difference between points.
func (m Affine) Direction(d Vec) Vec { return m.X.Scale(d.X).AddScaled(m.Y, d.Y) }

// Then returns the map that applies m, and then next.
func (m Affine) Then(next Affine) Affine {
	return Affine{next.Direction(m.X), next.Direction(m.Y), next.Apply(m.Origin)}
}

// Linear returns m without its translation.
func (m Affine) Linear() Affine { return Affine{X: m.X, Y: m.Y} }

// Pullback returns the direction in which a shape is farthest where its image is farthest along d.
func (m Affine) Pullback(d Vec) Vec { return Vec{m.X.Dot(d), m.Y.Dot(d)} }

// Mirrors reports whether m swaps left and right.
func (m Affine) Mirrors() bool { return m.X.Unit().Cross(m.Y.Unit()) < 0 }

// Singular reports whether m flattens the plane to a line or a point, within rounding.
func (m Affine) Singular() bool {
	x, y := m.X.Unit(), m.Y.Unit()
	a, b := float64(x.X*y.Y), float64(x.Y*y.X)
	return math.Abs(a-b) <= (math.Abs(a)+math.Abs(b))*0x1p-50
}

// UniformScale returns the factor by which m scales all lengths. It reports false
// if that depends on their direction by more than rounding.
func (m Affine) UniformScale() (float64, bool) {
	expected := m.X.Left()
	if m.Mirrors() {
		expected = m.X.Right()
	}
	return m.X.Dot(m.X.Unit()), m.Y.Sub(expected).Reach() <= m.X.Reach()*0x1p-48
}

// Matrix returns m as the columns of a 3×3 matrix.
func (m Affine) Matrix() [9]float64 {
	return [9]float64{m.X.X, m.X.Y, 0, m.Y.X, m.Y.Y, 0, m.Origin.X, m.Origin.Y, 1}
}
