package game

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
)

const sparkLife = 24

// A spark only shows that something happened, so it is no body.
type spark struct {
	at, velocity mgl64.Vec2
	tint         color.RGBA
	age          int
}

func (g *Game) burst(at mgl64.Vec2, tint color.RGBA, count int) {
	for i := range count {
		speed := (0.07 + 0.03*float64(i%3)) * g.Tile
		g.sparks = append(g.sparks, spark{at: at, velocity: vec.Spoke(i, count, speed), tint: tint})
	}
}

func (g *Game) moveSparks() {
	for i := range g.sparks {
		s := &g.sparks[i]
		s.at, s.velocity, s.age = s.at.Add(s.velocity), s.velocity.Add(g.Tiles(0, gravity/3)), s.age+1
	}
	g.sparks = slices.DeleteFunc(g.sparks, func(s spark) bool { return s.age >= sparkLife })
}

func (s *spark) draw(c ink.Canvas) {
	c.Line(s.at, s.at.Add(s.velocity.Mul(2)), ink.Fade(s.tint, 1-float64(s.age)/sparkLife))
}
