package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// MaxTurn is how far a body may turn in one step, in radians: 1,024 revolutions.
const MaxTurn = 1024 * 2 * math.Pi

// A Pose is a position and an angle.
type Pose struct {
	Pos   geom.Vec
	Angle float64
}

// Carry returns where a pose that is given relative to p lies in p's own surroundings.
func (p Pose) Carry(local Pose) Pose {
	return Pose{p.Pos.Add(geom.NewRot(p.Angle).Apply(local.Pos)), p.Angle + local.Angle}
}

// A Leg is a move and a turn, both at an even rate, from the fraction Start of
// a step to its end. Only a bounce within a step makes Start more than 0.
type Leg struct {
	From, To    geom.Vec
	Angle, Turn float64 // the angle at the end, and how far it turned to get there
	Start       float64
}

// Still returns the leg of a body that stays at a pose.
func Still(p Pose) Leg { return Leg{From: p.Pos, To: p.Pos, Angle: p.Angle} }

// Moves reports whether the leg has any move or turn.
func (l *Leg) Moves() bool { return l.From != l.To || l.Turn != 0 }

// Delta returns the move.
func (l *Leg) Delta() geom.Vec { return l.To.Sub(l.From) }

// share returns how much of the leg is done at a fraction of the step.
func (l *Leg) share(fraction float64) float64 {
	switch {
	case l.Start == 0:
		return fraction
	case fraction >= 1:
		return 1
	case fraction <= l.Start:
		return 0
	}
	return (fraction - l.Start) / (1 - l.Start)
}

// rate returns the share of the leg that one whole step would cover.
func (l *Leg) rate() float64 {
	if l.Start >= 1 {
		return 0
	}
	return 1 / (1 - l.Start)
}

// At returns the pose at a fraction of the step.
func (l *Leg) At(fraction float64) Pose {
	share := l.share(fraction)
	if share == 1 {
		return Pose{l.To, l.Angle}
	}
	return Pose{l.From.Add(l.Delta().Scale(share)), l.Angle - float64(l.Turn*(1-share))}
}

// A Path is how a body travelled during a step.
type Path struct {
	// Leg has the start and the end, in the world, and the whole of the turn.
	Leg
	// Arc is empty for a body that went straight from one end to the other. For
	// one that swung round with an ancestor, it has the body's own leg and then its
	// ancestors', every one relative to the next. Ancestors that stood still share one leg.
	Arc []Leg
}

// Moves reports whether the body moved or turned.
func (p *Path) Moves() bool { return p.Leg.Moves() || len(p.Arc) > 0 }

// Turns reports whether the path is more than a straight line at one angle.
func (p *Path) Turns() bool { return p.Turn != 0 || len(p.Arc) > 0 }

// At returns the pose at a fraction of the step.
func (p *Path) At(fraction float64) Pose {
	if len(p.Arc) == 0 || fraction >= 1 {
		return p.Leg.At(fraction)
	}
	pose := p.Arc[0].At(fraction)
	for i := range p.Arc[1:] {
		pose = p.Arc[i+1].At(fraction).Carry(pose)
	}
	return pose
}

// Place fills out with a shape, which stands at the end of p, as it was at a fraction of the step.
func (p *Path) Place(shape *narrow.Placed, fraction float64, out *narrow.Placed) {
	pose := p.At(fraction)
	*out = *shape
	out.Pos = pose.Pos
	if p.Turns() {
		out.Angle, out.Rot = pose.Angle, geom.NewRot(pose.Angle)
	}
}

// swings reports whether any point of a shape follows a curve. A circle's own turn moves none of its surface.
func (p *Path) swings(shape *narrow.Placed) bool {
	if !p.Turns() {
		return false
	}
	_, round := narrow.CircleRadius(shape.Shape)
	return !round || len(p.Arc) > 0
}

// Velocity returns that of the body's point at a place, per step, at a fraction of the step.
func (p *Path) Velocity(space Torus, point geom.Vec, fraction float64) geom.Vec {
	if !p.Turns() {
		return p.Delta().Scale(p.rate())
	}
	pos := p.At(fraction).Pos
	point = pos.Add(space.Shortest(point.Sub(pos)))
	legs := p.Arc
	if len(legs) == 0 {
		legs = []Leg{p.Leg}
	}
	var velocity geom.Vec
	var frame Pose // that each leg is given in, from the root's down
	for i := len(legs) - 1; i >= 0; i-- {
		leg := &legs[i]
		velocity = velocity.AddScaled(geom.NewRot(frame.Angle).Apply(leg.Delta()), leg.rate())
		frame = frame.Carry(leg.At(fraction))
		velocity = velocity.AddScaled(point.Sub(frame.Pos).Left(), float64(leg.Turn*leg.rate()))
	}
	return velocity
}

// Reset makes p one straight leg, and keeps the memory of its arc.
func (p *Path) Reset(leg Leg) { p.Leg, p.Arc = leg, p.Arc[:0] }

// SetLine is Reset, field by field. To copy a Leg that was just built makes the
// processor wait, as it reads in wide words what was written in narrow ones.
func (p *Path) SetLine(from, to geom.Vec, angle, turn, start float64) {
	p.From, p.To, p.Angle, p.Turn, p.Start = from, to, angle, turn, start
	p.Arc = p.Arc[:0]
}

// ArcEnd returns the pose that the legs in Arc lead to.
func (p *Path) ArcEnd() (end Pose) {
	for i := range p.Arc {
		end = p.Arc[i].At(1).Carry(end)
	}
	return end
}

// Join works out p's ends from the legs in Arc, for a body that now stands at
// end. If no ancestor turns, the legs add up to a straight line.
func (p *Path) Join(end Pose) {
	p.Leg = Still(end)
	swings := false
	for i := range p.Arc {
		p.Start = max(p.Start, p.Arc[i].Start)
		swings = swings || i > 0 && p.Arc[i].Turn != 0
	}
	var first, last Pose
	for i := range p.Arc {
		leg := &p.Arc[i]
		from := leg.At(p.Start)
		first, last = from.Carry(first), leg.At(1).Carry(last)
		p.Turn += leg.Angle - from.Angle
	}
	// On a torus, the legs may lead to another image of the body than the one that lies within it.
	shift := end.Pos.Sub(last.Pos)
	if first.Pos != last.Pos {
		p.From = first.Pos.Add(shift)
	}
	if !swings {
		p.Arc = p.Arc[:0]
		return
	}
	root := &p.Arc[len(p.Arc)-1]
	root.From, root.To = root.From.Add(shift), root.To.Add(shift)
}

// RadiusAbout returns how far a box reaches from a point.
func RadiusAbout(box geom.Rect, p geom.Vec) float64 {
	low, high := box.Min.Sub(p).Abs(), box.Max.Sub(p).Abs()
	return geom.Vec{X: max(low.X, high.X), Y: max(low.Y, high.Y)}.Len()
}
