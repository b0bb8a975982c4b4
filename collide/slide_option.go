package collide

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/mover"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/store"
)

// A SlideOption configures [Slide] or [SlideAll].
type SlideOption struct {
	which   slideSetting
	vector  geom.Vec
	number  float64
	goType  reflect.Type
	weigher weigher
	ground  *store.Body
	solid   solidOptions
}

// solidOptions holds the arguments of [Solid]. A slice would keep SlideOption
// from being compared, and would be allocated in every call.
type solidOptions struct {
	count int
	first [4]QueryOption
	rest  *[]QueryOption
}

func (s *solidOptions) appendTo(list []query.Option) []query.Option {
	list = append(list, unwrap(s.first[:s.count])...)
	if s.rest != nil {
		list = append(list, unwrap(*s.rest)...)
	}
	return list
}

type slideSetting uint8

const (
	setUp slideSetting = 1 + iota
	setMaxSlope
	setSnap
	setStepUp
	setCarry
	setOneWay
	setSolid
	setRide
	setNudge
	setWeight
	setPush
)

var settingNames = [...]string{
	setUp: "Up", setMaxSlope: "MaxSlope", setSnap: "Snap", setStepUp: "StepUp", setCarry: "Carry",
	setOneWay: "OneWay", setRide: "Ride", setNudge: "Nudge", setPush: "Push",
}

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
// from one, whatever its shape and speed. The default is 0.
func StepUp(height float64) SlideOption { return SlideOption{which: setStepUp, number: height} }

// Carry first takes the body along with its Ground, which has just moved by
// delta. It meets walls and slopes as a walk does, but not its own ground, and
// does not count as a jump.
func Carry(delta mgl64.Vec2) SlideOption {
	return SlideOption{which: setCarry, vector: geom.From(delta)}
}

// OneWay makes every P a platform that is solid only when landed on from above.
// One that moves should be swept, so that it catches a body whose feet it has
// just passed. Several OneWay options all apply, and P may be an interface.
func OneWay[P any]() SlideOption { return SlideOption{which: setOneWay, goType: reflect.TypeFor[P]()} }

// Push makes every P a solid that gives way. It slides ahead of the body among the same
// solids, and pushes the next P in turn, so a row moves at the body's full speed until one
// is blocked. With [Up] it is pushed only sideways, and does not fall. A P that is pushed is
// among the result's Hits, and is a Wall only if it held the body back. Several Push options all apply.
func Push[P any]() SlideOption { return SlideOption{which: setPush, goType: reflect.TypeFor[P]()} }

// Solid narrows what is solid, one-way platforms too, as the options narrow a
// query. Several Solid options all apply.
func Solid(opts ...QueryOption) SlideOption {
	opt := SlideOption{which: setSolid}
	opt.solid.count = copy(opt.solid.first[:], opts)
	if len(opts) > opt.solid.count {
		opt.solid.rest = new(slices.Clone(opts[opt.solid.count:]))
	}
	return opt
}

// Ride first takes the body along with its ground, which is usually the Ground of
// its last slide. It follows the ground's point under the middle of its foot, and
// is never turned itself. A ground that is nil or removed gives nothing.
//
// If the body's last slide ended on that ground, it follows every [Body.Move] and
// [Turn] of the ground since then. Otherwise it follows the ground's swept motion in
// this frame. A SetPos of either forgets earlier motion. A [Carry] that is not zero
// adds to the Ride of a swept ground, and takes the place of any other.
func Ride(ground Object) SlideOption { return SlideOption{which: setRide, ground: stateOf(ground)} }

// Nudge lets the body step aside by up to this much to clear a corner that it
// runs into, by the smallest step that does. With [Up] it clears only the
// corners of ceilings, sideways. The default is 0.
func Nudge(distance float64) SlideOption { return SlideOption{which: setNudge, number: distance} }

// apply puts the option in a slide's request, or in the query for its solids.
func (opt *SlideOption) apply(req *mover.Slide, q *query.Query) error {
	switch opt.which {
	case setUp:
		if !opt.vector.InRange() || opt.vector == (geom.Vec{}) {
			return fmt.Errorf("Up(%v) is not a direction", opt.vector.Array())
		}
		req.Up = opt.vector.Unit()
	case setMaxSlope:
		if !(opt.number >= 0 && opt.number < math.Pi/2) {
			return fmt.Errorf("MaxSlope(%v) needs radians from 0 to below π/2", opt.number)
		}
		req.Steepest = mover.SlopeLimit(opt.number)
	case setSnap:
		return opt.setLength(&req.Snap, "Snap", "distance")
	case setStepUp:
		return opt.setLength(&req.StepUp, "StepUp", "height")
	case setNudge:
		return opt.setLength(&req.Nudge, "Nudge", "distance")
	case setCarry:
		req.Carry = opt.vector
	case setOneWay:
		q.Also = append(q.Also, q.Rules.Select(opt.goType))
	case setPush:
		q.Pushed = append(q.Pushed, q.Rules.Select(opt.goType))
	case setSolid:
		var room [len(opt.solid.first)]query.Option
		req.Narrow(opt.solid.appendTo(room[:0]))
	case setWeight:
		return errors.New("Weight is an option of SlideAll; to move what is in the way, use Push")
	case setRide:
		return opt.checkGround(q.Store)
	}
	return nil
}

func (opt *SlideOption) setLength(field *float64, name, meaning string) error {
	if !geom.IsSize(opt.number) {
		return fmt.Errorf("%s(%v) needs a finite %s of 0 or more", name, opt.number, meaning)
	}
	*field = opt.number
	return nil
}

func (opt *SlideOption) checkGround(s *store.Store) error {
	if opt.ground == nil || opt.ground.Store() == nil {
		return nil
	}
	opt.ground.CheckOriginal()
	if opt.ground.Store() != s {
		return errors.New("the ground given to Ride is in another world")
	}
	return nil
}
