package collide_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func (s *scene) save() *collide.Snapshot {
	s.t.Helper()
	var snapshot collide.Snapshot
	require.NoError(s.t, s.Save(&snapshot))
	return &snapshot
}

func (s *scene) restore(from *collide.Snapshot) {
	s.t.Helper()
	require.NoError(s.t, s.Restore(from))
	s.expect("")
}

func spawnNamed[T any, P interface {
	*T
	named
}](s *scene, name string, x, y float64) P {
	o := must(collide.Spawn[T, P](s.World, unit, vec{x, y}))
	o.self().name = name
	return o
}

func (s *scene) everyName() (all []string) {
	for o := range collide.All[named](s.World) {
		all = append(all, o.self().name)
	}
	return all
}

func TestRestoreBringsBackObjectsAndTheirContacts(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	a, r := put[ship](s, "s", unit, 0, 0), put[rock](s, "r", unit, 1, 0)
	s.step("begin s r, touch s r")
	saved, sum := s.save(), s.Checksum()
	for range 3 {
		a.SetPos(vec{50, 0})
		a.SetShape(shapes.Box{W: 3, H: 3})
		a.name = "renamed"
		s.Remove(r)
		later := put[rock](s, "later", unit, 50, 1)
		s.step("end renamed r, begin renamed later, touch renamed later")
		assert.NotEqual(t, sum, s.Checksum())

		s.restore(saved)
		assert.Equal(t, sum, s.Checksum())
		assert.True(t, s.Has(r))
		assert.False(t, s.Has(later))
		assert.Equal(t, shapes.Shape(unit), a.Shape())
		assert.Equal(t, []string{"r"}, names(collide.At[*rock](s.World, vec{1, 0})))
		assert.Empty(t, names(collide.At[*rock](s.World, vec{50, 1})))
		s.step("touch s r")
	}
}

func TestHandlesFromAnAbandonedFutureNeverResolve(t *testing.T) {
	s := newScene(t)
	old := spawnNamed[rock](s, "old", 0, 0)
	kept, saved := collide.HandleOf(old), s.save()
	var stale []collide.Handle[*rock]
	for range 4 {
		extra := spawnNamed[rock](s, "extra", 0, 0)
		assert.Equal(t, collide.ID(2), collide.IDOf(extra))
		s.Remove(old)
		s.step("")
		heir := spawnNamed[rock](s, "heir", 0, 0)
		for _, h := range stale {
			_, ok := h.Resolve(s.World)
			require.False(t, ok)
		}
		stale = append(stale, collide.HandleOf(extra), collide.HandleOf(heir))

		s.restore(saved)
		got, ok := kept.Resolve(s.World)
		require.True(t, ok)
		assert.Same(t, old, got)
		assert.Equal(t, "old", got.name)
	}
}

func TestAFrameThatIsHalfDoneIsRestored(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	collide.OnBegin(s, note[*bullet, *wall](s, "hit"))
	a, gone := put[ship](s, "s", unit, 0, 0), spawnNamed[rock](s, "gone", 1, 0)
	put[rock](s, "far", unit, 20, 0)
	put[wall](s, "w", unit, 50, 50)
	b := put[bullet](s, "b", unit, 0, 50)
	b.SetSwept(true)
	s.step("begin s gone, touch s gone")
	s.Remove(gone)
	a.SetPos(vec{20, 1})
	b.Move(vec{100, 0})
	saved := s.save()
	for range 3 {
		s.step("end s gone, hit b w, begin s far, touch s far")
		s.step("touch s far")
		s.restore(saved)
	}
}

func TestTheOrderOfTypesIsRestored(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *wall](s)
	s.Remove(put[rock](s, "gone", unit, 0, 0))
	put[ship](s, "s", unit, 0, 0)
	saved := s.save()
	put[bullet](s, "b", unit, 0, 0)
	s.step("")

	s.restore(saved)
	put[wall](s, "w", unit, 0, 0) // the third type, as the bullet was
	s.step("begin s w, touch s w")
	put[bullet](s, "b", unit, 0, 0)
	put[rock](s, "r", unit, 0, 0)
	assert.Equal(t, []string{"r", "s", "w", "b"}, s.everyName())
}

func TestTwoTimelinesWithAsManyChanges(t *testing.T) {
	s := newScene(t)
	r := put[rock](s, "r", unit, 0, 0)
	start := s.save()
	r.SetPos(vec{10, 0})
	s.step("")
	first := s.save()
	s.restore(start)
	r.SetPos(vec{20, 0})
	s.step("")
	s.restore(first)
	assert.Equal(t, []string{"r"}, names(collide.At[*rock](s.World, vec{10, 0})))
}

func TestBodiesAtRestMeetRulesThatCameAfterTheSave(t *testing.T) {
	for _, ruleFirst := range []bool{false, true} {
		s := newScene(t)
		put[ship](s, "s", unit, 0, 0)
		put[rock](s, "r", unit, 1, 0)
		s.step("")
		saved := s.save()
		collide.OnBegin(s, note[*ship, *rock](s, "begin"))
		if ruleFirst {
			saved = s.save()
		}
		s.step("begin s r")
		s.restore(saved)
		s.step("begin s r")
	}
}

type (
	crew    struct{ morale int }
	carrier struct {
		thing
		*crew
		cargo   [][]int
		visited map[string][]int
		escort  ship
		target  *rock
		drawn   int `carom:"-"`
	}
)

