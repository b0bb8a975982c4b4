package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// This file finds the origin's place in the difference of two cores, the set of
// all a-b, from support points alone: GJK outside it and EPA inside.

// maxSteps bounds every iteration, so that a faulty Support cannot hang a query.
const maxSteps = 96

// A sample is a point of the difference, with the point of a that made it,
// measured from a's position.
type sample struct{ at, onA vec }

type difference struct {
	a, b  *Body
	noise float64 // a gain below this is rounding
}

func newDifference(a, b *Body) difference {
	return difference{a, b, float64((a.Reach + b.Reach + a.Pos.Sub(b.Pos).Reach()) * 0x1p-51)}
}

func (d *difference) support(dir vec) sample {
	a, b := d.a, d.b
	onA := a.Rot.Apply(a.Core(a.Rot.Undo(dir)))
	onB := b.Rot.Apply(b.Core(b.Rot.Undo(dir.Neg())))
	return sample{onA.Sub(onB).Sub(b.Pos.Sub(a.Pos)), onA}
}

func (p sample) toward(q sample, t float64) sample {
	return sample{p.at.AddScaled(q.at.Sub(p.at), t), p.onA.AddScaled(q.onA.Sub(p.onA), t)}
}

// nearest returns the point between p and q that is closest to the origin, and
// the unit vector from there toward the origin, or zero if it has none.
func nearest(p, q sample) (sample, vec) {
	e := q.at.Sub(p.at)
	switch {
	case p.at.Dot(e) >= 0:
		return p, p.at.Neg().Unit()
	case q.at.Dot(e) <= 0:
		return q, q.at.Neg().Unit()
	}
	n := e.Unit().Right() // far more precise than the short vector to the origin
	if n.Dot(p.at) > 0 {
		n = n.Neg()
	}
	return p.toward(q, -p.at.Dot(e)/max(e.Dot(e), math.SmallestNonzeroFloat64)), n
}

// approach returns the point of the difference closest to the origin, and the
// direction on from there. If the origin may be inside, it returns instead
// a triangle around it that turns left, and a zero direction. It stops early once
// the distance is known to exceed limit.
func (d *difference) approach(limit float64) (closest sample, dir vec, around [3]sample) {
	p := d.support(d.a.Rot.Apply(vec{X: 1}))
	q := p
	closest, dir = nearest(p, q)
	for range maxSteps {
		dist := closest.at.Len()
		if dist <= d.noise {
			return closest, vec{}, [3]sample{p, q, q}
		}
		s := d.support(dir)
		if !(s.at.Sub(closest.at).Dot(dir) > d.noise) || -s.at.Dot(dir) > limit+float64(4*d.noise) {
			break
		}
		if p.at.Cross(q.at) < 0 {
			p, q = q, p
		}
		if p.at.Cross(q.at) > 0 && q.at.Cross(s.at) >= 0 && s.at.Cross(p.at) >= 0 && s.at.Dot(dir) >= 0 {
			return closest, vec{}, [3]sample{p, q, s}
		}
		next, nextDir := nearest(p, s)
		if other, otherDir := nearest(q, s); other.at.Len() < next.at.Len() {
			p, next, nextDir = q, other, otherDir
		}
		q, closest, dir = s, next, nextDir
	}
	return closest, dir, around
}

// expand grows a polygon inside the difference until its side nearest to the
// origin is the difference's own. It returns the point there and the normal.
func (d *difference) expand(around [3]sample) (sample, vec) {
	type side struct {
		from, to sample
		normal   vec
		dist     float64
	}
	var buffer [maxSteps + 3]side
	sides := buffer[:0]
	join := func(p, q sample) side {
		n := q.at.Sub(p.at).Unit().Right()
		if n == (vec{}) {
			return side{p, q, n, math.Inf(1)}
		}
		return side{p, q, n, n.Dot(p.at)}
	}
	if around[0].at == around[1].at && around[1].at == around[2].at {
		// The origin is a support point. Any second point will start the polygon.
		for _, dir := range boxNormals {
			if s := d.support(dir); s.at != around[0].at {
				around[1], around[2] = s, s
			}
		}
	}
	for i, p := range around {
		sides = append(sides, join(p, around[(i+1)%3]))
	}
	bestDir, bestDepth := vec{X: 1}, math.Inf(1)
	for range maxSteps {
		near := &sides[0]
		for i := range sides {
			if sides[i].dist < near.dist {
				near = &sides[i]
			}
		}
		if near.normal == (vec{}) {
			return near.from, bestDir
		}
		s := d.support(near.normal)
		depth := s.at.Dot(near.normal)
		if !(depth-near.dist > d.noise) {
			// Of sides in one line, the point comes from the one under the origin.
			foot, _ := nearest(near.from, near.to)
			for i := range sides {
				if sides[i].normal.Sub(near.normal).Reach() > 0x1p-40 {
					continue
				}
				if p, _ := nearest(sides[i].from, sides[i].to); p.at.Len() < foot.at.Len() {
					foot = p
				}
			}
			return foot, near.normal
		}
		if depth < bestDepth {
			bestDir, bestDepth = near.normal, depth
		}
		sides = append(sides, join(s, near.to))
		*near = join(near.from, s)
	}
	return d.descend(bestDir)
}

