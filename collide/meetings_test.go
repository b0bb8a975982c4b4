package collide_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
)

// touching returns a scene in which a ship touches a block of ice, under rules for all rocks.
func touching(t *testing.T) (*scene, *ship, *ice) {
	s := newScene(t)
	collide.Observe(s, note[*ship, *rock](s, "seen"))
	collide.OnBegin(s, note[*ship, *rock](s, "begin"))
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	return s, put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
}

func freezing(s *scene) [2]*dispatch.Registration {
	return [2]*dispatch.Registration{collide.OnBegin(s, note[*ship, *ice](s, "freeze")), collide.OnEnd(s, note[*ship, *ice](s, "thaw"))}
}

func TestAnotherBeginAndEndRestartAMeeting(t *testing.T) {
	s, a, _ := touching(t)
	s.step("seen s i, begin s i")
	rules := freezing(s)
	assert.ErrorContains(t, s.Save(&collide.Snapshot{}), "call Step first")
	_, err := s.AppendState(nil)
	assert.ErrorContains(t, err, "call Step first")
	s.step("end s i, freeze s i")
	s.save()

	rules[0].Remove()
	rules[1].Remove()
	s.step("begin s i") // an end that has been removed does not run
	freezing(s)
	a.Move(vec{-9, 0})
	s.step("end s i")
}

func TestOtherChangesOfRulesRestartNothing(t *testing.T) {
	s, a, _ := touching(t)
	s.step("seen s i, begin s i")
	collide.Ignore[*ship, *ice](s).Remove()
	noteAll[*ship, *wall](s)
	collide.OnBegin(s, note[*ship, *ice](s, "freeze"))
	s.save()
	s.step("")
	collide.OnEnd(s, note[*ship, *ice](s, "thaw"))
	s.step("")
	s.Remove(a)
	s.step("thaw s i")
}

func TestRulesThatAHandlerChangesRestartOnlyEarlierMeetings(t *testing.T) {
	s, a, _ := touching(t)
	put[wall](s, "w", unit, 0, 1.2)
	put[ice](s, "later", unit, -1.5, 0)
	collide.OnBegin(s, func(*ship, *wall, *collide.Contact) { freezing(s) })
	s.step("seen s i, begin s i, seen s later, freeze s later")
	s.step("end s i, freeze s i")
	s.Remove(a)
	s.step("thaw s i, thaw s later")
}

func TestTheEndOfARestartHasTheLastFraction(t *testing.T) {
	s, fraction := newScene(t), 0.0
	shot, bystander := put[bullet](s, "b", unit, 0, 0), put[ship](s, "s", unit, 0, 50)
	put[wall](s, "w", unit, 7, 0)
	collide.OnBegin(s, func(_ *bullet, _ named, c *collide.Contact) {
		c.Rewind()
		bystander.Move(vec{1, 0}) // a leg that comes when no time is left in the step
	})
	collide.OnEnd(s, func(_ *bullet, _ named, c *collide.Contact) { fraction = c.Fraction })
	shot.SetSwept(true)
	bystander.SetSwept(true)
	shot.Move(vec{10, 0})
	s.step("")
	collide.Ignore[*bullet, *wall](s)
	s.step("")
	assert.InDelta(t, 0.5, fraction, 1e-9)
}

func TestRestoredContactsHaveBegunUnderThePresentRules(t *testing.T) {
	s, a, _ := touching(t)
	s.step("seen s i, begin s i")
	saved := s.save()
	freezing(s)
	s.restore(saved)
	s.step("")
	s.Remove(a)
	s.step("thaw s i")
}

func TestStepTakesOverTheMeetingsOfCollide(t *testing.T) {
	s, a, b := touching(t)
	s.collide(b, a, true, "seen s i, begin s i")
	saved := s.save()
	s.step("")
	s.collide(a, b, true, "")
	a.Move(vec{-9, 0})
	s.collide(a, b, false, "")
	s.step("end s i")

	s.restore(saved)
	s.Remove(b)
	s.step("end s i")

	s.restore(saved)
	require.NoError(t, s.EndFrame())
	s.Remove(b)
	s.step("")
}

// Handlers call Collide too, and the rules come and go. Each end must undo the begin that it was written for.
func TestBeginsAndEndsStayPairedWithCollideAndChangingRules(t *testing.T) {
	for seed := range uint64(40) {
		s, rng, open, busy := newScene(t), rand.New(rand.NewPCG(seed, 0)), map[string]int{}, false
		var objects []named
		for i := range 8 {
			objects = append(objects, put[ship](s, string(rune('a'+i)), unit, 0, 0), put[ice](s, string(rune('A'+i)), unit, 0, 0))
		}
		var ghost *dispatch.Registration
		act := func() {
			switch o := objects[rng.IntN(len(objects))]; rng.IntN(12) {
			case 0:
				if !s.Remove(o) {
					require.NoError(t, s.Add(o, unit, vec{}))
				}
			case 1:
				if ghost.Remove(); ghost == nil {
					ghost = collide.Ignore[*ship, *ice](s)
				} else {
					ghost = nil
				}
			case 2, 3, 4:
				o.self().SetPos(vec{6 * rng.Float64(), 0})
			default:
				must(s.Collide(o, objects[rng.IntN(len(objects))]))
			}
		}
		count := func(by int) func(*ship, *rock, *collide.Contact) {
			return func(a *ship, b *rock, _ *collide.Contact) {
				open[a.name+b.name] += by
				require.GreaterOrEqual(t, open[a.name+b.name], 0, "seed %d", seed)
				if !busy {
					busy = true
					act()
					busy = false
				}
			}
		}
		collide.OnBegin(s, count(1))
		collide.OnEnd(s, count(-1))
		for range 60 {
			for range rng.IntN(12) {
				act()
			}
			s.step("")
		}
		busy = true
		for _, o := range objects {
			s.Remove(o)
		}
		s.step("")
		require.NotEmpty(t, open)
		for pair, n := range open {
			require.Zero(t, n, "seed %d: %s", seed, pair)
		}
	}
}
