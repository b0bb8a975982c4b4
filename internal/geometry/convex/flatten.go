package convex

import "github.com/carom/carom/internal/geometry/geom"

// Flatten appends to an empty ring the corners of a polygon, turning left, that lies in p and leaves out
// nothing farther than tolerance. It reports false if that takes more than limit corners.
func (p *Poly) Flatten(ring []vec, tolerance float64, limit int) ([]vec, bool) {
	f := flattening{p, ring, tolerance, limit}
	if p.Smooth != nil || len(p.V) == 1 {
		for i, from := range boxNormals {
			f.ring = append(f.ring, p.Support(from))
			f.split(p.Support(from), p.Support(boxNormals[(i+1)%len(boxNormals)]), 0)
		}
	} else {
		for i, v := range p.V { // the flat sides stay exact
			from, to := v.AddScaled(p.N[p.prev(i)], p.R), v.AddScaled(p.N[i], p.R)
			f.ring = append(f.ring, from)
			f.split(from, to, 0)
			f.ring = append(f.ring, to)
		}
	}
	return f.ring, len(f.ring) <= f.limit
}

// FlattenArc is Flatten for the corners between two points of the surface, which are at most half a turn apart.
func (p *Poly) FlattenArc(ring []vec, from, to vec, tolerance float64) []vec {
	const most = 1 << 12 // only a faulty Support needs as many
	f := flattening{p, ring, tolerance, len(ring) + most}
	f.split(from, to, 0)
	return f.ring
}

type flattening struct {
	*Poly
	ring      []vec
	tolerance float64
	limit     int
}

// maxSplits is how often a stretch is split in two. It keeps a faulty Support from hanging a query.
const maxSplits = 20

// split appends the corners that lie between two points of the surface.
func (f *flattening) split(from, to vec, depth int) {
	if to.Sub(from).Reach() <= float64(f.Reach*geom.Rounding) || len(f.ring) > f.limit || depth > maxSplits {
		return
	}
	outward := to.Sub(from).Unit().Right()
	if farthest := f.Support(outward); farthest.Sub(from).Dot(outward) > f.tolerance {
		f.split(from, farthest, depth+1)
		f.ring = append(f.ring, farthest)
		f.split(farthest, to, depth+1)
	}
}
