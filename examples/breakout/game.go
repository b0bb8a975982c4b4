package main

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

// Distances are in pixels with y down, and speeds in pixels a frame.
const (
	width, height        = 800, 640
	left, right, ceiling = 16, width - 16, 64 // the inside of the walls
	paddleY, paddleSpeed = height - 72, 9
	paddleReach          = 56 // from its middle to either end
	ballRadius           = 7
	serveSpeed, topSpeed = 6, 13
	minClimb             = 0.3 // the least share of the ball's speed that goes up or down
)

// Anything that collides embeds collide.Body. A type that embeds Wall is a wall
// too, so a rule for walls applies to it unless it has a rule of its own.
type (
	Ball struct {
		collide.Body
		velocity mgl64.Vec2 // zero while it waits on the paddle
		game     *Game
	}
	Wall struct {
		collide.Body
		tint color.RGBA
	}
	Brick struct {
		Wall
		hits int // that it takes to break
	}
	Paddle struct{ Wall }
	Pit    struct{ collide.Body }
)

// These are all the rules. Carom finds what meets, and calls the most specific one.
func init() {
	collide.OnBegin(collide.Global, func(b *Ball, _ *Wall, c *collide.Contact) {
		// A ball can meet two bricks at once, and the first has then turned it already.
		if into := b.velocity.Dot(c.Normal); into > 0 {
			b.velocity = b.velocity.Sub(c.Normal.Mul(2 * into))
			c.Redirect(b, b.velocity) // it flies on from the impact, within this same step
		}
	})
	collide.OnBegin(collide.Global, func(b *Ball, brick *Brick, c *collide.Contact) {
		c.Next() // the rule above
		b.game.score += 10
		brick.hits--
		if brick.hits == 0 {
			c.World.Remove(brick)
		}
	})
	collide.OnBegin(collide.Global, func(b *Ball, p *Paddle, c *collide.Contact) {
		aim := (c.Points[0].X() - p.Pos().X()) / paddleReach // from -1 to 1
		speed := min(b.velocity.Len()+0.25, topSpeed)
		b.velocity = mgl64.Vec2{1.5 * aim, -1}.Normalize().Mul(speed)
		c.Redirect(b, b.velocity)
	})
	collide.OnBegin(collide.Global, func(b *Ball, _ *Pit, _ *collide.Contact) {
		b.velocity = mgl64.Vec2{}
		b.game.lives--
	})
}

// A Game is a world, and the few things that a player keeps track of.
type Game struct {
	world        *collide.World
	ball         *Ball
	paddle       *Paddle
	score, lives int
}

func (g *Game) start() error {
	*g = Game{world: collide.NewWorld(), ball: &Ball{game: g}, paddle: &Paddle{Wall{tint: ink.White}}, lives: 3}
	g.ball.SetSwept(true) // test its whole path, so that no speed takes it through a brick
	side := shapes.Box{W: 8, H: height - ceiling}
	err := errors.Join(
		g.world.Add(g.paddle, shapes.Box{W: 2 * paddleReach, H: 14}, mgl64.Vec2{width / 2, paddleY}),
		g.world.Add(g.ball, shapes.Circle{Radius: ballRadius}, mgl64.Vec2{width / 2, paddleY - 16}),
		g.world.Add(&Wall{tint: ink.Grey}, side, mgl64.Vec2{left - 4, (ceiling + height) / 2}),
		g.world.Add(&Wall{tint: ink.Grey}, side, mgl64.Vec2{right + 4, (ceiling + height) / 2}),
		g.world.Add(&Wall{tint: ink.Grey}, shapes.Box{W: right - left + 16, H: 8}, mgl64.Vec2{width / 2, ceiling - 4}),
		g.world.Add(&Pit{}, shapes.Box{W: width, H: 8}, mgl64.Vec2{width / 2, height}),
	)
	for row, tint := range []color.RGBA{ink.Red, ink.Orange, ink.Yellow, ink.Green, ink.Blue} {
		for column := range 12 {
			brick := &Brick{Wall: Wall{tint: tint}, hits: max(1, 3-row)}
			at := mgl64.Vec2{float64(left + 32 + 64*column), float64(150 + 28*row)}
			err = errors.Join(err, g.world.Add(brick, shapes.Box{W: 58, H: 22}, at))
		}
	}
	return err
}

func (g *Game) bricks() (n int) {
	for range collide.All[*Brick](g.world) {
		n++
	}
	return n
}

func (g *Game) over() bool { return g.lives == 0 || g.bricks() == 0 }

// Update plays one frame: things move, and then Step runs the rules.
func (g *Game) Update(keys window.Keys) error {
	if keys.Enter {
		return g.start()
	}
	if g.over() {
		return nil
	}
	x := g.paddle.Pos().X() + paddleSpeed*keys.Direction().X()
	g.paddle.SetPos(mgl64.Vec2{mgl64.Clamp(x, left+paddleReach, right-paddleReach), paddleY})

	if g.ball.velocity == (mgl64.Vec2{}) {
		g.ball.SetPos(g.paddle.Pos().Sub(mgl64.Vec2{0, 16})) // unlike Move, this hits nothing on the way
		if keys.Space {
			g.ball.velocity = mgl64.Vec2{0.6, -0.8}.Mul(serveSpeed)
		}
	}
	g.ball.steepen()
	g.ball.Move(g.ball.velocity)
	return g.world.Step()
}

// steepen keeps the ball from going from side to side for ever, as the corner of a brick can send it.
func (b *Ball) steepen() {
	x, y := b.velocity.Elem()
	if speed := b.velocity.Len(); math.Abs(y) < minClimb*speed {
		b.velocity = mgl64.Vec2{math.Copysign(math.Sqrt(1-minClimb*minClimb), x), math.Copysign(minClimb, y)}.Mul(speed)
	}
}

// Draw asks the world for its objects, so the game keeps no lists of its own.
func (g *Game) Draw(s ink.Surface) {
	for wall := range collide.All[*Wall](g.world) { // bricks and the paddle too
		ink.Solid(s, wall.Pose(), wall.tint, ink.Corners(wall.Shape().Bounds(shapes.Pose{}))...)
	}
	for brick := range collide.All[*Brick](g.world) {
		if brick.hits > 1 {
			ink.Centred(s, brick.Pos().Sub(mgl64.Vec2{0, 6}), 12, brick.tint, fmt.Sprint(brick.hits))
		}
	}
	ink.Ring(s, g.ball.Pose(), ink.White, ballRadius, 12)
	ink.Text(s, mgl64.Vec2{left, 18}, 24, ink.White, fmt.Sprintf("%04d  balls %d", g.score, g.lives))
	if g.lives == 0 {
		ink.Announce(s, mgl64.Vec2{width / 2, 340}, "game over", ink.Again)
	} else if g.over() {
		ink.Announce(s, mgl64.Vec2{width / 2, 340}, "you win", ink.Again)
	}
}

// Inspect gives the world to the window's debug overlay.
func (g *Game) Inspect() window.Inspection { return window.Inspection{World: g.world} }
