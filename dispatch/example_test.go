package dispatch_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
)

type Ship struct{ Lives int }
type Fighter struct{ Ship }
type Asteroid struct{ Size int }
type Comet struct{ Asteroid }

func Example() {
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(s *Ship, _ *Asteroid) { s.Lives-- })

	ship := &Ship{Lives: 3}
	handled, err := table.Call(&Comet{}, ship) // either order; a Comet is an Asteroid
	fmt.Println(handled, err, ship.Lives)
	// Output: true <nil> 2
}

func ExampleTable_Check() {
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*Comet, *Ship) {})
	dispatch.RegisterIn(table, func(*Asteroid, *Fighter) {})
	fmt.Println(errors.Is(table.Check(), dispatch.ErrAmbiguous))

	dispatch.RegisterIn(table, func(*Comet, *Fighter) {}) // settles it
	fmt.Println(table.Check())
	// Output:
	// true
	// <nil>
}

func ExampleRegisterWith() {
	type Impact struct{ Damage int }
	table := dispatch.NewTable()
	dispatch.RegisterWith(table, func(s *Ship, _ *Asteroid, hit *Impact) { s.Lives -= hit.Damage })

	ship := &Ship{Lives: 3}
	handled, err := table.CallWith(ship, &Asteroid{}, &Impact{Damage: 2})
	fmt.Println(handled, err, ship.Lives)
	// Output: true <nil> 1
}

func ExampleExtends() {
	base := dispatch.NewTable()
	dispatch.RegisterIn(base, func(*Ship, *Asteroid) { fmt.Println("crash") })
	tutorial := dispatch.NewTable(dispatch.Extends(base))
	rule := dispatch.IgnoreIn[*Ship, *Asteroid](tutorial)

	fmt.Println(tutorial.Call(&Ship{}, &Comet{}))
	rule.Remove()
	fmt.Println(tutorial.Call(&Ship{}, &Comet{}))
	// Output:
	// true <nil>
	// crash
	// true <nil>
}

func ExampleTable_Resolve() {
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*Ship, *Asteroid) { fmt.Println("any asteroid") })
	dispatch.RegisterIn(table, func(*Ship, *Comet) { fmt.Println("a comet") })

	route := table.Resolve(meta.For[Ship]().ID(), meta.For[Comet]().ID())
	for ; route.Found(); route = route.Next() {
		if _, err := route.Call(&Ship{}, &Comet{}, nil); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// a comet
	// any asteroid
}

func ExampleOrdered() {
	attacks := dispatch.NewTable(dispatch.Ordered())
	dispatch.RegisterIn(attacks, func(*Ship, *Asteroid) { fmt.Println("the ship shoots") })
	dispatch.RegisterIn(attacks, func(*Asteroid, *Ship) { fmt.Println("the asteroid rams") })

	fmt.Println(attacks.Call(&Comet{}, &Fighter{})) // the attacker, then the defender
	// Output:
	// the asteroid rams
	// true <nil>
}

func ExampleRegisterFor() {
	type Monster struct {
		meta.Tag
		HP int
	}
	undead, err := meta.Define[Monster]("undead")
	if err != nil {
		log.Fatal(err)
	}
	ghoul, err := meta.Define[Monster]("ghoul", undead)
	if err != nil {
		log.Fatal(err)
	}

	table := dispatch.NewTable()
	_, err = dispatch.RegisterFor(table, undead, nil, func(_ *Monster, s *Ship) { s.Lives-- })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Call(&Ship{}, ghoul.New())) // a ghoul is undead
	fmt.Println(table.Call(&Ship{}, &Monster{}))  // a plain Monster is not
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleFunc() {
	type Weapon struct{ Power int }
	type Torch struct{ Weapon }
	type Monster struct{ Armour int }
	type Mummy struct{ Monster }

	damage := dispatch.NewFunc[int]()
	dispatch.RegisterFunc(damage, func(w *Weapon, m *Monster) int { return w.Power - m.Armour })
	dispatch.RegisterFunc(damage, func(t *Torch, _ *Mummy) int { return 3 * t.Power }) // it burns

	torch := &Torch{Weapon{Power: 5}}
	fmt.Println(damage.Call(torch, &Monster{Armour: 2})) // 3 <nil>
	fmt.Println(damage.Call(torch, &Mummy{}))            // 15 <nil>

	_, err := damage.Call(torch, torch)
	fmt.Println(errors.Is(err, dispatch.ErrNoHandler))
	// Output:
	// 3 <nil>
	// 15 <nil>
	// true
}
