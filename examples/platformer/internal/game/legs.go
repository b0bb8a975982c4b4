package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
)

// How the hero moves, in tiles and frames.
const (
	runSpeed   = 0.15
	grip       = 0.02 // how quickly the speed changes on a floor
	airGrip    = 0.012
	gravity    = 0.018
	jumpSpeed  = 0.35 // which clears three tiles
	hopSpeed   = 0.14 // what is left of a jump once the key is let go
	fallSpeed  = 0.42
	graceTime  = 6 // a jump may come this late after an edge, or this early before a landing
	stepHeight = 0.25
	steepest   = 0.9 // radians, of a floor
)

var up = collide.Up(mgl64.Vec2{0, -1})

// Legs move a body by the player's input. They are a plain value, so the autopilot
// can try a move on a copy.
type Legs struct {
	Velocity mgl64.Vec2     // in tiles a frame
	Ground   collide.Object // what the body stands on, or nil

	mayJump, wantsJump int // frames of grace that are left
	holdsJump, jumping bool
}

// Step moves a body for one frame.
func (l *Legs) Step(g *Game, body collide.Object, in Input) collide.SlideResult {
	l.run(in.Run)
	l.jump(in.Jump)
	l.Velocity[1] = min(l.Velocity.Y()+gravity, fallSpeed)

	ledges := collide.OneWay[*Ledge]()
	if in.Drop {
		ledges = collide.SlideOption{}
	}
	result := collide.Slide[Solid](g.World, body, vec.Scale(l.Velocity, g.Tile),
		up, ledges, collide.Ride(l.Ground), collide.MaxSlope(steepest), collide.StepUp(stepHeight*g.Tile), collide.Nudge(stepHeight*g.Tile))

	l.Ground = result.Ground
	if result.Floor || result.Ceiling && l.Velocity.Y() < 0 {
		l.Velocity[1] = 0
	}
	if result.Wall {
		l.Velocity[0] = result.Moved.X() / g.Tile
	}
	return result
}

func (l *Legs) run(direction float64) {
	change := airGrip
	if l.Ground != nil {
		change = grip
	}
	l.Velocity[0] += mgl64.Clamp(float64(direction*runSpeed)-l.Velocity.X(), -change, change)
}

func (l *Legs) jump(held bool) {
	l.mayJump, l.wantsJump = max(l.mayJump-1, 0), max(l.wantsJump-1, 0)
	if l.Ground != nil {
		l.mayJump = graceTime
	}
	if held && !l.holdsJump {
		l.wantsJump = graceTime
	}
	l.holdsJump = held
	if l.mayJump > 0 && l.wantsJump > 0 {
		l.bounce(jumpSpeed)
		l.jumping = true
	}
	if l.jumping && !held {
		l.Velocity[1], l.jumping = max(l.Velocity.Y(), -hopSpeed), false
	}
}

// bounce sends the body up.
func (l *Legs) bounce(speed float64) {
	l.Velocity[1], l.mayJump, l.wantsJump, l.jumping = -speed, 0, 0, false
}
