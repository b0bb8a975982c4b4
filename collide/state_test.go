package collide_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// maker makes each object by its type's name, and calls it by its ID: a, b, c and so on.
func maker(id collide.ID, typeName string) (collide.Object, error) {
	for _, t := range []*meta.Type{meta.For[ship](), meta.For[rock](), meta.For[wall](), meta.For[bullet](), meta.For[ice]()} {
		if t.Name() == typeName {
			o := t.New().(named)
			o.self().name = string(rune('a' + id - 1))
			return o, nil
		}
	}
	return nil, errUnknownType
}

var errUnknownType = errors.New("no such type")

func (s *scene) state() []byte { return must(s.AppendState(nil)) }

// joiner returns a new scene with the state of s, and checks that the two agree.
func (s *scene) joiner() *scene {
	s.t.Helper()
	joined := newScene(s.t)
	require.NoError(s.t, joined.LoadState(s.state(), maker))
	require.Equal(s.t, s.state(), joined.state())
	require.Equal(s.t, s.Checksum(), joined.Checksum())
	return joined
}

func TestALoadedWorldKnowsWhatHasBegun(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	put[ship](s, "a", unit, 0, 0)
	put[rock](s, "b", unit, 1, 0)
	gone := spawnNamed[rock](s, "c", -1.5, 0)
	s.step("begin a b, touch a b, begin a c, touch a c")
	s.Remove(gone)

	joined := s.joiner()
	noteAll[*ship, *rock](joined)
	assert.Equal(t, 2, joined.Len())
	joined.step("end a c, touch a b")
	assert.Equal(t, collide.ID(4), collide.IDOf(put[rock](joined, "d", unit, 0, 0)))
}

func TestAnObjectThatWasAddedAgainIsMadeOnce(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	put[ship](s, "a", unit, 0, 0)
	r := put[rock](s, "r", unit, 1, 0)
	s.step("begin a r, touch a r")
	s.Remove(r)
	require.NoError(t, s.Add(r, unit, vec{1, 0}))

	joined := s.joiner()
	noteAll[*ship, *rock](joined)
	joined.step("end a c, begin a c, touch a c")
}

func TestATypeWithNoObjectKeepsItsPlace(t *testing.T) {
	s := newScene(t)
	s.Remove(put[rock](s, "a", unit, 0, 0))
	put[ship](s, "b", unit, 0, 0)
	joined := s.joiner()
	put[wall](joined, "w", unit, 0, 0)
	for range collide.All[*ship](joined.World) {
		put[rock](joined, "r", unit, 0, 0)
	}
	assert.Equal(t, []string{"r", "b", "w"}, joined.everyName())
}

func TestEqualContentGivesEqualBytes(t *testing.T) {
	tile := shapes.Box{W: 1, H: 1}
	build := func(roundabout bool) *scene {
		s := newScene(t)
		noteAll[*ship, *wall](s)
		grid := must(shapes.NewGrid(40, 3, 1, 1, func(x, _ int) shapes.Shape {
			if x == 7 && !roundabout {
				return nil
			}
			return tile
		}))
		level, early := put[wall](s, "w", grid, 0, 0), put[rock](s, "", unit, 0, 0)
		var a *ship
		if roundabout {
			s.Remove(early)
			a = spawnNamed[ship](s, "s", 90, 90) // in the slot that the rock had
			a.SetSwept(true)
			for y := range 3 {
				a.Move(vec{1, 1})
				level.SetShape(must(level.Shape().(*shapes.Grid).With(7, y, nil)))
				require.NoError(t, s.Step())
			}
			a.Move(vec{5, 5})
			a.SetPos(vec{3, 3.5})
		} else {
			a = put[ship](s, "s", unit, 3, 3.5)
			a.SetSwept(true)
			s.Remove(early)
		}
		return s
	}
	direct, roundabout := build(false), build(true)
	for _, calls := range []string{"begin s w, touch s w", "touch s w"} {
		collide.Nearest[*wall](roundabout.World, vec{}, 1)
		assert.Equal(t, direct.state(), roundabout.state())
		assert.Equal(t, direct.Checksum(), roundabout.Checksum())
		direct.step(calls)
		roundabout.step(calls)
	}
}

