package main

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

// Distances are in pixels with y down, and times in frames.
const (
	second     = 60
	night      = 180 * second // how long the hero must last
	maxEnemies = 4000
)

type (
	Rock struct{ collide.Body }
	// A Walker is one of the crowd, and so is all that embeds it.
	Walker struct {
		collide.Body
		velocity       mgl64.Vec2
		weight, health float64
		hurtAt         int // the frame of its last wound
	}
	Enemy struct {
		Walker
		breed
	}
)

// A breed is what sets one kind of enemy apart.
type breed struct {
	radius, speed, mass float64
	tint                color.RGBA
}

var (
	rat   = breed{6, 1.1, 1, ink.Red}
	ghoul = breed{9, 1.45, 6, ink.Pink}
	ogre  = breed{15, 1.7, 80, ink.Orange}
)

// A Game is one night in a cave.
type Game struct {
	world   *collide.World
	random  *rand.Rand
	cave    cave
	terrain ink.Terrain
	lit     []mgl64.Vec2 // scratch for the torch
	hero    Hero

	frame, enemies, kills int
	err                   error // the first from adding an object
}

func (g *Game) start(seed uint64) error {
	*g = Game{world: collide.NewWorld(), random: rand.New(rand.NewPCG(seed, 0))}
	g.cave.dig(g.random)
	grid, err := g.cave.shape()
	if err != nil {
		return err
	}
	g.add(&Rock{}, grid, mgl64.Vec2{})
	g.terrain = ink.NewTerrain(grid, shapes.Pose{})
	g.addHero()
	g.addRules()
	return g.err
}

func (g *Game) add(o collide.Object, shape shapes.Shape, at mgl64.Vec2) {
	g.err = cmp.Or(g.err, g.world.Add(o, shape, at))
}

func (g *Game) over() bool { return g.hero.health <= 0 || g.frame == night }

// Update plays one frame: everybody chooses a way, the crowd moves as one, and Step runs the rules.
func (g *Game) Update(keys window.Keys) error {
	if keys.Enter {
		return g.start(g.random.Uint64())
	}
	if g.over() {
		return nil
	}
	g.frame++
	g.steerHero(keys)
	g.spawn()
	g.chase()
	collide.SlideAll[*Walker, *Rock](g.world,
		func(w *Walker) mgl64.Vec2 { return w.velocity },
		collide.Weight(func(w *Walker) float64 { return w.weight }))
	g.fight()
	return errors.Join(g.err, g.world.Step())
}

// spawn adds enemies out of sight: more as the night goes on, and a swarm twice a minute.
func (g *Game) spawn() {
	tries := 1 + 4*g.frame/night
	if g.frame%(30*second) == 1 {
		tries = 400 + g.frame/3
	} else if g.frame%2 == 0 {
		return
	}
	for range min(tries, maxEnemies-g.enemies) {
		at := centreOf(g.cave.reached[g.random.IntN(len(g.cave.reached))])
		if vec.Len(at.Sub(g.hero.Pos())) < 600 {
			continue
		}
		b := rat
		if roll := g.random.IntN(200 * night); roll < 5*g.frame {
			b = ogre
		} else if roll < 80*g.frame {
			b = ghoul
		}
		health := max(1, b.mass*float64(g.frame)/(80*second)) // the later, the tougher
		g.add(&Enemy{Walker{weight: b.mass, health: health}, b}, shapes.Circle{Radius: b.radius}, at)
		g.enemies++
	}
}

// chase turns each enemy along the flow field, or straight at the hero once it is close.
func (g *Game) chase() {
	if goal := cellAt(g.hero.Pos()); goal != g.cave.reached[0] {
		g.cave.flowTo(goal)
	}
	for e := range collide.All[*Enemy](g.world) {
		way := g.hero.Pos().Sub(e.Pos())
		if vec.Len(way) > 1.5*cell {
			way = g.cave.downhill(e.Pos())
		}
		e.velocity = vec.Scale(e.velocity, 0.9).Add(vec.Resize(way, 0.1*e.speed))
	}
}

// wound hurts an enemy and knocks it back. The dead may leave something behind.
func (g *Game) wound(e *Enemy, damage float64) {
	e.health, e.hurtAt = e.health-damage, g.frame
	e.velocity = e.velocity.Add(vec.Resize(e.Pos().Sub(g.hero.Pos()), 3/math.Sqrt(e.weight)))
	if e.health > 0 || !g.world.Remove(e) {
		return
	}
	g.enemies, g.kills = g.enemies-1, g.kills+1
	if luck := g.random.IntN(4); luck == 0 && e.breed == ogre {
		g.add(&Heart{}, shapes.Circle{Radius: 8}, e.Pos())
	} else if luck == 0 {
		g.add(&Gem{}, shapes.Circle{Radius: 4}, e.Pos())
	}
}
