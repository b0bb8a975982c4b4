package convex

import "math"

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
	l.mover, l.still = *mover, *still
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

// Last returns when the bodies last touch, the normal of the still one there,
// and how far to either side the line could be and still leave by that face.
func (l *Line) Last() (time float64, normal vec, room float64) {
	e := l.enter(l.delta.Neg(), 0)
	return -e.time, l.still.Rot.Apply(e.normal), e.room / l.speed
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
		nextI, nextJ := i, j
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
		shift := float64(radius*d.Cross(normal)) - side
		toLeft, toRight := d.Cross(from)+shift, -(d.Cross(to) + shift)
		if toLeft < 0 && radius > 0 {
			break
		}
		if toRight >= 0 {
			e := entry{time: l.faceTime(d, side, from, to, normal), normal: normal, room: min(toLeft, toRight)}
			if e.point = own.V[i].AddScaled(normal, own.R); nextJ == j {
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

// faceTime returns when the line meets a face of the difference.
func (l *Line) faceTime(d vec, side float64, from, to, normal vec) float64 {
	radius, square := l.own.R+l.other.R, d.Dot(d)
	lift := float64(radius * normal.Dot(d))
	early, late := from.Dot(d)+lift, to.Dot(d)+lift
	early, late = min(early, late)/square, max(early, late)/square
	t := (from.Dot(normal) + radius - float64(side/square*d.Cross(normal))) / d.Dot(normal)
	if !(t >= early) { // a face nearly along d gives any time at all
		return early
	}
	return min(t, late)
}

// enterCorner finds the entry at the arc, which may have no radius, around two
// vertices. face is the normal of a face next to it, or zero.
func (l *Line) enterCorner(d vec, side float64, onOwn, onOther, face vec) entry {
	centre := onOwn.Sub(onOther)
	radius, aside := float64((l.own.R+l.other.R)*l.speed), side-d.Cross(centre)
	before := math.Sqrt(max(0, float64((radius-aside)*(radius+aside))))
	normal := d.Left().Scale(aside).AddScaled(d, -before).Unit()
	if radius == 0 || normal == (vec{}) {
		if normal = face; normal == (vec{}) {
			normal = d.Neg().Unit()
		}
	}
	return entry{time: (centre.Dot(d) - before) / d.Dot(d), normal: normal, point: onOwn.AddScaled(normal, l.own.R)}
}
