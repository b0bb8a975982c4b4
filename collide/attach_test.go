package collide_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func attach(s *scene, child, parent collide.Object, right float64) {
	s.t.Helper()
	require.NoError(s.t, s.Attach(child, parent, shapes.Pose{Pos: vec{right, 0}}))
}

// newFamily returns a hero at (10, 10), a hand 2 to its right, and a sword 1 beyond that.
func newFamily(s *scene) (hero *ship, hand *rock, sword *bullet) {
	hero, hand, sword = put[ship](s, "hero", unit, 10, 10), put[rock](s, "hand", unit, 0, 0), put[bullet](s, "sword", unit, 0, 0)
	attach(s, sword, hand, 1)
	attach(s, hand, hero, 2)
	return hero, hand, sword
}

func TestChildrenFollowAtOnce(t *testing.T) {
	s := newScene(t)
	hero, hand, sword := newFamily(s)
	assertAt(t, vec{13, 10}, sword)
	assert.Same(t, hand, collide.ParentOf(sword))
	assert.Nil(t, collide.ParentOf(hero))

	hero.Move(vec{5, 0})
	collide.Turn(hero, math.Pi/2)
	assertAt(t, vec{15, 13}, sword)
	assert.InDelta(t, math.Pi/2, sword.Angle(), 1e-12)
	assert.Equal(t, []*bullet{sword}, slices.Collect(collide.At[*bullet](s.World, vec{15, 13.9})))

	// A child's setters take world coordinates, and change only its offset.
	hand.SetPos(vec{15, 6})
	hand.SetAngle(0)
	assertAt(t, vec{15, 10}, hero)
	assertAt(t, vec{16, 6}, sword)
	hero.SetAngle(math.Pi)
	assertAt(t, vec{19, 11}, sword)

	require.True(t, s.Detach(hand))
	require.False(t, s.Detach(hand))
	hero.SetPos(vec{})
	hand.Move(vec{1, 0})
	assertAt(t, vec{20, 11}, sword)
}

func TestOffsetNeverWraps(t *testing.T) {
	s := newScene(t, collide.Wrap(20, 20))
	hero, far := put[ship](s, "hero", unit, 10, 10), put[rock](s, "far", unit, 0, 0)
	attach(s, far, hero, 15)
	assertAt(t, vec{5, 10}, far)
	collide.Turn(hero, math.Atan2(3, 4))
	assertAt(t, vec{2, 19}, far)
}

func TestFamilyNeverTouchesItself(t *testing.T) {
	s := newScene(t)
	noteAll[collide.Object, collide.Object](s)
	hero, hand, sword := newFamily(s)
	s.step("")
	s.collide(hand, sword, false, "")
	assert.Equal(t, vec{9, 0}, collide.Slide[collide.Object](s.World, hero, vec{9, 0}).Moved)
	assert.Equal(t, []*rock{hand}, slices.Collect(collide.At[*rock](s.World, hand.Pos(), collide.Skip(sword))))
	assert.Empty(t, slices.Collect(collide.At[collide.Object](s.World, sword.Pos(), collide.Skip(hand))))

	s.Detach(sword)
	s.step("begin hand sword, touch hand sword")
	attach(s, sword, hero, 3)
	s.step("end hand sword")
}

func TestRemovingAParentRemovesItsChildren(t *testing.T) {
	s := newScene(t)
	noteAll[*bullet, *wall](s)
	hero, hand, sword := newFamily(s)
	put[wall](s, "w", unit, 14, 10)
	s.step("begin sword w, touch sword w")
	s.Remove(hand)
	assert.True(t, s.Has(hero))
	assert.False(t, s.Has(sword))
	assert.Same(t, hero, collide.ParentOf(hand), "the end of the sword may ask for it")
	s.step("end sword w")
	assert.Nil(t, collide.ParentOf(hand))
	assert.Nil(t, collide.ParentOf(sword))

	require.NoError(t, s.Add(sword, unit, vec{}))
	hero.Move(vec{1, 0})
	assertAt(t, vec{}, sword)
}

func TestSweptChildFollowsTheArcOfAParentThatIsNotSwept(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*bullet, *wall](s, "cuts"))
	hero, _, sword := newFamily(s)
	sword.SetSwept(true)
	put[wall](s, "on the arc", pellet, 10, 13)
	put[wall](s, "on the chord", pellet, 10, 10)
	put[wall](s, "on the way", pellet, 7, 30)
	collide.Turn(hero, math.Pi)
	s.step("cuts sword on the arc")
	hero.Move(vec{0, 40})
	s.step("cuts sword on the way")
	hero.SetPos(vec{10, 10})
	s.step("")
}

func TestRewindingAChildLeavesItsParent(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(_ *bullet, _ *wall, c *collide.Contact) { c.Rewind() })
	hero, _, sword := newFamily(s)
	sword.SetSwept(true)
	put[wall](s, "w", plank, 20.5, 10)
	hero.Move(vec{30, 0})
	s.step("")
	assertAt(t, vec{40, 10}, hero)
	assertAt(t, vec{19, 10}, sword)
	hero.Move(vec{-1, 0})
	assertAt(t, vec{18, 10}, sword)
}

func TestChildrenFollowInsideAHandler(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(hero *ship, _ *wall, _ *collide.Contact) { hero.Move(vec{0, 9}) })
	collide.OnBegin(s, note[*bullet, *wall](s, "cuts"))
	newFamily(s)
	put[wall](s, "deep", unit, 9.5, 10)
	put[wall](s, "shallow", unit, 14.9, 10)
	s.step("")
}

func TestBadAttachIsAnErrorAndChangesNothing(t *testing.T) {
	s := newScene(t)
	hero, hand, sword := newFamily(s)
	stranger := put[ship](newScene(t), "stranger", unit, 0, 0)
	for want, err := range map[string]error{
		"cycle":            s.Attach(hero, sword, shapes.Pose{}),
		"make a cycle":     s.Attach(hand, hand, shapes.Pose{}),
		"another world":    s.Attach(sword, stranger, shapes.Pose{}),
		"add it first":     s.Attach(&ship{}, hero, shapes.Pose{}),
		"the parent":       s.Attach(sword, nil, shapes.Pose{}),
		"(NaN, 0)":         s.Attach(sword, hero, shapes.Pose{Pos: vec{math.NaN(), 0}}),
		"the angle is NaN": s.Attach(sword, hero, shapes.Pose{Angle: math.NaN()}),
	} {
		require.ErrorContains(t, err, want)
	}
	assert.False(t, s.Detach(stranger))
	assert.Same(t, hand, collide.ParentOf(sword))
	assertAt(t, vec{13, 10}, sword)
	s.step("")
}

func TestFamilyOfAnyDepth(t *testing.T) {
	const depth = 20_000
	s := newScene(t)
	root := put[rock](s, "root", pellet, 0, 0)
	last := root
	for range depth {
		link := put[rock](s, "link", pellet, 0, 0)
		attach(s, link, last, 1)
		last = link
	}
	root.Move(vec{0, 1})
	s.step("")
	assertAt(t, vec{depth, 1}, last)
	s.Remove(root)
	assert.Zero(t, s.Len())
}
