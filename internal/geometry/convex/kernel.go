package convex

import "github.com/carom/carom/internal/geometry/geom"

// These are the loops over a small polygon in plain Go. kernel_amd64.s holds
// their AVX2 twins, which give the same bits. Adding zero to a result clears the
// sign of a zero, which is all that the two ways to take a minimum differ in.

// small is the most vertices that a twin takes. They read on into the padding.
const small = 2 * block

// turnedBoxGo returns the box around the rotated vertices.
func turnedBoxGo(p *Poly, rot geom.Rot) geom.Rect {
	low := rot.Apply(p.V[0])
	negHigh := low.Neg() // the builtin max costs more than min
	for _, v := range p.V[1:] {
		v = rot.Apply(v)
		low = vec{X: geom.Min(low.X, v.X), Y: geom.Min(low.Y, v.Y)}
		negHigh = vec{X: geom.Min(negHigh.X, -v.X), Y: geom.Min(negHigh.Y, -v.Y)}
	}
	return geom.Rect{Min: vec{}.Add(low), Max: vec{}.Sub(negHigh)}
}

func faceTowardGo(p *Poly, point vec) (face int, sep float64) {
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		best = best.with(i, point.Sub(corners[i]).Dot(n)+0)
	}
	return best.index, best.value()
}

// smallFaceGo is bestFace for a p of three or more vertices, and an other of two or more.
func smallFaceGo(p, other *Poly, rot geom.Rot, off vec) (face int, sep float64) {
	best, corners := noLeader, p.V[:len(p.N)]
	for i, n := range p.N {
		d := rot.Undo(n)
		low := geom.Min(other.V[0].Dot(d), other.V[1].Dot(d))
		// By blocks, because a loop of varying length would cost a misprediction for every face.
		if len(other.V) > 2 {
			v := other.V[:block]
			low = geom.Min(low, geom.Min(v[2].Dot(d), v[3].Dot(d)))
		}
		if len(other.V) > block {
			v := other.V[:small]
			low = geom.Min(low, geom.Min(geom.Min(v[4].Dot(d), v[5].Dot(d)), geom.Min(v[6].Dot(d), v[7].Dot(d))))
		}
		best = best.with(i, low+off.Sub(corners[i]).Dot(n)+0)
	}
	return best.index, best.value()
}
