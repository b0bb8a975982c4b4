package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
)

func TestIDsAndFind(t *testing.T) {
	s := newScene(t)
	assert.Zero(t, collide.IDOf(&rock{}))
	assert.Zero(t, collide.IDOf(nil))
	a, i, r := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 0, 0), spawnNamed[rock](s, "r", 0, 0)
	assert.Equal(t, []collide.ID{1, 2, 3}, []collide.ID{collide.IDOf(a), collide.IDOf(&i.rock), collide.IDOf(r)})
	parent, ok := collide.Find[*rock](s.World, 2)
	assert.True(t, ok)
	assert.Same(t, &i.rock, parent)

	s.Remove(r)
	s.step("")
	assert.Equal(t, collide.ID(3), collide.IDOf(r))
	for _, id := range []collide.ID{0, 1, 3, 4} {
		_, ok := collide.Find[*rock](s.World, id)
		assert.False(t, ok, id)
	}
	s.Remove(a)
	require.NoError(t, s.Add(a, unit, vec{}))
	assert.Equal(t, collide.ID(4), collide.IDOf(a))
}

func TestFindAmongManyThatComeAndGo(t *testing.T) {
	s, rng := newScene(t), rand.New(rand.NewPCG(1, 2))
	objects := []named{nil} // by ID, or nil once removed
	for range 40 {
		for range rng.IntN(60) {
			objects = append(objects, put[rock](s, "", unit, 0, 0), spawnNamed[ship](s, "", 0, 0))
		}
		for id, o := range objects {
			if rng.IntN(3) == 0 && s.Remove(o) {
				objects[id] = nil
			}
		}
		s.step("")
		for id, want := range objects {
			got, ok := collide.Find[named](s.World, collide.ID(id))
			require.True(t, got == want && ok == (want != nil), id)
		}
	}
	_, ok := collide.Find[named](s.World, math.MaxUint64)
	assert.False(t, ok)
}
