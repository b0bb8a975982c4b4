package collide

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/crowd"
	"github.com/carom/carom/internal/world/query"
)

// SlideAll moves every enabled T as one crowd, seen from above. Each S that is not a T
// is solid, as for [Slide]. The Ts keep out of each other, but for a few percent of
// their size, and overlaps that they already have are eased over the next frames.
//
// It calls move once for each T, in the order of [All], before any has moved. move
// may query the world, and must not change it. SlideAll runs no handler.
//
// It takes the options [Solid] and [Weight]; with any other it moves nothing. A body
// with a bad move or weight makes no move of its own. The next Step returns the error.
func SlideAll[T Object, S any](w *World, move func(T) mgl64.Vec2, opts ...SlideOption) {
	q := openQuery[S](w, "SlideAll")
	defer q.Close()
	members := w.book.Select(reflect.TypeFor[T]())
	c := crowd.Open(q)
	defer c.Close()
	if err := configureCrowd(c, move != nil, opts); err != nil {
		w.faults.Add(fmt.Errorf("collide: SlideAll of %v was ignored: %w", reflect.TypeFor[T](), err))
		return
	}
	if slices.ContainsFunc(members.Kinds(), q.Selected.Has) {
		c.Options = append(c.Options, query.Option{Except: members})
	}
	list(w, func(o T) bool {
		if b := &o.body().state; !b.Disabled() {
			c.Add(b.Slot(), b, geom.From(move(o)))
		}
		return true
	})
	for i := range opts {
		if opts[i].which == setWeight {
			opts[i].weigher.weigh(w, c)
		}
	}
	c.Move()
}

func configureCrowd(c *crowd.Crowd, hasMove bool, opts []SlideOption) error {
	if !hasMove {
		return errors.New("its move function is nil")
	}
	for i := range opts {
		switch opt := &opts[i]; {
		case opt.which == setSolid:
			c.Options = opt.solid.appendTo(c.Options)
		case opt.which == setWeight && opt.weigher == nil:
			return errors.New("the function given to Weight is nil")
		case opt.which != setWeight && opt.which != 0:
			return fmt.Errorf("%s is an option of Slide; SlideAll takes only Solid and Weight", settingNames[opt.which])
		}
	}
	return nil
}

// Weight gives each T in a [SlideAll] a weight above 0; the default is 1. A heavier body
// pushes lighter ones aside, and one of +Inf never gives way. Of several Weight options,
// the last that applies to a body counts. The function must not change the world.
func Weight[T any](of func(T) float64) SlideOption {
	checkSelectable[T]()
	if of == nil {
		return SlideOption{which: setWeight}
	}
	return SlideOption{which: setWeight, weigher: weightOf[T](of)}
}

// A weigher is the function given to [Weight], whatever its type.
type weigher interface{ weigh(*World, *crowd.Crowd) }

type weightOf[T any] func(T) float64

func (of weightOf[T]) weigh(w *World, c *crowd.Crowd) {
	selected := w.book.Select(reflect.TypeFor[T]())
	c.Weigh(func(slot uint32) (weight float64, ok bool) {
		if !selected.Has(w.store.Entry(slot).Kind()) {
			return 0, false
		}
		object, ok := as[T](w, selected, slot)
		if ok {
			weight = of(object)
		}
		return weight, ok
	})
}
