package collide_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A step tests circles that have only moved without reading their Bodies. These
// tests change a circle in each other way, after steps have come to know it.

// circlePair returns two circles that touch, in a world too large for one step's audit to cover.
func circlePair(t *testing.T) (s *scene, a *ship, b *rock, shake func()) {
	s = newScene(t)
	collide.OnTouch(s, note[*ship, *rock](s, "touch"))
	first := put[wall](s, "w", unit, 0, 9)
	for i := range 1000 {
		put[wall](s, "w", unit, float64(3*i), 99)
	}
	a, b = put[ship](s, "s", unit, 0, 0), put[rock](s, "r", unit, 1, 0)
	shake = func() {
		first.Move(vec{0, 0.01})
		a.Move(vec{0, 0.01})
		b.Move(vec{0, 0.01})
	}
	for range 2 {
		shake()
		s.step("touch s r")
	}
	return s, a, b, shake
}

func TestAChangeToAMovingCircleCountsAtOnce(t *testing.T) {
	for name, part := range map[string]func(s *scene, a *ship, b *rock){
		"shape": func(_ *scene, a *ship, b *rock) {
			a.SetShape(shapes.Circle{Radius: 0.1})
			b.SetShape(shapes.Circle{Radius: 0.1})
		},
		"high layer": func(_ *scene, a *ship, b *rock) {
			a.SetFilter(collide.Filter{Layers: 1 << 31})
			b.SetFilter(collide.Filter{Excludes: 1 << 31})
		},
		"family": func(s *scene, a *ship, b *rock) { require.NoError(t, s.Attach(b, a, shapes.Pose{Pos: vec{1, 0}})) },
	} {
		t.Run(name, func(t *testing.T) {
			s, a, b, shake := circlePair(t)
			var before collide.Snapshot
			require.NoError(t, s.Save(&before))
			part(s, a, b)
			for range 3 {
				shake()
				s.step("")
			}
			require.NoError(t, s.Restore(&before))
			shake()
			s.step("touch s r")
		})
	}
}

func TestCirclesOnLayersSixteenApartTouch(t *testing.T) {
	s, a, b, shake := circlePair(t)
	a.SetFilter(collide.Filter{Layers: 1 << 17})
	b.SetFilter(collide.Filter{Excludes: 1 << 1})
	for range 3 {
		shake()
		s.step("touch s r")
	}
}

func TestAnOverwrittenCircleReachesNoHandler(t *testing.T) {
	s, _, b, shake := circlePair(t)
	shake()
	*b = rock{}
	assert.ErrorContains(t, s.Step(), "a *collide_test.rock was overwritten")
	s.step("")
}
