package geom

import "math"

// Manifold is a contact between two shapes. Its points lie midway between the
// two surfaces, the deepest first.
type Manifold struct {
	Normal       Vec // from a to b
	Depth        float64
	Points       [2]Vec
	PartA, PartB int32
	Count        uint8
}

// Flip exchanges the roles of the two shapes.
func (m *Manifold) Flip() {
	m.Normal = Vec{}.Sub(m.Normal) // unlike Neg, makes no negative zero
	m.PartA, m.PartB = m.PartB, m.PartA
}

// Hit is where a ray or a moving shape meets a shape.
type Hit struct {
	Fraction      float64
	Point, Normal Vec
	Part          int32 // of the shape that was hit
	Member        int32 // which shape was hit, if several were queried as one group
	Inside        bool  // it began in overlap; for a cast, by more than rounding
	// Corner is set when the hit is not in the clear on a flat face: a corner or
	// a curve meets another. Of hits on abutting shapes at one fraction, one
	// without it has the normal of their common surface.
	Corner bool
	// Other is, where two sharp corners meet, the normal of the other face that
	// could have been hit. Elsewhere it is Normal.
	Other Vec
}

// Circles reports whether two circles touch, and if so fills out.
func Circles(pa Vec, ra float64, pb Vec, rb float64, out *Manifold) bool {
	d, reach := pb.Sub(pa), ra+rb
	square := d.Dot(d)
	if square > float64(reach*reach) {
		return false
	}
	dist := math.Sqrt(square)
	n := Vec{d.X / dist, d.Y / dist}
	if square < 1e-290 {
		n = d.Unit()
		if n == (Vec{}) {
			// Concentric. Any direction will do, but swapping must flip it.
			n.X = math.Copysign(1, ra-rb)
		}
	}
	depth := reach - dist
	out.Normal, out.Depth = n, depth
	out.Points[0], out.Points[1] = pa.AddScaled(n, ra-float64(depth*0.5)), Vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	return true
}
