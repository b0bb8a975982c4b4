package recipes_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type Hitbox struct {
	collide.Body
	damage float64
}
type Hurtbox struct {
	collide.Body
	factor float64
}

func TestHitAndHurtBoxes(t *testing.T) {
	world, hero := newStage(t)
	enemy := addEnemy(t, world, 60, -5)

	collide.OnBegin(world, func(hit *Hitbox, hurt *Hurtbox, _ *collide.Contact) {
		collide.ParentOf(hurt).(*Enemy).health -= hit.damage * hurt.factor
	})
	fist, head := &Hitbox{damage: 10}, &Hurtbox{factor: 2}
	err := errors.Join(
		world.Add(fist, shapes.Circle{Radius: 3}, hero.Pos()),
		world.Attach(fist, hero, shapes.Pose{Pos: mgl64.Vec2{12, -20}}),
		world.Add(head, shapes.Circle{Radius: 4}, enemy.Pos()),
		world.Attach(head, enemy, shapes.Pose{Pos: mgl64.Vec2{0, -14}}),
	)

	require.NoError(t, err)
	hero.velocity[0] = 2
	play(t, world, 20, func() { hero.walk(world) })
	assert.Equal(t, 100.0, enemy.health)
	play(t, world, 20, func() { hero.walk(world) })
	assert.Equal(t, 80.0, enemy.health)
}

type Sword struct {
	collide.Body
	struck map[collide.ID]bool // in this swing
}

func (s *Sword) startSwing() {
	s.struck = map[collide.ID]bool{}
	s.SetAngle(-math.Pi / 2)
}

func strike(s *Sword, e *Enemy, _ *collide.Contact) {
	if id := collide.IDOf(e); !s.struck[id] {
		s.struck[id] = true
		e.health -= 10
	}
}

func TestOneHitForEachSwing(t *testing.T) {
	world := collide.NewWorld()
	sword := add(t, world, &Sword{}, shapes.Segment{B: mgl64.Vec2{40, 0}}, 0, 0)
	high, low, behind := addEnemy(t, world, 20, -20), addEnemy(t, world, 30, 5), addEnemy(t, world, -30, 0)

	sword.SetSwept(true)
	collide.OnTouch(world, strike)

	for swing, frames := range []int{1, 30} {
		sword.startSwing()
		play(t, world, frames, func() { collide.Turn(sword, math.Pi/float64(frames)) })
		left := 90 - 10*float64(swing)
		assert.Equal(t, []float64{left, left, 100}, []float64{high.health, low.health, behind.health})
	}
}

func shoot(world *collide.World, h *Hero, aim mgl64.Vec2) {
	damage := 40.0
	for target := range collide.RayAll[collide.Object](world, h.Pos(), aim, collide.Skip(h)) {
		switch target := target.(type) {
		case *Wall:
			return
		case *Enemy:
			target.health -= damage
			damage /= 2
		}
	}
}

func TestPiercingShot(t *testing.T) {
	world := collide.NewWorld()
	hero := add(t, world, &Hero{}, shapes.Circle{Radius: 5}, 0, 0)
	second, first, covered := addEnemy(t, world, 40, 0), addEnemy(t, world, 20, 0), addEnemy(t, world, 80, 0)
	add(t, world, &Wall{}, shapes.Box{W: 2, H: 20}, 60, 0)
	shoot(world, hero, mgl64.Vec2{100, 0})
	assert.Equal(t, []float64{60, 80, 100}, []float64{first.health, second.health, covered.health})
}

type Bullet struct {
	collide.Body
	velocity mgl64.Vec2
}