// descend turns dir to the nearest minimum of depth. It finishes the job for
// nearly concentric curves, where all sides are about as near as each other.
func (d *difference) descend(dir vec) (sample, vec) {
	s, step := d.support(dir), 0.125
	for range maxSteps {
		slope := dir.Cross(s.at)
		dir = dir.AddScaled(dir.Left(), -math.Copysign(step, slope)).Unit()
		s = d.support(dir)
		if (dir.Cross(s.at) < 0) != (slope < 0) {
			step *= 0.5
		}
	}
	return s, dir
}

// smoothGap is Measure, but only rough for a gap wider than margin.
func smoothGap(a, b *Body, margin float64) Gap {
	d := newDifference(a, b)
	s, n, around := d.approach(a.R + b.R + margin)
	if n == (vec{}) {
		s, n = d.expand(around)
	}
	core := -s.at.Dot(n)
	sep := core - (a.R + b.R)
	if math.Abs(sep) <= 2*d.noise {
		sep = 0 // as exact as the iteration can tell a touch
	}
	onA := a.Pos.Add(s.onA)
	return Gap{sep, vec{}.Add(n), onA.AddScaled(n, a.R), onA.AddScaled(n, core-b.R)}
}

// sharedByCores returns a point in both of two cores that overlap.
func sharedByCores(a, b *Body) vec {
	d := newDifference(a, b)
	s, dir, t := d.approach(math.Inf(1))
	p, q, r := t[0].at.Cross(t[1].at), t[1].at.Cross(t[2].at), t[2].at.Cross(t[0].at)
	if dir == (vec{}) && s.at.Len() > d.noise && p+q+r > 0 {
		// The weights that make the origin of the triangle make a common point.
		if q+r > 0 {
			s = t[0].toward(t[1], r/(q+r))
		}
		s = s.toward(t[2], p/(p+q+r))
	}
	return a.Pos.Add(s.onA)
}

func smoothContact(a, b *Body, margin float64, out *geom.Manifold) bool {
	if Order(a, b) > 0 {
		touching := smoothContact(b, a, margin, out)
		out.Flip()
		return touching
	}
	g := smoothGap(a, b, margin)
	if !(g.Sep <= margin) {
		return false
	}
	*out = geom.Manifold{Normal: g.Normal, Depth: 0 - g.Sep, Count: 1}
	out.Points[0] = g.OnA.AddScaled(g.Normal, g.Sep*0.5)
	spread(a, b, out)
	return true
}

// spread replaces the one point of m with two if flat faces meet there. A face
// shows as support points that stay apart when the direction barely turns.
func spread(a, b *Body, m *geom.Manifold) {
	const turn = 0x1p-30
	tangent := m.Normal.Left()
	extent := func(way float64) float64 {
		least := math.Inf(1)
		for i, body := range [2]*Body{a, b} {
			dir := body.Rot.Undo(m.Normal.Scale(signs[i]).AddScaled(tangent, way*turn))
			least = min(least, float64(way*body.World(body.Core(dir)).Sub(m.Points[0]).Dot(tangent)))
		}
		return least
	}
	ahead, behind := extent(1), extent(-1)
	if ahead+behind > float64(min(a.Reach, b.Reach)*0x1p-16)+Tolerance(a, b) {
		m.Points = [2]vec{m.Points[0].AddScaled(tangent, ahead), m.Points[0].AddScaled(tangent, -behind)}
		m.Count = 2
	}
}
