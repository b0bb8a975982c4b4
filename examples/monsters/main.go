// Command monsters reads monsters, weapons and the rules between them from
// JSON, and prints what some attacks do. A new monster needs no Go.
//
//	go run ./examples/monsters [file.json]
//
// With no file it reads the monsters.json beside it.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

//go:embed monsters.json
var builtIn []byte

func main() {
	log.SetFlags(0)
	data := builtIn
	if len(os.Args) > 1 {
		var err error
		if data, err = os.ReadFile(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
	if err := run(data, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(data []byte, out io.Writer) error {
	b, err := readBestiary(bytes.NewReader(data))
	if err != nil {
		return err
	}
	world := collide.NewWorld()
	if err := b.install(world); err != nil {
		return err
	}
	for _, attack := range b.Attacks {
		if err := b.stage(world, attack, out); err != nil {
			return err
		}
	}
	return nil
}

// stage puts an attacker on its target for one step, and prints the outcome.
func (b *bestiary) stage(world *collide.World, attack pair, out io.Writer) error {
	attackerType, targetType, err := attack.types()
	if err != nil {
		return err
	}
	attacker, err := collide.SpawnAs[Entity](world, attackerType, shapes.Circle{Radius: 1}, mgl64.Vec2{})
	if err != nil {
		return err
	}
	defer world.Remove(attacker)
	target, err := collide.SpawnAs[Entity](world, targetType, shapes.Circle{Radius: 8}, mgl64.Vec2{})
	if err != nil {
		return err
	}
	defer world.Remove(target)

	if i := slices.IndexFunc(b.Types, func(t breed) bool { return t.Name == attack.Target }); i >= 0 {
		target.HP = b.Types[i].HP
	}
	before := target.HP
	if err := world.Step(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%v against %v: %d HP -> %d\n", attackerType, targetType, before, target.HP)
	return err
}
