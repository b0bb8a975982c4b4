package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Line follows a body that moves without end, both ways, past one that stands.
// The places where they touch form a convex set, their difference, and the line
// is a ray through it. Times are multiples of the motion.
type Line struct {
	frame        // own stands, other moves
	mover, still Body
	delta        vec     // the motion, in own's coordinates
	speed        float64 // its length
	// How far the difference reaches to each side, times speed. That spares a
	// division, and keeps a graze exact where the input is.
	left, right float64
}

// Set aims l. delta must be at least Tiny.
func (l *Line) Set(mover *Body, delta vec, still *Body) {
	l.set(still, mover)
	l.mover.Set(mover.Poly, mover.Pos, mover.Rot)
	l.still.Set(still.Poly, still.Pos, still.Rot)
	l.delta, l.speed = still.Rot.Undo(delta), delta.Len()
	radius := float64((mover.R + still.R) * l.speed)
	l.left = l.delta.Cross(l.core(l.delta.Left())) + radius
	l.right = radius - l.delta.Cross(l.core(l.delta.Right()))
}

// core returns the farthest point of the cores' difference along dir.
func (l *Line) core(dir vec) vec {
	return l.own.Core(dir).Sub(l.rot.Apply(l.other.Core(l.rot.Undo(dir.Neg()))).Add(l.off))
}

// Cuts reports whether the still body reaches at least margin into the mover's
// lane from both sides. With a margin of 0 a graze counts.
func (l *Line) Cuts(margin float64) bool {
	margin *= l.speed
	return l.left >= margin && l.right >= margin
}

// An entry is where the line goes into the difference, in own's coordinates.
type entry struct {
	time          float64
	normal, point vec     // on own's surface
	room          float64 // sideways to the nearer end of the face, times speed; 0 off a face
}

// First returns when the bodies first touch. Here and in Last, a line that just
// misses counts as a graze.
func (l *Line) First() float64 { return l.enter(l.delta, 0).time }

// Last describes where the bodies last touch, at any time. Within margin of a
// sharp corner, the normal is that of the face that is left more squarely.
func (l *Line) Last(margin float64, out *geom.Hit) {
	back := l.delta.Neg()
	e := l.enter(back, 0)
	if radius := l.own.R + l.other.R; radius > margin && !l.Cuts(margin) {
		e = l.tangent(back)
	}
	slanted, square, corner := l.faces(back, &e, margin, l.right, l.left)
	out.Fraction, out.Point, out.Corner = -e.time, l.still.World(e.point), corner
	out.Normal, out.Other = l.still.Rot.Apply(square), l.still.Rot.Apply(slanted)
}

// tangent is enter for a line that grazes a curve. There enter would turn an
// error of rounding sideways into one of its square root along the line.
func (l *Line) tangent(d vec) entry {
	side := l.delta.Unit().Left()
	if l.right < l.left {
		side = side.Neg()
	}
	dir := side.AddScaled(d.Unit(), -lean)
	return entry{time: l.core(dir).Dot(d) / d.Dot(d), normal: side, point: l.own.Core(dir).AddScaled(side, l.own.R)}
}

// lean turns a direction just enough to pick one end of a side that faces along it.
const lean = 0x1p-40

// faces returns the normal of an entry along d twice or, within margin of a sharp
// corner, those of both faces. The difference reaches left and right of d.
func (l *Line) faces(d vec, e *entry, margin, left, right float64) (slanted, square vec, corner bool) {
	aside := float64(margin * l.speed)
	corner = e.room <= aside
	if !corner || l.own.R+l.other.R > margin {
		return e.normal, e.normal, corner
	}
	slanted, square = l.enter(d, min(aside, left)).normal, l.enter(d, -min(aside, right)).normal
	if slanted.Dot(d) < square.Dot(d) {
		slanted, square = square, slanted
	}
	return slanted, square, true
}

