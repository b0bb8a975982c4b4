// Package box2d plays a scene in ByteArena's Go port of Box2D 2.3. It runs the
// contact manager alone, and so pays for no solver, islands or time of impact.
package box2d

import (
	b2 "github.com/ByteArena/box2d"

	"github.com/carom/carom/bench/internal/scene"
)

// A Game is a scene in a world.
type Game struct {
	world    b2.B2World
	bodies   []*b2.B2Body // the moving ones
	scene    *scene.Scene
	motion   *scene.Motion
	listener listener
}

// New adds the bodies of s to a world.
func New(s *scene.Scene) *Game {
	g := &Game{world: b2.MakeB2World(b2.B2Vec2{}), scene: s, motion: scene.NewMotion(s)}
	g.world.SetContactListener(&g.listener)
	if s.Across {
		g.world.SetContactFilter(&b2.B2ContactFilter{})
	}
	for i, body := range s.Bodies {
		if i < len(g.motion.States) {
			// Two kinematic bodies would make no contact.
			g.bodies = append(g.bodies, g.add(body, b2.B2BodyType.B2_dynamicBody))
		} else {
			g.add(body, b2.B2BodyType.B2_staticBody)
		}
	}
	return g
}

func (g *Game) add(model scene.Body, bodyType uint8) *b2.B2Body {
	def := b2.MakeB2BodyDef()
	def.Type, def.Position, def.Angle = bodyType, vec(model.Pos), model.Angle
	body := g.world.CreateBody(&def)

	shape := g.scene.Shapes[model.Shape]
	fixtureDef := b2.MakeB2FixtureDef()
	fixtureDef.Shape = convert(shape)
	if g.scene.Across {
		fixtureDef.Filter = b2.B2Filter{CategoryBits: 1 << model.Type, MaskBits: 1 << (1 - model.Type)}
	}
	fixture := body.CreateFixtureFromDef(&fixtureDef)
	// The fixture's copy of a polygon always has the default skin, which would add pairs.
	if polygon, ok := fixture.GetShape().(*b2.B2PolygonShape); ok {
		polygon.M_radius = shape.Radius
	}
	return body
}

// convert makes a capsule a polygon of two corners with a thick skin, the nearest
// thing that Box2D has. Against other polygons its ends act as if they were square.
func convert(s scene.Shape) b2.B2ShapeInterface {
	if s.Kind == scene.Circle {
		circle := b2.NewB2CircleShape()
		circle.M_radius = s.Radius
		return circle
	}
	polygon := b2.NewB2PolygonShape()
	polygon.M_count = len(s.Points)
	for i, p := range s.Points {
		edge := b2.B2Vec2Sub(vec(s.Points[(i+1)%len(s.Points)]), vec(p))
		edge.Normalize()
		polygon.M_vertices[i], polygon.M_normals[i] = vec(p), b2.B2Vec2CrossVectorScalar(edge, 1)
	}
	return polygon
}

func vec(v scene.Vec) b2.B2Vec2 { return b2.B2Vec2{X: v[0], Y: v[1]} }

// Step moves the bodies one step on, and runs the handler for all that touch.
func (g *Game) Step() (scene.Tally, error) {
	g.motion.Advance()
	for _, i := range g.motion.Replaced {
		model := g.scene.Bodies[i]
		model.State = g.motion.States[i]
		g.world.DestroyBody(g.bodies[i])
		g.bodies[i] = g.add(model, b2.B2BodyType.B2_dynamicBody)
	}
	for i, body := range g.bodies {
		g.move(body, &g.motion.States[i])
	}
	g.listener.tally = scene.Tally{}
	g.world.M_contactManager.FindNewContacts()
	g.world.M_contactManager.Collide()
	return g.listener.tally, nil
}

// move updates the tree as the solver does. SetTransform would hide the motion from the
// tree, which stretches its boxes along it to need fewer updates.
func (g *Game) move(body *b2.B2Body, to *scene.State) {
	displacement := b2.B2Vec2Sub(vec(to.Pos), body.M_xf.P)
	body.M_xf.P = vec(to.Pos)
	if g.scene.Spins {
		body.M_xf.Q.Set(to.Angle)
	}
	fixture := body.M_fixtureList
	proxy := &fixture.M_proxies[0]
	fixture.M_shape.ComputeAABB(&proxy.Aabb, body.M_xf, 0)
	if polygon, ok := fixture.M_shape.(*b2.B2PolygonShape); ok {
		// The port takes the skin off the upper bound where it should add it,
		// which would lose a third of the pairs with a capsule.
		proxy.Aabb.UpperBound.X += 2 * polygon.M_radius
		proxy.Aabb.UpperBound.Y += 2 * polygon.M_radius
	}
	g.world.M_contactManager.M_broadPhase.MoveProxy(proxy.ProxyId, proxy.Aabb, displacement)
}

type listener struct {
	tally    scene.Tally
	manifold b2.B2WorldManifold
}

func (l *listener) PreSolve(contact b2.B2ContactInterface, _ b2.B2Manifold) {
	m := &l.manifold
	contact.GetWorldManifold(m)
	l.tally.Add(scene.Vec{m.Normal.X, m.Normal.Y}, -m.Separations[0])
}

func (*listener) BeginContact(b2.B2ContactInterface)                    {}
func (*listener) EndContact(b2.B2ContactInterface)                      {}
func (*listener) PostSolve(b2.B2ContactInterface, *b2.B2ContactImpulse) {}
