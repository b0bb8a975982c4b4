package convex

import "github.com/carom/carom/internal/geometry/geom"

// Flatten appends the corners of a polygon, turning left, that lies in p and leaves out
// nothing farther than tolerance. It reports false if that takes more than limit corners.
func (p *Poly) Flatten(ring []vec, tolerance float64, limit int) ([]vec, bool) {
	f := flattening{p, ring, tolerance, len(ring) + limit}
	if p.Smooth != nil || len(p.V) == 1 {
		for i, from := range boxNormals {
			f.ring = append(f.ring, p.Support(from))
			f.split(p.Support(from), p.Support(boxNormals[(i+1)%len(boxNormals)]))
		}
	} else {
		for i, v := range p.V { // the flat sides stay exact
			from, to := v.AddScaled(p.N[p.prev(i)], p.R), v.AddScaled(p.N[i], p.R)
			f.ring = append(f.ring, from)
			f.split(from, to)
			f.ring = append(f.ring, to)
		}
	}
	return f.ring, len(f.ring) <= f.limit
}

type flattening struct {
	*Poly
	ring      []vec
	tolerance float64
	limit     int
}

// split appends the corners that lie between two points of the surface.
func (f *flattening) split(from, to vec) {
	if to.Sub(from).Reach() <= float64(f.Reach*geom.Rounding) || len(f.ring) > f.limit {
		return
	}
	outward := to.Sub(from).Unit().Right()
	if farthest := f.Support(outward); farthest.Sub(from).Dot(outward) > f.tolerance {
		f.split(from, farthest)
		f.ring = append(f.ring, farthest)
		f.split(farthest, to)
	}
}
