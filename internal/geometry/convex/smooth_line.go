package convex

import "math"

// smoothEnter is enter from support points alone. It keeps a chord of the
// difference across the line, and moves one end to the farthest point beyond
// the chord until there is none.
func (l *Line) smoothEnter(d vec, side float64) entry {
	support := func(dir vec) sample {
		onOwn := l.own.Core(dir).AddScaled(dir, l.own.R)
		onOther := l.other.Support(l.rot.Undo(dir.Neg()))
		return sample{onOwn.Sub(l.rot.Apply(onOther).Add(l.off)), onOwn}
	}
	aside := func(s sample) float64 { return d.Cross(s.at) - side }
	noise := newDifference(&l.mover, &l.still).noise
	forward := d.Unit()
	edge := func(dir vec) sample {
		s := support(dir)
		if math.Abs(aside(s)) <= float64(4*Tolerance(&l.mover, &l.still)*l.speed) {
			return support(dir.AddScaled(forward, -lean)) // the line grazes a side, and meets its front end first
		}
		return s
	}
	left, right := edge(forward.Left()), edge(forward.Right())
	normal := forward.Neg()
	if !(aside(left) > aside(right)) { // no width: it is met end on
		left = support(normal)
		right = left
	}
	for range maxSteps {
		if !(aside(left) > aside(right)) {
			break
		}
		normal = right.at.Sub(left.at).Unit().Right()
		s := support(normal)
		if !(s.at.Sub(left.at).Dot(normal) > noise) {
			break
		}
		if at := aside(s); at > 0 || at == 0 && aside(right) < 0 {
			left = s
		} else {
			right = s
		}
	}
	toLeft, toRight := max(0, aside(left)), max(0, -aside(right))
	if toLeft > 0 {
		left = left.toward(right, toLeft/(toLeft+toRight))
	}
	return entry{left.at.Dot(d) / d.Dot(d), normal, left.onA, min(toLeft, toRight)}
}
