package collide

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// A SlideOption configures [Slide].
type SlideOption struct {
	which  slideSetting
	vector geom.Vec
	number float64
	oneWay reflect.Type
}

type slideSetting uint8

const (
	setUp slideSetting = 1 + iota
	setMaxSlope
	setSnap
	setStepUp
	setCarry
	setOneWay
)

// Up says which way is up, which tells floors and ceilings from walls: {0, -1}
// in screen coordinates. Without it the view is from above, and all is wall.
func Up(dir mgl64.Vec2) SlideOption { return SlideOption{which: setUp, vector: geom.From(dir)} }

// MaxSlope sets the steepest floor, in radians below a right angle; the
// default is 45°. Anything steeper is a wall, which cannot be walked up.
func MaxSlope(radians float64) SlideOption { return SlideOption{which: setMaxSlope, number: radians} }

// Snap sets how far down a body that was on the floor, and is not moving up,
// is pulled to stay on it. The default is just enough for the steepest floor
// at the body's speed, or for a [StepUp]. Give 0 to fly off crests.
func Snap(distance float64) SlideOption { return SlideOption{which: setSnap, number: distance} }

// StepUp lets a body on the floor walk onto a step up to this high, and down
// from one. It suits a flat underside: a round one must be fast enough to get
// over the edge in one move. The default is 0.
func StepUp(height float64) SlideOption { return SlideOption{which: setStepUp, number: height} }

// Carry first takes the body along with its Ground, which has just moved by
// delta. Walls stop that too, and it does not count as a jump.
func Carry(delta mgl64.Vec2) SlideOption {
	return SlideOption{which: setCarry, vector: geom.From(delta)}
}

// OneWay makes every P a platform that is solid only when landed on from above.
// One that rises must be swept, so that it catches a body whose feet it has
// just passed. A later OneWay replaces an earlier one; P may be an interface.
func OneWay[P any]() SlideOption { return SlideOption{which: setOneWay, oneWay: reflect.TypeFor[P]()} }

// A SlideResult says how a [Slide] went.
type SlideResult struct {
	// Moved is how far the body went, recovery and snapping included.
	Moved mgl64.Vec2
	// Floor says that it ended on a floor. Wall and Ceiling say that it ran into one.
	Floor, Wall, Ceiling bool
	// Ground is what it stands on, and GroundNormal the normal there, if Floor is set.
	Ground       Object
	GroundNormal mgl64.Vec2
	// Stuck says that it began in an overlap that it could not be pushed out
	// of, as when it is crushed between two solids.
	Stuck bool

	count   int
	objects [maxSlideHits]Object
	hits    [maxSlideHits]shapes.Hit
}

// maxSlideHits is how many of a slide's hits its result keeps.
const maxSlideHits = 8

// Hits yields the first eight surfaces that the body ran into, in order. A
// hit's Fraction is the part of the whole move that was spent by then.
func (r SlideResult) Hits() iter.Seq2[Object, shapes.Hit] {
	return func(yield func(Object, shapes.Hit) bool) {
		for i := range r.count {
			if !yield(r.objects[i], r.hits[i]) {
				return
			}
		}
	}
}

// Slide moves o by delta as a character moves: it stops at every T that its
// [Filter] lets it touch, and slides along it. If o begins in an overlap, it is
// first pushed out. Slide runs no handler, and keeps no state between calls. It
// leaves o in touch with its floor and with what stopped it, for the next Step.
//
// With [Up], o keeps its sideways speed on floors, does not creep down them,
// and stays on them downhill. Bad input counts as a bad value given to a setter.
func Slide[T any](w *World, o Object, delta mgl64.Vec2, opts ...SlideOption) SlideResult {
	q := openQuery[T](w, "Slide", nil)
	defer q.Close()
	s := slider{Query: q}
	b := stateOf(o)
	if b == nil {
		w.faults.Add(fmt.Errorf("collide: cannot slide %T: %w", o, errNilObject))
		return SlideResult{}
	}
	b.CheckOriginal()
	if err := errors.Join(s.configure(opts), s.start(b, geom.From(delta))); err != nil {
		b.Fail("Slide", err)
		return SlideResult{}
	}
	from := s.Probe.Pos
	if b.Disabled() {
		s.Probe.Pos = from.Add(s.carry).Add(geom.From(delta))
	} else {
		s.slide(geom.From(delta))
	}
	s.result.Moved = s.Probe.Pos.Sub(from).Array()
	b.GoTo(s.Probe.Pos, store.Travel)
	w.store.NoteSlid(b)
	return s.result
}

func (s *slider) configure(opts []SlideOption) error {
	slope := math.Pi / 4
	s.snap = -1
	for _, opt := range opts {
		switch opt.which {
		case setUp:
			if !opt.vector.InRange() || opt.vector == (geom.Vec{}) {
				return fmt.Errorf("Up(%v) is not a direction", opt.vector.Array())
			}
			s.up = opt.vector.Unit()
		case setMaxSlope:
			if slope = opt.number; !(slope >= 0 && slope < math.Pi/2) {
				return fmt.Errorf("MaxSlope(%v) needs radians from 0 to below π/2", slope)
			}
		case setSnap:
			if s.snap = opt.number; !(s.snap >= 0 && s.snap <= geom.MaxCoord) {
				return fmt.Errorf("Snap(%v) needs a finite distance of 0 or more", s.snap)
			}
		case setStepUp:
			if s.stepUp = opt.number; !(s.stepUp >= 0 && s.stepUp <= geom.MaxCoord) {
				return fmt.Errorf("StepUp(%v) needs a finite height of 0 or more", s.stepUp)
			}
		case setCarry:
			s.carry = opt.vector
		case setOneWay:
			s.Also = s.Rules.Select(opt.oneWay)
		}
	}
	if s.Also != nil && s.up == (geom.Vec{}) {
		return errors.New("OneWay needs Up, to know which side is solid")
	}
	// A slope that is built at the limit must not fall on either side of it by rounding.
	s.steepest = geom.NewRot(min(slope+1e-7, math.Pi/2-1e-3))
	return nil
}

// start puts the probe where the body stands.
func (s *slider) start(b *store.Body, delta geom.Vec) error {
	if err := cmp.Or(s.Tester.CheckDelta(delta), s.Tester.CheckDelta(s.carry), s.Tester.CheckDelta(s.up.Scale(s.stepUp))); err != nil {
		return err
	}
	if b.Store() != s.Store {
		if err := s.Store.CheckFit(b); err != nil {
			return err
		}
	}
	s.Mover, s.Probe, s.Delta = b, b.Placed(), geom.Vec{}
	s.Probe.Pos = s.Tester.Fold(s.Probe.Pos)
	box := s.Box()
	s.size = max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y)
	s.rounding = float64(geom.Rounding * (s.size + max(math.Abs(box.Min.X), math.Abs(box.Min.Y))))
	return nil
}