func TestEachShapeIsWrittenOnce(t *testing.T) {
	points := make([]vec, 500)
	for i := range points {
		points[i] = vec{float64(i), float64(i % 2)}
	}
	s := newScene(t)
	for range 10 {
		put[wall](s, "w", must(shapes.NewChain(points)), 0, 0)
	}
	assert.Less(t, len(s.state()), 16*len(points)+10*50)
	assert.Equal(t, append([]byte("mine"), s.state()...), must(s.AppendState([]byte("mine"))))
}

// lozenge is a custom shape.
type lozenge struct{ shapes.Capsule }

func TestTheGameSetsCustomShapes(t *testing.T) {
	custom := must(shapes.NewCompound(shapes.Part{Shape: unit}, shapes.Part{Shape: lozenge{shapes.Capsule{B: vec{5, 0}, Radius: 1}}}))
	s := newScene(t, collide.Wrap(50, 50))
	put[wall](s, "a", custom, 0, 0)
	joined := newScene(t, collide.Wrap(50, 50))
	withShape := func(shape shapes.Shape) error {
		return joined.LoadState(s.state(), func(collide.ID, string) (collide.Object, error) {
			w := &wall{}
			w.SetShape(shape)
			return w, nil
		})
	}
	assert.ErrorContains(t, joined.LoadState(s.state(), maker), "give the object a valid one with SetShape")
	assert.ErrorContains(t, withShape(lozenge{shapes.Capsule{Radius: 500}}), "too large for the torus")
	require.NoError(t, withShape(custom))
	assert.True(t, collide.Any[*wall](joined.World, unit, shapes.Pose{Pos: vec{5, 0}}))
	assert.Equal(t, s.Checksum(), joined.Checksum())
}

func TestATypeMayBeRenamed(t *testing.T) {
	s := newScene(t)
	put[rock](s, "a", unit, 0, 0)
	put[ship](s, "b", unit, 0, 0)
	joined := newScene(t)
	require.NoError(t, joined.LoadState(s.state(), func(id collide.ID, typeName string) (collide.Object, error) {
		return maker(id, strings.Replace(typeName, "rock", "ice", 1))
	}))
	_, isIce := collide.Find[*ice](joined.World, 1)
	assert.True(t, isIce)
	assert.Equal(t, []string{"a", "b"}, joined.joiner().everyName())
}

func TestBadObjectsLeaveTheWorldUnchanged(t *testing.T) {
	s := newScene(t)
	added := put[rock](s, "a", unit, 3, 0)
	put[rock](s, "b", unit, 0, 0)
	once := &rock{}
	for cause, object := range map[string]func(collide.ID) (collide.Object, error){
		"it is nil":                func(collide.ID) (collide.Object, error) { return (*rock)(nil), nil },
		"is the same":              func(collide.ID) (collide.Object, error) { return once, nil },
		"already in another world": func(collide.ID) (collide.Object, error) { return added, nil },
		"was given two types":      func(id collide.ID) (collide.Object, error) { return []collide.Object{&ship{}, once}[id-1], nil },
		`object 1, of type "collide_test.rock": no such type`: func(collide.ID) (collide.Object, error) { return nil, errUnknownType },
	} {
		empty := newScene(t)
		before := empty.state()
		assert.ErrorContains(t, empty.LoadState(s.state(), func(id collide.ID, _ string) (collide.Object, error) { return object(id) }), cause)
		assert.Equal(t, before, empty.state(), cause)
		assert.Equal(t, &rock{}, once)
		assert.NoError(t, empty.LoadState(s.state(), maker))
	}
}