func TestAnObjectsOwnFieldsAreRestoredInPlace(t *testing.T) {
	s := newScene(t)
	c, r := put[carrier](s, "c", unit, 0, 0), &rock{}
	staff, hold, visited := &crew{morale: 5}, []int{1, 2}, map[string][]int{"a": {7}}
	c.crew, c.cargo, c.visited, c.target = staff, [][]int{hold}, visited, r
	c.escort.SetPos(vec{3, 4})
	saved := s.save()
	for i := range 2 {
		c.morale, hold[1], visited["a"][0], visited["b"], c.drawn, r.name = 0, 9, 8, nil, i+1, "changed"
		c.crew, c.cargo, c.visited, c.target = nil, nil, nil, nil
		require.NoError(t, s.Add(&c.escort, unit, vec{}))

		s.restore(saved)
		assert.Same(t, staff, c.crew)
		assert.Equal(t, 5, c.morale)
		assert.Same(t, &hold[0], &c.cargo[0][0])
		assert.Equal(t, []int{1, 2}, hold)
		assert.Equal(t, map[string][]int{"a": {7}}, visited)
		assert.Same(t, r, c.target)
		assert.Empty(t, r.name)
		assert.Equal(t, i+1, c.drawn)
		assert.False(t, s.Has(&c.escort))
		assert.Equal(t, vec{3, 4}, c.escort.Pos())
	}
}

func TestRestoreFailsWhileASavedBodyIsInAnotherWorld(t *testing.T) {
	s, other := newScene(t), newScene(t)
	c := put[carrier](s, "c", unit, 0, 0)
	saved := s.save()
	s.Remove(c)
	sum := s.Checksum()
	for _, o := range []collide.Object{c, &c.escort} {
		require.NoError(t, other.Add(o, unit, vec{}))
		assert.ErrorContains(t, s.Restore(saved), "is in another world")
		assert.Equal(t, sum, s.Checksum())
		assert.True(t, other.Remove(o))
	}
	s.restore(saved)
	assert.True(t, s.Has(c))
}

func TestAnObjectThatHadMovedOnBelongsToItsNewWorld(t *testing.T) {
	s, other := newScene(t), newScene(t)
	noteAll[*ship, *rock](s)
	a := put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	s.step("begin s r, touch s r")
	s.Remove(a)
	require.NoError(t, other.Add(a, unit, vec{}))
	saved := s.save()
	s.step("end s r")
	a.name = "moved"
	s.restore(saved)
	assert.True(t, other.Has(a))
	s.step("end moved r")
}

func TestRestoreMendsAnOverwrittenObject(t *testing.T) {
	s := newScene(t)
	r := put[rock](s, "r", unit, 5, 0)
	saved := s.save()
	s.step("")
	require.NoError(t, s.Save(saved))
	*r = rock{}
	s.restore(saved)
	assert.Equal(t, vec{5, 0}, r.Pos())

	*r = rock{}
	assert.ErrorContains(t, s.Step(), "overwritten")
	s.restore(saved)
	s.step("")
	assert.Equal(t, []string{"r"}, names(collide.At[*rock](s.World, vec{5, 0})))

	*r = rock{}
	saved = s.save()
	s.restore(saved)
	assert.Zero(t, s.Len())
	assert.ErrorContains(t, s.Step(), "overwritten")
}

func TestMisusedSnapshots(t *testing.T) {
	s := newScene(t)
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	saved := s.save()
	assert.ErrorContains(t, s.Save(nil), "nil Snapshot")
	assert.ErrorContains(t, s.Restore(nil), "nil or empty")
	assert.ErrorContains(t, s.Restore(&collide.Snapshot{}), "nil or empty")
	assert.ErrorContains(t, collide.NewWorld().Restore(saved), "another world saved")

	refusals := 0
	refused := func(why string) {
		refusals++
		assert.ErrorContains(t, s.Save(saved), why)
		assert.ErrorContains(t, s.Restore(saved), why)
	}
	for range collide.All[*ship](s.World) {
		refused("inside a loop over All")
	}
	collide.OnBegin(s, func(*ship, *rock, *collide.Contact) { refused("inside a handler") })
	s.step("")
	assert.Equal(t, 2, refusals)
}

func TestASaveOutdatesTheCopiesOfItsSnapshot(t *testing.T) {
	s := newScene(t)
	latest := s.save()
	outdated := *latest
	put[ship](s, "s", unit, 0, 0)
	require.NoError(t, s.Save(latest))
	assert.ErrorContains(t, s.Restore(&outdated), "is a copy")

	put[rock](s, "r", unit, 0, 0)
	require.NoError(t, s.Save(&outdated))
	s.restore(latest)
	assert.Equal(t, []string{"s"}, s.everyName())
}

func TestOneSnapshotServesTwoWorldsInTurn(t *testing.T) {
	var saved collide.Snapshot
	for i, name := range []string{"first", "second"} {
		s := newScene(t)
		r := put[rock](s, name, unit, float64(i), 0)
		require.NoError(t, s.Save(&saved))
		s.Remove(r)
		s.restore(&saved)
		assert.Equal(t, []string{name}, names(collide.At[*rock](s.World, vec{float64(i), 0})))
	}
}
