package space

import (
	"fmt"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file says which positions, motions and shapes a space can hold.

var errTooManyLaps = fmt.Errorf("the path goes round the torus more than %d times", MaxLaps)

// CheckPosition checks a point.
func CheckPosition(p geom.Vec) error {
	if p.InRange() {
		return nil
	}
	return fmt.Errorf("the position (%v, %v) is not a finite number within ±%g", p.X, p.Y, geom.MaxCoord)
}

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// CheckAngle checks an angle.
func CheckAngle(radians float64) error {
	if IsFinite(radians) {
		return nil
	}
	return fmt.Errorf("the angle is %v", radians)
}

// CheckDelta checks a motion that is to be searched along.
func (t Torus) CheckDelta(delta geom.Vec) error {
	if !delta.InRange() {
		return fmt.Errorf("the delta (%v, %v) is not a finite number within ±%g", delta.X, delta.Y, geom.MaxCoord)
	}
	if !t.Within(delta, MaxLaps) {
		return errTooManyLaps
	}
	return nil
}

// FitsAtAnyAngle reports whether a shape is so small that turning it needs no CheckFit.
func (t Torus) FitsAtAnyAngle(shape any) bool { return !t.Wraps() || t.holdsCircleAbout(shape) }

func (t Torus) holdsCircleAbout(shape any) bool {
	diameter := 2 * narrow.Radius(shape)
	return diameter < t.Size.X && diameter < t.Size.Y
}

// CheckFit checks that a shape is at most so many times as large as the torus.
// A level that is built to be as wide as the torus fits, whatever its rounding.
func (t *Tester) CheckFit(p narrow.Placed, laps float64) error {
	if !t.Wraps() {
		return nil
	}
	t.image, t.image.Pos = p, geom.Vec{}
	box := narrow.Bounds(&t.image)
	size, slack := box.Max.Sub(box.Min), Slack(box.Reach())
	if !t.Within(geom.Vec{X: max(0, size.X-slack), Y: max(0, size.Y-slack)}, laps) {
		return fmt.Errorf("the shape is %g by %g, too large for a torus of %g by %g", size.X, size.Y, t.Size.X, t.Size.Y)
	}
	if !t.Within(box.Min, MaxLaps) {
		return fmt.Errorf("the shape lies more than %d laps of the torus from its own origin", MaxLaps)
	}
	return nil
}