func TestLoadStateNeedsAnEmptyWorldOfTheSameKind(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	a, r := put[ship](s, "a", unit, 0, 0), put[rock](s, "b", unit, 1, 0)
	s.step("begin a b, touch a b")
	state, saved, handle := s.state(), s.save(), collide.HandleOf(a)
	assert.ErrorContains(t, collide.NewWorld(collide.Wrap(9, 8)).LoadState(state, maker), "with no Wrap, and this one has Wrap(9, 8)")
	assert.ErrorContains(t, collide.NewWorld().LoadState(state, nil), "is nil")
	assert.ErrorContains(t, s.LoadState(state, maker), "it holds 2 objects")
	s.Remove(a)
	s.Remove(r)
	assert.ErrorContains(t, s.LoadState(state, maker), "owed their ends")
	s.Remove(put[wall](s, "w", unit, 0, 0))
	s.step("end a b")

	require.NoError(t, s.LoadState(state, maker))
	assert.Equal(t, state, s.state())
	_, resolves := handle.Resolve(s.World)
	assert.False(t, resolves)
	s.step("touch a b")
	s.restore(saved)
	assert.True(t, s.Has(a))
	assert.Equal(t, state, s.state())
}

func TestStateInHandlersAndLoops(t *testing.T) {
	s, refusals := newScene(t), 0
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	state := s.state()
	refused := func(why string) {
		refusals++
		b, err := s.AppendState([]byte("mine"))
		assert.Equal(t, "mine", string(b))
		assert.ErrorContains(t, err, why)
		assert.ErrorContains(t, s.LoadState(state, maker), why)
	}
	for range collide.All[*ship](s.World) {
		assert.Equal(t, state, must(s.AppendState(nil)), "it only reads")
		assert.ErrorContains(t, s.LoadState(state, maker), "inside a loop over All")
	}
	collide.OnBegin(s, func(*ship, *rock, *collide.Contact) { refused("inside a handler") })
	s.step("")
	assert.Equal(t, 1, refusals)
}

func TestWhatAppendStateRefuses(t *testing.T) {
	s := newScene(t)
	r := put[rock](s, "r", unit, 0, 0)
	*r = rock{}
	_, err := s.AppendState(nil)
	assert.ErrorContains(t, err, "was overwritten")
	assert.Error(t, s.Step())

	type rock struct{ thing }
	put[rock](s, "twin", unit, 0, 0)
	_, err = s.AppendState(nil)
	assert.ErrorContains(t, err, `two types have the name "collide_test.rock"`)
}

// The race detector is the judge of this test as much as its assertions are.
func TestManyGoroutinesReadTheState(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(_, _ *rock, _ *collide.Contact) {})
	for i := range 60 {
		put[rock](s, "r", unit, float64(i), 0).SetSwept(i%2 == 0)
	}
	for round := range 6 {
		for r := range collide.All[*rock](s.World) {
			r.Move(vec{0, r.Pos()[0] / 50})
		}
		if round%2 == 0 {
			require.NoError(t, s.Step())
		}
		state := s.state()
		sum := s.joiner().Checksum()
		s.restore(s.save()) // so that there is something to hash anew
		var readers sync.WaitGroup
		for _, read := range slices.Repeat([]func(){
			func() { assert.Equal(t, sum, s.Checksum()) },
			func() { assert.Equal(t, state, s.state()) },
			func() { assert.True(t, collide.Any[*rock](s.World, unit, shapes.Pose{})) },
			func() {
				for r := range collide.All[*rock](s.World) {
					found, _ := collide.Find[*rock](s.World, collide.IDOf(r))
					assert.Same(t, r, found)
				}
			},
		}, 3) {
			readers.Go(read)
		}
		readers.Wait()
	}
}

func TestALoopOnAnotherGoroutineDoesNotStopAppendState(t *testing.T) {
	s := newScene(t)
	put[rock](s, "r", unit, 0, 0)
	for range collide.All[*rock](s.World) {
		var other sync.WaitGroup
		other.Go(func() { assert.NotEmpty(t, s.state()) })
		other.Wait()
	}
}
