package main

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

const width, height = 900, 680 // of the picture

func (g *Game) camera() ink.Camera {
	return ink.Camera{Origin: g.hero.Pos().Sub(mgl64.Vec2{width / 2, height / 2})}
}

// Inspect gives the world to the window's debug overlay.
func (g *Game) Inspect() window.Inspection {
	return window.Inspection{World: g.world, Camera: g.camera()}
}

// Draw asks the world for what is in view.
func (g *Game) Draw(picture ink.Surface) {
	s, h := g.camera().Onto(picture), &g.hero
	view, at := shapes.Box{W: width + 80, H: height + 80}, shapes.Pose{Pos: h.Pos()}
	for e := range collide.Overlap[*Enemy](g.world, view, at) {
		g.drawWalker(s, &e.Walker, e.radius, ink.Fade(e.tint, 0.8))
	}
	g.drawTorch(s)
	g.terrain.Draw(s, ink.Fade(ink.Grey, 0.55), view, at)
	for o := range collide.Overlap[collide.Object](g.world, view, at) {
		switch o := o.(type) {
		case *Shot:
			s.Line(o.Pos().Sub(o.velocity), o.Pos(), ink.Yellow)
		case *Blade:
			ink.Solid(s, o.Pose(), ink.White, mgl64.Vec2{-3, -3}, mgl64.Vec2{24, 0}, mgl64.Vec2{-3, 3})
		case *Gem:
			ink.Ring(s, o.Pose(), ink.Blue, 4, 4)
		case *Heart:
			ink.Centred(s, o.Pos().Sub(mgl64.Vec2{0, 12}), 24, ink.Green, "+")
		case *Gift:
			ink.Ring(s, o.Pose(), ink.Yellow, 14, 6)
			ink.Centred(s, o.Pos().Add(mgl64.Vec2{0, 20}), 18, ink.White, [...]string{"shots", "pierce", "blades"}[o.power])
		}
	}
	g.drawWalker(s, &h.Walker, heroRadius, ink.Green)
	if h.dash == 0 {
		ink.Ring(s, at, ink.Green, heroRadius+4, 12)
	}
	g.drawScore(picture)
}

// drawTorch lights what the hero can see, and darkens the rest. Doing so for
// several reaches makes the light fade with distance.
func (g *Game) drawTorch(s ink.Surface) {
	const far = 2 * width
	eye, glow, gloom := g.hero.Pos(), color.RGBA{R: 11, G: 7, B: 2}, color.RGBA{A: 70} // a colour with no alpha adds light
	for _, reach := range [...]float64{520, 370, 220} {
		reach += 3 * math.Sin(float64(g.frame)/5+reach) // it flickers
		g.lit = collide.Visible[*Rock](g.world, collide.View{Eye: eye, Reach: reach}, g.lit[:0])
		for j, a := range g.lit {
			b := g.lit[(j+1)%len(g.lit)]
			pastA, pastB := vec.Resize(a.Sub(eye), far), vec.Resize(b.Sub(eye), far)
			s.Fill(glow, eye, a, b)
			s.Fill(gloom, a, b, eye.Add(pastB), eye.Add(vec.Resize(pastA.Add(pastB), far)), eye.Add(pastA))
		}
	}
}

// drawWalker shows a blob that points the way it goes, and flashes when it is hurt.
func (g *Game) drawWalker(s ink.Surface, w *Walker, radius float64, tint color.RGBA) {
	if w.hurtAt > 0 && g.frame-w.hurtAt < 5 {
		tint = ink.White
	}
	p, ahead := w.Pos(), vec.Resize(cmp.Or(w.velocity, mgl64.Vec2{0, 1}), radius)
	front, back, side := p.Add(ahead.Mul(0.3)), p.Sub(ahead.Mul(0.8)), mgl64.Vec2{-ahead[1], ahead[0]}
	s.Fill(tint, p.Add(ahead), front.Add(side.Mul(0.8)), back.Add(side.Mul(0.55)), back.Sub(side.Mul(0.55)), front.Sub(side.Mul(0.8)))
}

func (g *Game) drawScore(s ink.Surface) {
	h, left := &g.hero, (night-g.frame+second-1)/second
	bar := func(y, share float64, tint color.RGBA) {
		s.Fill(tint, ink.Corners(shapes.AABB{Min: mgl64.Vec2{16, y}, Max: mgl64.Vec2{16 + 240*min(share, 1), y + 10}})...)
		ink.Frame(s, mgl64.Vec2{16, y}, mgl64.Vec2{240, 10}, tint)
	}
	ink.Shade(s, mgl64.Vec2{}, mgl64.Vec2{width, 52}, 0.8)
	bar(12, h.health/fullHealth, ink.Green)
	bar(30, float64(h.gems)/float64(h.gemsNeeded()), ink.Blue)
	ink.Centred(s, mgl64.Vec2{width / 2, 16}, 21, ink.White, fmt.Sprintf("dawn in %d:%02d", left/60, left%60))
	ink.Text(s, mgl64.Vec2{width - 230, 16}, 21, ink.Red, fmt.Sprintf("horde %4d", g.enemies))
	if g.over() {
		headline := "overrun"
		if h.health > 0 {
			headline = "dawn at last"
		}
		ink.Shade(s, mgl64.Vec2{0, 90}, mgl64.Vec2{width, 176}, 0.85)
		ink.Announce(s, mgl64.Vec2{width / 2, 110}, headline, fmt.Sprint(g.kills, " slain"), ink.Again)
	}
}
