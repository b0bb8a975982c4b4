// Package drive plays a scene in Carom, through the public API alone.
package drive

import (
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/shapes"
)

// A Game is a scene in a world.
type Game struct {
	World *collide.World
	// Bodies is in the scene's order.
	Bodies []*collide.Body
	// Rule is the world's one rule, the touch handler.
	Rule *dispatch.Registration

	scene    *scene.Scene
	motion   *scene.Motion
	shapes   []shapes.Shape
	spawners []spawner
	tally    scene.Tally
}

// New spawns the bodies of s in a world with that many workers.
func New(s *scene.Scene, workers int) (*Game, error) {
	list, err := Shapes(s)
	if err != nil {
		return nil, err
	}
	options := []collide.Option{collide.Workers(workers)}
	if s.Wraps {
		options = append(options, collide.Wrap(s.Side, s.Side))
	}
	g := &Game{
		World: collide.NewWorld(options...), Bodies: make([]*collide.Body, len(s.Bodies)),
		scene: s, motion: scene.NewMotion(s), shapes: list, spawners: spawnersFor(s),
	}
	g.Rule = g.addRule()
	for i := range s.Bodies {
		if err := g.spawn(i, &s.Bodies[i].State); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *Game) addRule() *dispatch.Registration {
	if g.scene.Across {
		return collide.OnTouch(g.World, func(_ *Piece, _ *Target, c *collide.Contact) { g.tally.Add(c.Normal, c.Depth) })
	}
	if g.scene.Pushes {
		return collide.OnTouch(g.World, func(a, b *Piece, c *collide.Contact) {
			g.tally.Add(c.Normal, c.Depth)
			push := c.Normal.Mul(c.Depth / 2)
			a.Move(push.Mul(-1))
			b.Move(push)
		})
	}
	return collide.OnTouch(g.World, func(_, _ *Piece, c *collide.Contact) { g.tally.Add(c.Normal, c.Depth) })
}

func (g *Game) spawn(i int, at *scene.State) error {
	model := &g.scene.Bodies[i]
	body, err := g.spawners[model.Type](g.World, g.shapes[model.Shape], at.Pos)
	if err != nil {
		return err
	}
	if g.scene.Spins {
		body.SetAngle(at.Angle)
	}
	g.Bodies[i] = body
	return nil
}

// Spawned returns how many bodies the last Step replaced.
func (g *Game) Spawned() int { return len(g.motion.Replaced) }

// Step moves the bodies one step on, and runs the handler for all that touch.
func (g *Game) Step() (scene.Tally, error) {
	g.motion.Advance()
	states := g.motion.States
	for _, i := range g.motion.Replaced {
		g.World.Remove(g.Bodies[i].Object())
		if err := g.spawn(int(i), &states[i]); err != nil {
			return scene.Tally{}, err
		}
	}
	spins := g.scene.Spins
	for i, body := range g.Bodies[:len(states)] {
		body.SetPos(states[i].Pos)
		if spins {
			body.SetAngle(states[i].Angle)
		}
	}
	g.tally = scene.Tally{}
	err := g.World.Step()
	return g.tally, err
}

// Cast finds the nearest Target along each ray.
func (g *Game) Cast(rays []scene.Ray) (hits scene.Tally) {
	for _, ray := range rays {
		if _, hit, ok := collide.Ray[*Target](g.World, ray.Origin, ray.Delta); ok {
			hits.Pairs++
			hits.Sum += hit.Fraction
		}
	}
	return hits
}