func TestRicochet(t *testing.T) {
	world := collide.NewWorld()
	add(t, world, &Wall{}, shapes.Box{W: 1000, H: 2}, 0, -12)
	add(t, world, &Wall{}, shapes.Box{W: 1000, H: 2}, 0, 12)
	bullet := add(t, world, &Bullet{velocity: mgl64.Vec2{50, 45}}, shapes.Circle{Radius: 1}, 0, 0)

	bullet.SetSwept(true)
	collide.OnTouch(world, func(b *Bullet, _ *Wall, c *collide.Contact) {
		if into := b.velocity.Dot(c.Normal); into > 0 {
			b.velocity = b.velocity.Sub(c.Normal.Mul(2 * into))
			c.Redirect(b, b.velocity)
		}
	})

	play(t, world, 1, func() { bullet.Move(bullet.velocity) })
	requireAt(t, mgl64.Vec2{50, 5}, bullet.Pos())
	play(t, world, 2, func() { bullet.Move(bullet.velocity) })
	requireAt(t, mgl64.Vec2{150, 5}, bullet.Pos())
}

type Mirror struct{ Wall }

func laser(world *collide.World, from, beam mgl64.Vec2) []mgl64.Vec2 {
	path := []mgl64.Vec2{from}
	for range 64 {
		wall, hit, ok := collide.Ray[*Wall](world, from, beam, collide.SkipTouching())
		if !ok {
			return append(path, from.Add(beam))
		}
		path = append(path, hit.Point)
		if _, shiny := wall.Object().(*Mirror); !shiny {
			break
		}
		from, beam = hit.Point, beam.Sub(hit.Normal.Mul(2*beam.Dot(hit.Normal))).Mul(1-hit.Fraction)
	}
	return path
}

func TestLaserAndMirrors(t *testing.T) {
	world := collide.NewWorld()
	glass := shapes.Segment{A: mgl64.Vec2{-8, 0}, B: mgl64.Vec2{8, 0}}
	add(t, world, &Mirror{}, glass, 30, 0).SetAngle(math.Pi / 4)
	add(t, world, &Mirror{}, glass, 30, 40).SetAngle(-math.Pi / 4)
	add(t, world, &Wall{}, shapes.Box{W: 10, H: 10}, -25, 40)
	for length, end := range map[float64]mgl64.Vec2{100: {0, 40}, 500: {-20, 40}} {
		path := laser(world, mgl64.Vec2{}, mgl64.Vec2{length, 0})
		require.Len(t, path, 4)
		for i, want := range []mgl64.Vec2{{0, 0}, {30, 0}, {30, 40}, end} {
			requireAt(t, want, path[i])
		}
	}
}

func inSight(world *collide.World, from, to mgl64.Vec2) bool {
	_, _, blocked := collide.Ray[*Wall](world, from, world.Between(from, to), collide.SkipTouching())
	return !blocked
}

func TestLineOfSight(t *testing.T) {
	world := collide.NewWorld(collide.Wrap(200, 200))
	add(t, world, &Wall{}, shapes.Box{W: 10, H: 10}, 20, 45)
	add(t, world, &Wall{}, shapes.Box{W: 10, H: 10}, 20, 55)
	addEnemy(t, world, 35, 50) // behind the seam of the two walls
	acrossTheEdge, eye := addEnemy(t, world, 160, 50), mgl64.Vec2{5, 50}

	visible := collide.Where(func(e *Enemy) bool { return inSight(world, eye, e.Pos()) })
	target, _, ok := collide.Nearest[*Enemy](world, eye, 300, visible)

	require.True(t, ok)
	assert.Same(t, acrossTheEdge, target)
}

func explode(world *collide.World, at mgl64.Vec2, radius float64) {
	for enemy, distance := range collide.NearestAll[*Enemy](world, at, radius) {
		if inSight(world, at, enemy.Pos()) {
			enemy.health -= 100 * (1 - distance/radius)
		}
	}
}

func TestExplosionBehindCover(t *testing.T) {
	world, _ := newStage(t)
	add(t, world, &Wall{}, shapes.Box{W: 4, H: 40}, -15, -20)
	exposed, covered, far := addEnemy(t, world, 24, -18), addEnemy(t, world, -24, -18), addEnemy(t, world, 90, -5)
	explode(world, mgl64.Vec2{0, 0}, 50) // on the floor, which is no cover
	assert.InDeltaSlice(t, []float64{50, 100, 100}, []float64{exposed.health, covered.health, far.health}, near)
}
