package collide_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

func ExampleFor() {
	type Monster struct {
		collide.Body
		meta.Tag
		HP int
	}
	type Arrow struct{ collide.Body }

	enemy, err := meta.Define[Monster]("enemy")
	if err != nil {
		log.Fatal(err)
	}
	goblin, err := meta.Define[Monster]("goblin", enemy)
	if err != nil {
		log.Fatal(err)
	}

	world := collide.NewWorld()
	collide.OnBegin(collide.For(world, enemy, nil), func(m *Monster, _ *Arrow, _ *collide.Contact) {
		m.HP--
	})

	m, err := collide.SpawnAs[Monster](world, goblin, shapes.Circle{Radius: 8}, mgl64.Vec2{})
	if err != nil {
		log.Fatal(err)
	}
	m.HP = 5
	if err := world.Add(&Arrow{}, shapes.Circle{Radius: 1}, mgl64.Vec2{4, 0}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Step(), meta.Of(m), m.HP)
	// Output: <nil> goblin 4
}

// A game on an entity component system keeps its components where they are.
// Each entity that collides has one Collider, whose type stands for its role.
func ExampleSpawnAs_entityComponentSystem() {
	type Entity int
	type Collider struct {
		collide.Body
		meta.Tag
		Entity Entity
	}

	// Any ECS would do. This one is a slice for each component.
	var (
		positions  = []mgl64.Vec2{{0, 0}, {10, 0}}
		velocities = []mgl64.Vec2{{3, 0}, {0, 0}}
		colliders  = make([]*Collider, 2)
	)
	player, pickup := must(meta.Define[Collider]("player")), must(meta.Define[Collider]("pickup"))

	world := collide.NewWorld()
	for entity, role := range []*meta.Type{player, pickup} {
		c, err := collide.SpawnAs[Collider](world, role, shapes.Circle{Radius: 1}, positions[entity])
		if err != nil {
			log.Fatal(err)
		}
		c.Entity, colliders[entity] = Entity(entity), c
	}

	type Collected struct{ By, Item Entity }
	var events []Collected
	collide.OnBegin(collide.For(world, player, pickup), func(p, item *Collider, _ *collide.Contact) {
		events = append(events, Collected{p.Entity, item.Entity})
	})

	for frame := range 4 {
		for entity, c := range colliders { // the movement system
			positions[entity] = positions[entity].Add(velocities[entity])
			collide.MoveTo(c, positions[entity])
		}
		events = events[:0]
		if err := world.Step(); err != nil { // the collision system
			log.Fatal(err)
		}
		for entity, c := range colliders { // a rule may have pushed or stopped it
			positions[entity] = c.Pos()
		}
		for _, event := range events { // any later system
			fmt.Printf("frame %d: %+v\n", frame, event)
		}
	}
	// Output: frame 2: {By:0 Item:1}
}
