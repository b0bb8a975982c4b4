package collide

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/space"
	"github.com/carom/carom/shapes"
)

// A SlideOption configures [Slide].
type SlideOption struct {
	which  slideSetting
	up     geom.Vec
	number float64
	oneWay reflect.Type
}

type slideSetting uint8

const (
	setUp slideSetting = 1 + iota
	setMaxSlope
	setSnap
	setOneWay
)

// Up says which way is up, which tells floors and ceilings from walls: {0, -1}
// in screen coordinates. Without it the view is from above, and all is wall.
func Up(dir mgl64.Vec2) SlideOption { return SlideOption{which: setUp, up: geom.From(dir)} }

// MaxSlope sets the steepest floor, in radians below a right angle; the
// default is 45°. Anything steeper is a wall, which cannot be walked up.
func MaxSlope(radians float64) SlideOption { return SlideOption{which: setMaxSlope, number: radians} }

// Snap sets how far down a body that was on the floor, and is not moving up,
// is pulled to stay on it. The default is just enough for the steepest floor
// at the body's speed. Give the height of a stair to walk down stairs, or 0 to
// fly off crests.
func Snap(distance float64) SlideOption { return SlideOption{which: setSnap, number: distance} }

// OneWay makes every P a platform that is solid only when landed on from above.
// A later OneWay replaces an earlier one; P may be an interface.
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
	// Stuck says that it began in an overlap with no way out nearby, and did not move.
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
// first pushed out. Slide runs no handler, and keeps no state between calls.
//
// With [Up], o keeps its sideways speed on floors, does not creep down them,
// and stays on them downhill. Bad input counts as a bad value given to a setter.
func Slide[T any](w *World, o Object, delta mgl64.Vec2, opts ...SlideOption) SlideResult {
	s := slider{search: newSearch[T](w, "Slide", nil)}
	b := BodyOf(o)
	if b == nil {
		w.faults.add(fmt.Errorf("collide: cannot slide %T: %w", o, errNilObject))
		return SlideResult{}
	}
	b.checkOriginal()
	if err := errors.Join(s.configure(opts), s.start(b, geom.From(delta))); err != nil {
		b.fail("Slide", err)
		return SlideResult{}
	}
	from := s.probe.Pos
	if b.state&disabled != 0 {
		s.probe.Pos = from.Add(geom.From(delta))
	} else {
		s.slide(geom.From(delta))
	}
	s.result.Moved = s.probe.Pos.Sub(from).Array()
	b.goTo(s.probe.Pos, travelling)
	return s.result
}

func (s *slider) configure(opts []SlideOption) error {
	slope := math.Pi / 4
	s.snap = -1
	for _, opt := range opts {
		switch opt.which {
		case setUp:
			if !opt.up.InRange() || opt.up == (geom.Vec{}) {
				return fmt.Errorf("Up(%v) is not a direction", opt.up.Array())
			}
			s.up = opt.up.Unit()
		case setMaxSlope:
			if slope = opt.number; !(slope >= 0 && slope < math.Pi/2) {
				return fmt.Errorf("MaxSlope(%v) needs radians from 0 to below π/2", slope)
			}
		case setSnap:
			if s.snap = opt.number; !(s.snap >= 0 && s.snap <= geom.MaxCoord) {
				return fmt.Errorf("Snap(%v) needs a finite distance of 0 or more", s.snap)
			}
		case setOneWay:
			s.also = s.world.selection(opt.oneWay)
		}
	}
	if s.also != nil && s.up == (geom.Vec{}) {
		return errors.New("OneWay needs Up, to know which side is solid")
	}
	// A slope that is built at the limit must not fall on either side of it by rounding.
	s.steepest = geom.NewRot(min(slope+1e-7, math.Pi/2-1e-3))
	return nil
}

// start puts the probe where the body stands.
func (s *slider) start(b *Body, delta geom.Vec) error {
	w := s.world
	if to := b.at.Pos.Add(delta); !to.InRange() {
		return badPosition(to)
	}
	if !w.torus.Within(delta, space.MaxLaps) {
		return errTooManyLaps
	}
	if b.world != w {
		if err := w.checkFit(*b.placed(), 1); err != nil {
			return err
		}
	}
	s.mover, s.probe = b, w.folded(b, 0)
	box := s.box()
	s.size = max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y)
	s.rounding = float64(geom.Rounding * (s.size + max(math.Abs(box.Min.X), math.Abs(box.Min.Y))))
	return nil
}
