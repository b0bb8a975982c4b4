package collide_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type Engine struct{ Fuel float64 }

type Racer struct {
	collide.Body
	Coins  int
	Engine *Engine     `carom:"deep"`         // state: a rollback takes back its fuel
	Sprite image.Image `carom:"ref" json:"-"` // a rollback takes back which sprite, and not its pixels
	Drawn  int         `carom:"-" json:"-"`   // not state, so a rollback leaves it alone
}
type Token struct{ collide.Body }

// raceRules gives a world the rules that every peer has.
func raceRules(world *collide.World) *collide.World {
	collide.OnBegin(world, func(r *Racer, t *Token, c *collide.Contact) {
		r.Coins++
		c.World.Remove(t)
	})
	return world
}

// newRace starts a game with a racer at 0 and a token at 3.
func newRace() (*collide.World, *Racer) {
	world, racer := raceRules(collide.NewWorld()), &Racer{}
	check(world.Add(racer, shapes.Circle{Radius: 0.5}, mgl64.Vec2{0, 0}))
	check(world.Add(&Token{}, shapes.Circle{Radius: 0.25}, mgl64.Vec2{3, 0}))
	return world, racer
}

// advance plays one frame. All that it changes is in the world and its objects.
func advance(world *collide.World, input float64) {
	for racer := range collide.All[*Racer](world) {
		racer.Move(mgl64.Vec2{input, 0})
	}
	check(world.Step())
}

func ExampleWorld_Checksum() {
	ours, _ := newRace()
	theirs, stray := newRace()
	for frame, input := range []float64{1, 1, 1, 1} {
		if frame == 2 {
			stray.SetAngle(1e-9) // a change that only one peer makes
		}
		advance(ours, input)
		advance(theirs, input)
		if ours.Checksum() != theirs.Checksum() {
			fmt.Println("out of step in frame", frame)
			break
		}
	}
	// Output: out of step in frame 2
}

func ExampleWorld_Restore() {
	world, racer := newRace()
	inputs := []float64{1, 1, 1} // guesses, until the real ones arrive

	var before [8]collide.Snapshot // the world before each of the last frames
	play := func(from, to int) {
		for frame := from; frame < to; frame++ {
			check(world.Save(&before[frame%len(before)]))
			advance(world, inputs[frame])
		}
	}
	play(0, 3)
	fmt.Println(racer.Pos(), racer.Coins, world.Len())

	inputs[1] = -1 // the guess for frame 1 was wrong
	check(world.Restore(&before[1%len(before)]))
	play(1, 3)
	fmt.Println(racer.Pos(), racer.Coins, world.Len())
	// Output:
	// [3 0] 1 1
	// [1 0] 0 2
}

// A server tests a shot against the world that the shooter saw.
func ExampleWorld_Save() {
	world, racer := newRace()
	var then, now collide.Snapshot
	check(world.Save(&then))
	advance(world, -10)

	check(world.Save(&now))
	check(world.Restore(&then))
	target, _, hit := collide.Ray[*Racer](world, mgl64.Vec2{0, -5}, mgl64.Vec2{0, 10})
	id := collide.IDOf(target)
	check(world.Restore(&now))

	if target, alive := collide.Find[*Racer](world, id); hit && alive {
		target.Coins--
	}
	fmt.Println(racer.Pos(), racer.Coins)
	// Output: [-10 0] -1
}

// A SavedGame is the world's state, and the game's own fields by ID.
type SavedGame struct {
	World  []byte
	Racers map[collide.ID]*Racer
}

func saveGame(world *collide.World) ([]byte, error) {
	state, err := world.AppendState(nil)
	if err != nil {
		return nil, err
	}
	saved := SavedGame{World: state, Racers: map[collide.ID]*Racer{}}
	for id, racer := range collide.InState[*Racer](world) {
		saved.Racers[id] = racer
	}
	return json.Marshal(saved)
}

func loadGame(data []byte) (*collide.World, error) {
	var saved SavedGame
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	world := raceRules(collide.NewWorld())
	return world, world.LoadState(saved.World, func(id collide.ID, typeName string) (collide.Object, error) {
		switch typeName {
		case "collide_test.Racer":
			return saved.Racers[id], nil
		case "collide_test.Token":
			return &Token{}, nil
		}
		return nil, errors.New("this game has no such type")
	})
}

func ExampleWorld_LoadState() {
	host, racer := newRace()
	racer.Coins = 7
	advance(host, 2)
	guest := must(loadGame(must(saveGame(host))))

	advance(host, 1)
	advance(guest, 1)
	twin, _ := collide.Find[*Racer](guest, collide.IDOf(racer))
	fmt.Println(twin.Pos(), twin.Coins, guest.Checksum() == host.Checksum())
	// Output: [3 0] 8 true
}

// Two states that should be equal are loaded side by side, to find the objects that differ.
func ExampleWorld_AppendState() {
	first, _ := newRace()
	second, stray := newRace()
	stray.Move(mgl64.Vec2{0, 0.5})
	ours, theirs := must(loadGame(must(saveGame(first)))), must(loadGame(must(saveGame(second))))

	for a := range collide.All[collide.Object](ours) {
		b, found := collide.Find[collide.Object](theirs, collide.IDOf(a))
		if !found || collide.BodyOf(a).Pose() != collide.BodyOf(b).Pose() {
			fmt.Printf("%T %d differs\n", a, collide.IDOf(a))
		}
	}
	// Output: *collide_test.Racer 1 differs
}

func Example_zones() {
	west, racer := newRace()
	east := raceRules(collide.NewWorld())
	zones := []*collide.World{west, east}

	var stepping sync.WaitGroup
	for _, zone := range zones {
		stepping.Go(func() { advance(zone, 20) })
	}
	stepping.Wait()

	if racer.Pos().X() > 10 { // over the border
		west.Remove(racer)
		arrival := &Racer{Coins: racer.Coins}
		check(east.Add(arrival, racer.Shape(), racer.Pos()))
	}
	fmt.Println(west.Len(), east.Len())
	// Output: 1 1
}

func ExampleFind() {
	world, racer := newRace()
	id := collide.IDOf(racer) // the same on every peer, so it can be sent

	found, ok := collide.Find[*Racer](world, id)
	_, isToken := collide.Find[*Token](world, id)
	fmt.Println(id, found == racer, ok, isToken)
	// Output: 1 true true false
}
