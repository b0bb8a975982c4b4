package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

const (
	heroRadius, fullHealth = 10, 100
	dashTime, dashRest     = 16, 2 * second
	shotRange              = 400
)

// A power is what a gift adds to.
type power int

const shots, pierce, blades power = 0, 1, 2

type (
	Hero struct {
		Walker
		powers      [3]int
		level, gems int
		dash        int // the frames until it can dash again
	}
	Shot struct {
		collide.Body
		velocity   mgl64.Vec2
		hits, life int // what it has left of each
	}
	Blade  struct{ collide.Body }
	Pickup struct{ collide.Body }
	Gem    struct{ Pickup }
	Heart  struct{ Pickup }
	Gift   struct {
		Pickup
		power power
	}
)

// addRules says what happens when two things meet. Enemies have no rule for each
// other or for the rock, so Step never tests those pairs: they are SlideAll's.
func (g *Game) addRules() {
	collide.OnTouch(g.world, func(h *Hero, e *Enemy, _ *collide.Contact) {
		if !h.dashing() && g.frame-h.hurtAt > second/3 {
			h.health, h.hurtAt = max(h.health-e.radius+3, 0), g.frame // the larger, the harder it bites
		}
	})
	collide.OnBegin(g.world, func(s *Shot, e *Enemy, _ *collide.Contact) {
		g.wound(e, 2)
		s.hits--
		if s.hits == 0 {
			g.world.Remove(s)
		}
	})
	collide.OnBegin(g.world, func(s *Shot, _ *Rock, _ *collide.Contact) { g.world.Remove(s) })
	collide.OnBegin(g.world, func(_ *Blade, e *Enemy, _ *collide.Contact) { g.wound(e, 1) })

	collide.Observe(g.world, func(_ *Hero, p *Pickup, _ *collide.Contact) { g.world.Remove(p) })
	collide.OnBegin(g.world, func(h *Hero, _ *Heart, _ *collide.Contact) { h.health = min(h.health+20, fullHealth) })
	collide.OnBegin(g.world, func(h *Hero, _ *Gem, _ *collide.Contact) { h.gems++ })
	collide.OnBegin(g.world, func(_ *Hero, gift *Gift, _ *collide.Contact) {
		g.grant(gift.power)
		for other := range collide.All[*Gift](g.world) {
			g.world.Remove(other)
		}
	})
}

func (g *Game) addHero() {
	g.hero = Hero{Walker: Walker{health: fullHealth}, powers: [3]int{shots: 1, pierce: 1}}
	g.add(&g.hero, shapes.Circle{Radius: heroRadius}, centreOf(middle))
	g.grant(blades)
}

func (g *Game) grant(p power) {
	g.hero.powers[p]++
	if n := g.hero.powers[p]; p == blades {
		blade := &Blade{}
		blade.SetSwept(true) // it cuts all along its arc
		g.add(blade, shapes.Capsule{B: mgl64.Vec2{20, 0}, Radius: 3}, g.hero.Pos())
		angle := 2.4 * float64(n) // which spreads any number of blades round the hero
		g.err = cmp.Or(g.err, g.world.Attach(blade, &g.hero, shapes.Pose{Pos: vec.Polar(angle, float64(28+3*n)), Angle: angle}))
	}
}

func (h *Hero) dashing() bool { return h.dash > dashRest }

func (h *Hero) gemsNeeded() int { return 5 + h.level*(4+2*h.level) }

// steerHero follows the keys. A dash makes the hero heavier than any enemy, so it shoves them aside.
func (g *Game) steerHero(keys window.Keys) {
	h, way := &g.hero, keys.Direction()
	h.dash = max(h.dash-1, 0)
	if keys.Space && h.dash == 0 && way != (mgl64.Vec2{}) {
		h.dash, h.velocity, h.weight = dashTime+dashRest, vec.Resize(way, 7), 1000
	}
	if !h.dashing() {
		h.velocity, h.weight = vec.Resize(way, 2.4), 4
	}
	collide.Turn(h, 0.07) // the blades are attached, and go round with it
}

// fight does all that the hero does unbidden: it shoots, draws gems in, and earns gifts.
func (g *Game) fight() {
	h := &g.hero
	if g.frame%max(18-h.level, 6) == 0 {
		g.shoot()
	}
	for s := range collide.All[*Shot](g.world) {
		s.Move(s.velocity)
		s.life--
		if s.life == 0 {
			g.world.Remove(s)
		}
	}
	for gem := range collide.Overlap[*Gem](g.world, shapes.Circle{Radius: 130}, h.Pose()) {
		gem.Move(vec.Limit(h.Pos().Sub(gem.Pos()), 6))
	}
	if _, _, waiting := collide.Nearest[*Gift](g.world, h.Pos(), shotRange); h.gems >= h.gemsNeeded() && !waiting {
		h.gems, h.level = h.gems-h.gemsNeeded(), h.level+1
		g.offerGifts()
	}
}

// offerGifts puts one of each on the nearest open cells that are well apart from the hero and from each other.
func (g *Game) offerGifts() {
	next := shots
	for _, p := range g.cave.reached {
		at := shapes.Pose{Pos: centreOf(p)}
		if next <= blades && vec.Len(at.Pos.Sub(g.hero.Pos())) > 90 && !collide.Any[*Gift](g.world, shapes.Circle{Radius: 120}, at) {
			g.add(&Gift{power: next}, shapes.Circle{Radius: 14}, at.Pos)
			next++
		}
	}
}

// shoot fires a fan of shots at the nearest enemy that no rock hides.
func (g *Game) shoot() {
	h := &g.hero
	for e := range collide.NearestAll[*Enemy](g.world, h.Pos(), shotRange) {
		aim := e.Pos().Sub(h.Pos())
		if _, _, hidden := collide.Ray[*Rock](g.world, h.Pos(), aim); hidden {
			continue
		}
		for i := range h.powers[shots] {
			spread := float64((i+1)/2*(i%2*2-1)) / 6 // 0, then to either side in turn
			s := &Shot{velocity: vec.Turn(vec.Resize(aim, 12), spread), hits: 2 * h.powers[pierce], life: shotRange / 12}
			s.SetSwept(true)
			g.add(s, shapes.Circle{Radius: 3}, h.Pos())
		}
		return
	}
}
