package games

import (
	"encoding/json"
	"math"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// These games do the obvious thing, and get the right result or an error.

type (
	Room struct {
		collide.Body
		visitors int
	}
	Monster struct {
		collide.Body
		meta.Tag
	}
)

var disc shapes.Shape = shapes.Circle{Radius: 1}

// heroInRoom returns a world in which a room counts its visitors.
func heroInRoom() (*collide.World, *Room, *Hero) {
	w := collide.NewWorld()
	collide.OnBegin(w, func(r *Room, _ collide.Object, _ *collide.Contact) { r.visitors++ })
	collide.OnEnd(w, func(r *Room, _ collide.Object, _ *collide.Contact) { r.visitors-- })
	return w, put(w, &Room{}, disc, V{}), put(w, &Hero{}, disc, V{})
}

func TestARuleThatWouldChangeACopyIsAnError(t *testing.T) {
	type (
		Ship struct{ collide.Body }
		Rock struct{ collide.Body }
	)
	defer dispatch.Register(func(Ship, *Rock) {}).Remove()
	w := collide.NewWorld()
	ship := put(w, &Ship{}, disc, V{})
	check(t, w.Step()) // it applies to no pair yet
	rock := put(w, &Rock{}, disc, V{})
	_, err := w.Collide(rock, ship)
	for _, err := range []error{err, w.Check(), w.Step(), w.Step()} {
		assert.Regexp(t, `defaults_test.go:\d+ takes a games.Ship by value.*take the pointer \*games.Ship`, err)
	}
}

func TestCollideBesideStepKeepsBeginsAndEndsPaired(t *testing.T) {
	w, room, hero := heroInRoom()
	for range 2 {
		assert.True(t, must(w.Collide(room, hero)))
		check(t, w.Step())
		assert.Equal(t, 1, room.visitors)
	}
	hero.SetPos(V{50, 0})
	check(t, w.Step())
	assert.Zero(t, room.visitors)
}

func TestIgnoringAPairWhileItTouchesEndsItsMeeting(t *testing.T) {
	w, room, _ := heroInRoom()
	check(t, w.Step())
	ghost := collide.Ignore[*Room, *Hero](w)
	check(t, w.Step())
	assert.Zero(t, room.visitors)
	ghost.Remove()
	check(t, w.Step())
	assert.Equal(t, 1, room.visitors)
}

func TestRemovedObjectsAreFreedWithOrWithoutStep(t *testing.T) {
	for name, endFrame := range map[string]func(*collide.World) error{
		"Step": (*collide.World).Step, "EndFrame": (*collide.World).EndFrame, "neither": func(*collide.World) error { return nil },
	} {
		w := collide.NewWorld()
		var first weak.Pointer[Ball]
		for i := range 100 {
			parent, child := must(collide.Spawn[Ball](w, disc, V{})), must(collide.Spawn[Ball](w, disc, V{}))
			check(t, w.Attach(child, parent, shapes.Pose{}))
			check(t, endFrame(w))
			w.Remove(parent)
			if i == 0 {
				first = weak.Make(parent)
			}
		}
		runtime.GC()
		assert.Nil(t, first.Value(), name)
		runtime.KeepAlive(w)
	}
}

func TestAGameThatHasStoppedSteppingFreesWhatItRemoves(t *testing.T) {
	w, room, hero := heroInRoom()
	first := weak.Make(must(collide.Spawn[Ball](w, disc, V{9, 0})))
	for range 100 {
		must(collide.Spawn[Ball](w, disc, V{9, 0}))
	}
	check(t, w.Step())
	w.Remove(hero)
	for b := range collide.All[*Ball](w) {
		w.Remove(b)
	}
	runtime.GC()
	assert.Nil(t, first.Value())
	check(t, w.Step())
	assert.Zero(t, room.visitors, "the hero was owed an end")
}

func TestRewindAfterTheStepIsAnError(t *testing.T) {
	w := collide.NewWorld()
	var deferred collide.Contact
	collide.OnBegin(w, func(_ *Ball, _ *Wall, c *collide.Contact) { deferred = *c })
	put(w, &Wall{}, disc, V{5, 0})
	put(w, swept(&Ball{}), disc, V{}).Move(V{10, 0})
	check(t, w.Step())
	deferred.Rewind()
	assert.ErrorContains(t, w.Step(), "Rewind was ignored")
}

func TestRemovingAStalePointerKillsNoOne(t *testing.T) {
	w := collide.NewWorld()
	old := must(collide.Spawn[Ball](w, disc, V{}))
	w.Remove(old)
	check(t, w.Step())
	must(collide.Spawn[Ball](w, disc, V{50, 0}))
	assert.False(t, w.Remove(old))
	assert.Equal(t, 1, w.Len())
}

func TestEndFrameReportsBadInputOnce(t *testing.T) {
	w := collide.NewWorld()
	hero := put(w, &Hero{}, disc, V{})
	for cause, slip := range map[string]func(){
		"OneWay":           func() { collide.Slide[*Wall](w, hero, V{1, 0}, oneWay) },
		"Move was ignored": func() { hero.Move(V{math.NaN(), 0}) },
		"NaN":              func() { collide.Ray[*Wall](w, V{math.NaN(), 0}, V{}) },
		"overwritten":      func() { *put(w, &Wall{}, disc, V{9, 9}) = Wall{} },
	} {
		slip()
		assert.ErrorContains(t, w.EndFrame(), cause)
		assert.NoError(t, w.EndFrame())
	}
}

func TestAShapeBehindAPointerIsCopied(t *testing.T) {
	w, blast, plank := collide.NewWorld(), &shapes.Circle{Radius: 1}, &shapes.Box{W: 2, H: 1}
	zone, hero := put(w, &Zone{}, blast, V{}), put(w, &Hero{}, disc, V{})
	hero.SetShape(plank)
	grid := must(must(shapes.NewGrid(2, 1, 2, 2, func(int, int) shapes.Shape { return blast })).With(1, 0, plank))
	compound := must(shapes.NewCompound(shapes.Part{Shape: blast}))
	blast.Radius, plank.W = 20, 20
	for _, s := range []shapes.Shape{zone.Shape(), grid.At(0, 0)} {
		assert.Equal(t, disc, s)
	}
	for _, s := range []shapes.Shape{hero.Shape(), grid.At(1, 0)} {
		assert.Equal(t, box(2, 1), s)
	}
	for p := range compound.Parts() {
		assert.Equal(t, disc, p.Shape)
	}
	assert.ErrorContains(t, w.Add(&Zone{}, (*shapes.Circle)(nil), V{}), "nil")
}

func TestSetTypeInAWorldIsAnError(t *testing.T) {
	egg, hen := must(meta.Define[Monster]("egg")), must(meta.Define[Monster]("hen"))
	w := collide.NewWorld()
	m := must(collide.SpawnAs[Monster](w, egg, disc, V{}))
	assert.ErrorContains(t, meta.SetType(m, hen), "remove the object first")
	assert.Equal(t, egg, meta.Of(m))
}

func TestAHandleInJSONIsAnError(t *testing.T) {
	_, _, hero := heroInRoom()
	for _, h := range []any{collide.HandleOf(hero), pool.Handle[Hero]{}} {
		_, err := json.Marshal(struct{ Target any }{h})
		assert.ErrorContains(t, err, "ID")
	}
}

func TestParentOfHoldsInTheLastHandlersOfAFamily(t *testing.T) {
	for name, meet := range map[string]func(w *collide.World, hero *Hero, feet *Ball, zone *Zone){
		"an end": func(w *collide.World, hero *Hero, _ *Ball, _ *Zone) {
			check(t, w.Step())
			w.Remove(hero)
			check(t, w.EndFrame())
		},
		"a begin after an observer": func(w *collide.World, hero *Hero, _ *Ball, _ *Zone) {
			collide.Observe(w, func(*Ball, *Zone, *collide.Contact) { w.Remove(hero) })
		},
		"Collide": func(w *collide.World, hero *Hero, feet *Ball, zone *Zone) {
			collide.Observe(w, func(*Ball, *Zone, *collide.Contact) { w.Remove(hero) })
			must(w.Collide(feet, zone))
		},
	} {
		w, calls := collide.NewWorld(), 0
		hero, leg, feet, zone := put(w, &Hero{}, disc, V{}), put(w, &Wall{}, disc, V{}), put(w, &Ball{}, disc, V{}), put(w, &Zone{}, disc, V{})
		check(t, w.Attach(leg, hero, shapes.Pose{}))
		check(t, w.Attach(feet, leg, shapes.Pose{}))
		handler := func(f *Ball, _ *Zone, _ *collide.Contact) {
			calls++
			require.True(t, collide.ParentOf(collide.ParentOf(f)) == hero, name)
		}
		collide.OnBegin(w, handler)
		collide.OnEnd(w, handler)
		meet(w, hero, feet, zone)
		check(t, w.Step())
		assert.Equal(t, 2, calls, name)
		assert.Nil(t, collide.ParentOf(feet), name)
	}
}
