package obstacle

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// maxNewtonSteps bounds the search for a point on a curve. A graze takes about 25.
const maxNewtonSteps = 64

// Cast returns the fraction of a move, of the given length, at which it first touches the obstacle,
// if the move would go deeper into it than the skin. A move that ends on the surface, heading
// in, counts too. A shape that starts in the obstacle may go anywhere but deeper.
func (o *Obstacle) Cast(from, delta vec, length float64) (fraction float64, ok bool) {
	s := o.set
	slack := float64(s.Skin / 4)
	if !o.Solid.Faces(delta, slack) || !o.Part.Faces(delta.Neg(), slack) {
		return 0, false
	}
	if !o.curved {
		if fraction, ok, done := o.castThin(from, delta); done {
			return fraction, ok
		}
	}
	for i := range o.planes { // most moves stay in front of some plane, which takes no division to tell
		p := &o.planes[i]
		if height, closing := p.height(from), -p.normal.Dot(delta); height > -s.Skin && (closing <= 0 || height-closing > s.Skin) {
			return 0, false
		}
	}
	// The move is deeper than the skin between the times enter and leave.
	enter, leave := 0.0, math.Inf(1)
	for i := range o.planes {
		p := &o.planes[i]
		switch height, closing := p.height(from), -p.normal.Dot(delta); {
		case closing > 0:
			fraction, enter = geom.Max(fraction, height/closing), geom.Max(enter, (height+s.Skin)/closing)
		case closing < 0:
			leave = geom.Min(leave, (height+s.Skin)/closing)
		}
	}
	if enter >= leave {
		return 0, false
	}
	if fraction == 0 {
		if gap, _ := o.Gap(from, 0); gap < slack-s.Skin {
			_, normal, open := o.Depth(from)
			return 0, open && normal.Dot(delta) < -slack && !o.IsBehindLine(from)
		}
	}
	if enter > 1+s.Least/length {
		return 0, false
	}
	if o.curved {
		return o.castCurve(from, delta, length, fraction)
	}
	return min(fraction, 1), true
}

// castThin is Cast for the cases where a move can go through the obstacle without ever being deep in
// it: one piece has no width across the move, as a probe or a spike, or the obstacle is flat. For any other case, done is false.
func (o *Obstacle) castThin(from, delta vec) (fraction float64, ok, done bool) {
	s, solid, part := o.set, o.Solid, o.Part
	if part.IsEdge() {
		if tip, tail, thin := solid.Tip(delta.Neg(), s.Margin); thin {
			fraction, ok = part.Stops(tip.Sub(from), tail.Sub(from), delta.Neg(), s.Skin)
			return fraction, ok, true
		}
	}
	if !solid.IsEdge() {
		return 0, false, false
	}
	tip, tail, thin := part.Tip(delta, s.Margin)
	if !thin && !o.flat {
		return 0, false, false
	}
	height, closing := o.planes[0].height(from), -solid.Normal.Dot(delta)
	if closing <= 0 || height-closing > s.Skin {
		return 0, false, true
	}
	if thin {
		_, ok = solid.Stops(from.Add(tip), from.Add(tail), delta, s.Skin)
	} else {
		start, end := o.Patch(from.AddScaled(delta, max(0, height/closing)), solid.Normal)
		ok = o.isInFront(height) && end-start > s.Skin
	}
	return min(max(0, height/closing), 1), ok, true
}

// castCurve finishes a cast that has reached the planes at some time. The gap is convex
// along a line, so Newton's method closes in on the surface without passing it.
func (o *Obstacle) castCurve(from, delta vec, length, time float64) (fraction float64, ok bool) {
	s, touched := o.set, false
	for range maxNewtonSteps {
		gap, normal := o.Gap(from.AddScaled(delta, time), math.Inf(1))
		closing := -normal.Dot(delta)
		if closing <= 0 {
			return 0, false
		}
		if !touched && gap > s.Crack {
			time += gap / closing
			if time > 1+s.Skin/length {
				return 0, false
			}
			continue
		}
		if !touched {
			fraction, touched = min(time, 1), true
		}
		if gap <= float64(2*s.Crack)-s.Skin {
			return fraction, true
		}
		time += (gap + s.Skin) / closing
		if time > 1+s.Least/length {
			return 0, false
		}
		if closing > length/8 && o.Solid.Radius()+o.Part.Radius() >= s.Least {
			return fraction, true // so steep an approach cannot be a graze
		}
	}
	if !touched { // only a faulty Support gets here
		fraction = min(time, 1)
	}
	return fraction, true
}