// enter finds the entry of the line along d that lies at side, times speed, to
// the left. It walks the front of the difference from left to right, merging
// the edges of both bodies by direction.
func (l *Line) enter(d vec, side float64) entry {
	own, other := l.own, l.other
	if own.Smooth != nil || other.Smooth != nil {
		return l.smoothEnter(d, side)
	}
	back := l.rot.Undo(d).Neg()
	radius := own.R + other.R
	i, j := own.frontStart(d), other.frontStart(back)
	normal := vec{}
	for range len(own.V) + len(other.V) {
		ownFront, otherFront := d.Cross(own.edge(i)) < 0, back.Cross(other.edge(j)) < 0
		nextI, nextJ, before := i, j, normal
		if otherFront {
			normal = l.rot.Apply(other.N[j]).Neg()
			nextJ = other.next(j)
		}
		if ownFront && (!otherFront || comesFirst(own.N[i], normal, d)) {
			normal = own.N[i]
			nextI, nextJ = own.next(i), j
		} else if !otherFront {
			break
		}
		from, to := own.V[i].Sub(l.vertex(j)), own.V[nextI].Sub(l.vertex(nextJ))
		if -d.Dot(normal) < glancing*l.speed && l.liesAlong(d, from, to, normal) {
			// It is no part of the front: a line that grazes it does so from its near end on.
			onRight := d.Cross(normal) < 0
			if normal = before; onRight {
				break
			}
			i, j = nextI, nextJ
			continue
		}
		shift := float64(radius*d.Cross(normal)) - side
		toLeft, toRight := d.Cross(from)+shift, -(d.Cross(to) + shift)
		if toLeft < 0 && radius > 0 {
			break
		}
		if toRight >= 0 {
			e := entry{time: l.faceTime(d, side, from, to, normal), normal: normal, room: min(toLeft, toRight)}
			e.point = own.V[i].AddScaled(normal, own.R)
			if nextJ == j {
				e.point = l.vertex(j).AddScaled(d, e.time).AddScaled(normal, -other.R)
			}
			return e
		}
		i, j = nextI, nextJ
	}
	return l.enterCorner(d, side, own.V[i], l.vertex(j), normal)
}

// frontStart returns the vertex where the edges that face a motion along d begin.
func (p *Poly) frontStart(d vec) int {
	if len(p.V) == 1 {
		return 0
	}
	i := p.lowest(d.Right())
	if e := p.edge(i); d.Cross(e) >= 0 && d.Dot(e) < 0 {
		return p.next(i) // the far end of a side that lies along d
	}
	return i
}

// comesFirst reports whether the normal m precedes n on the front toward d.
func comesFirst(m, n, d vec) bool {
	if m.Dot(n) > 0 {
		return m.Cross(n) >= 0
	}
	return d.Cross(m) >= d.Cross(n)
}

// liesAlong reports whether a face of the difference, at a glancing angle to d, is so only by rounding.
func (l *Line) liesAlong(d, from, to, normal vec) bool {
	return float64(math.Abs(to.Sub(from).Dot(d))/d.Dot(d)*-d.Dot(normal)) <= Tolerance(&l.mover, &l.still)
}

// faceTime returns when the line meets a face of the difference.
func (l *Line) faceTime(d vec, side float64, from, to, normal vec) float64 {
	radius, square := l.own.R+l.other.R, d.Dot(d)
	lift := float64(radius * normal.Dot(d))
	early, late := from.Dot(d)+lift, to.Dot(d)+lift
	early, late = min(early, late)/square, max(early, late)/square
	t := (from.Dot(normal) + radius - float64(side/square*d.Cross(normal))) / d.Dot(normal)
	if !(t >= early) {
		return early
	}
	return min(t, late)
}

// enterCorner finds the entry at the arc, which may have no radius, around two
// vertices. face is the normal of a face next to it, or zero.
func (l *Line) enterCorner(d vec, side float64, onOwn, onOther, face vec) entry {
	time, normal := enterCircle(onOwn.Sub(onOther), l.own.R+l.other.R, d, l.speed, side)
	if l.own.R+l.other.R == 0 && face != (vec{}) {
		normal = face
	}
	return entry{time: time, normal: normal, point: onOwn.AddScaled(normal, l.own.R)}
}

// enterCircle is enter for a circle alone.
func enterCircle(centre vec, radius float64, d vec, speed, side float64) (time float64, normal vec) {
	radius, aside := float64(radius*speed), side-d.Cross(centre)
	var before float64
	if square := float64((radius - aside) * (radius + aside)); square > 1e-290 {
		before = math.Sqrt(square)
	} else if radius > math.Abs(aside) { // the product has underflowed
		before = float64(math.Sqrt(radius-aside) * math.Sqrt(radius+aside))
	}
	normal = d.Left().Scale(aside).AddScaled(d, -before).Unit()
	if radius == 0 || normal == (vec{}) {
		normal = d.Neg().Unit()
	}
	return (centre.Dot(d) - before) / d.Dot(d), normal
}
