package recipes_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func sees(world *collide.World, guard *Enemy, h *Hero) (bool, error) {
	view := collide.View{Eye: guard.Pos(), Reach: 200, Angle: guard.Angle(), Spread: math.Pi / 3}
	points := collide.Visible[*Wall](world, view, nil)
	if len(points) == 0 {
		return false, nil // the eye is in a wall
	}
	cone, err := shapes.NewPolygon(points)
	if err != nil {
		return false, err
	}
	_, seen := shapes.Contact(cone, shapes.Pose{}, h.Shape(), h.Pose())
	return seen, nil
}

func TestAVisionCone(t *testing.T) {
	world, hero := newStage(t)
	guard := addEnemy(t, world, -100, -20)
	check := func(want bool, why string) {
		t.Helper()
		seen, err := sees(world, guard, hero)
		require.NoError(t, err)
		assert.Equal(t, want, seen, why)
	}
	check(true, "in the open")
	guard.SetAngle(math.Pi)
	check(false, "behind the guard's back")
	guard.SetAngle(0)
	add(t, world, &Wall{}, shapes.Box{W: 10, H: 22}, -20, -11)
	check(true, "the head shows over a crate")
	hero.SetShape(crouching)
	check(false, "crouching behind it")
	hero.SetPos(mgl64.Vec2{110, -40})
	check(false, "out of reach")
	guard.SetPos(mgl64.Vec2{100, 8})
	check(false, "from inside the floor")
}

type Torch struct {
	at  mgl64.Vec2
	lit []mgl64.Vec2 // kept between frames, so that nothing is allocated
}

func (t *Torch) shine(world *collide.World, fillTriangle func(a, b, c mgl64.Vec2)) {
	t.lit = collide.Visible[*Wall](world, collide.View{Eye: t.at, Reach: 120}, t.lit[:0])
	for i, p := range t.lit {
		fillTriangle(t.at, p, t.lit[(i+1)%len(t.lit)])
	}
}

func TestLightAndShadow(t *testing.T) {
	world := collide.NewWorld()
	torch := &Torch{at: mgl64.Vec2{30, 40}}
	litArea := func() (area float64) {
		torch.shine(world, func(a, b, c mgl64.Vec2) { area += math.Abs(mgl64.Mat2FromCols(b.Sub(a), c.Sub(a)).Det()) / 2 })
		return area
	}
	const disc = math.Pi * 120 * 120
	assert.InEpsilon(t, disc, litArea(), 0.01)
	add(t, world, &Wall{}, shapes.Box{W: 10, H: 40}, 55, 40)
	assert.InEpsilon(t, disc*3/4+20*20, litArea(), 0.01, "a pillar shades a quarter, but for the triangle before it")
	torch.at[0] = 55
	assert.Zero(t, litArea(), "inside the pillar")
}
