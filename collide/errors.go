package collide

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

// ErrTooManyContacts is wrapped by the error of a Step that found more
// contacts than [MaxContacts] allows.
var ErrTooManyContacts = errors.New("too many contacts")

var errTooManyLaps = fmt.Errorf("the path goes round the torus more than %d times", space.MaxLaps)

func badPosition(p geom.Vec) error {
	return fmt.Errorf("the position (%v, %v) is not a finite number within ±%g", p.X, p.Y, geom.MaxCoord)
}

// checkDelta checks a motion that is to be searched along.
func (w *World) checkDelta(delta geom.Vec) error {
	if !delta.InRange() {
		return fmt.Errorf("the delta (%v, %v) is not a finite number within ±%g", delta.X, delta.Y, geom.MaxCoord)
	}
	if !w.torus.Within(delta, space.MaxLaps) {
		return errTooManyLaps
	}
	return nil
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func checkAngle(radians float64) error {
	if isFinite(radians) {
		return nil
	}
	return fmt.Errorf("the angle is %v", radians)
}

// fail notes that a setter was given a bad value. The first one is reported.
func (b *Body) fail(setter string, cause error) {
	if b.fault == nil {
		err := fmt.Errorf("%s was ignored: %w", setter, cause)
		b.fault = &err
		b.state |= hasFault
	}
	if b.world != nil {
		b.world.loosen(b.slot) // so that the next Step comes upon it
	}
}

// takeFault returns the error of a setter, once.
func (b *Body) takeFault(o Object) error {
	if b.fault == nil {
		return nil
	}
	err := fmt.Errorf("collide: %T: %w", o, *b.fault)
	b.fault = nil
	b.state &^= hasFault
	return err
}

// A report gathers the errors of one call. A fault in a game is often shared
// by thousands of objects, so it keeps only the first few.
type report struct {
	errs []error
	more int
}

func (r *report) add(err error) {
	const kept = 16
	switch {
	case err == nil || slices.Contains(r.errs, err):
	case len(r.errs) < kept || errors.Is(err, dispatch.ErrAmbiguous) || errors.Is(err, ErrTooManyContacts):
		r.errs = append(r.errs, err)
	default:
		r.more++
	}
}

func (r *report) forget(kind error) {
	r.errs = slices.DeleteFunc(r.errs, func(err error) bool { return errors.Is(err, kind) })
}

// take returns everything reported, and empties the report.
func (r *report) take() error {
	errs := r.errs
	if r.more > 0 {
		errs = append(errs, fmt.Errorf("collide: and %d more errors", r.more))
	}
	*r = report{}
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}
