package collide_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// Restore skips the bodies that have not changed, and must not miss a change that moves no body.

func TestALevelAtRestIsNotDisturbedByRestore(t *testing.T) {
	s := newScene(t)
	for i := range 100 {
		put[wall](s, "w", unit, float64(i), 0)
	}
	a := put[ship](s, "s", unit, 0, 0)
	s.step("")
	saved := s.save()
	a.Move(vec{1, 0})
	s.step("")
	s.restore(saved)
	s.step("")
	assert.Equal(t, 1, s.Stats().Moved)
}

func TestRestoreForgetsASlideThatWentNowhere(t *testing.T) {
	s := newScene(t)
	hero, press := put[ship](s, "hero", unit, 0, 0), put[wall](s, "press", unit, 50, 0)
	press.SetSwept(true)
	s.step("")
	press.Move(vec{-1, 0})
	saved, before := s.save(), s.state()
	collide.Slide[*wall](s.World, hero, vec{})
	require.NotEqual(t, before, s.state(), "the hero has met the motion of the press")
	s.restore(saved)
	assert.Equal(t, before, s.state())
}

func TestRestoreMendsAFamilyWhoseOtherMembersRested(t *testing.T) {
	for leaver := range 4 {
		s := newScene(t)
		parent := put[ship](s, "parent", unit, 0, 0)
		var children [4]*rock // the last is attached only after the save
		for i := range children {
			children[i] = put[rock](s, "child", unit, 0, 0)
		}
		for _, child := range children[:3] {
			require.NoError(t, s.Attach(child, parent, shapes.Pose{}))
		}
		s.step("")
		saved := s.save()
		if !s.Detach(children[leaver]) {
			require.NoError(t, s.Attach(children[leaver], parent, shapes.Pose{}))
		}
		s.restore(saved)

		for _, i := range []int{2, 0, 1} {
			parent.Move(vec{1, 0})
			assert.Equal(t, parent.Pos(), children[i].Pos())
			assert.True(t, s.Detach(children[i]))
		}
		parent.Move(vec{1, 0})
		for i, x := range []float64{2, 3, 1, 0} {
			assert.Equal(t, vec{x, 0}, children[i].Pos())
		}
	}
}
