package level_test

import (
	"fmt"
	"image"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

func Example() {
	type Wall struct{ collide.Body }
	type Hero struct{ collide.Body }
	meta.Register[Hero]() // so that the class "hero" finds it

	lv, err := level.Load(os.DirFS("testdata"), "cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	world := collide.NewWorld()
	_, err = lv.AddTo(world, func(it level.Item) level.Choice {
		if it.Layer == "Ground" {
			return level.Choice{Type: meta.For[Wall](), Merge: true}
		}
		return level.ByClass(it)
	})
	if err != nil {
		log.Fatal(err)
	}
	for hero := range collide.All[*Hero](world) {
		velocity := mgl64.Vec2{2, 0}
		for range 100 { // the game's frames
			velocity[1] += 0.5
			if collide.Slide[*Wall](world, hero, velocity, collide.Up(mgl64.Vec2{0, -1})).Floor {
				velocity[1] = 0
			}
			if err := world.Step(); err != nil {
				log.Fatal(err)
			}
		}
		fmt.Printf("%.0f\n", hero.Pos()) // up the slope, and against the far wall
	}
	// Output: [140 25]
}

func ExampleLevel_AddTo_properties() {
	type Portal struct {
		collide.Body
		Item level.Item // gets the item that it was made from
	}
	type Lever struct {
		collide.Body
		Opens *Portal // an object property
		Delay float64 `level:"wait time"`
	}
	meta.Register[Portal]()
	meta.Register[Lever]()

	lv, err := level.Load(os.DirFS("testdata"), "cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	world := collide.NewWorld()
	if _, err := lv.AddTo(world, nil); err != nil {
		log.Fatal(err)
	}
	for lever := range collide.All[*Lever](world) {
		fmt.Println(lever.Opens.Item.Name, lever.Delay)
	}
	// Output: Back door 1.5
}

func ExampleLevel_AddTo_dig() {
	type Earth struct{ collide.Body }
	lv, err := level.Load(os.DirFS("testdata"), "cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	world := collide.NewWorld()
	objects, err := lv.AddTo(world, func(it level.Item) level.Choice {
		if it.Cell {
			return level.Choice{Type: meta.For[Earth](), Merge: true}
		}
		return level.Choice{}
	})
	if err != nil {
		log.Fatal(err)
	}
	earth := objects[0].(*Earth)
	dug, err := earth.Shape().(*shapes.Grid).With(2, 3, nil) // the layer's column 2, row 3
	if err != nil {
		log.Fatal(err)
	}
	earth.SetShape(dug)

	_, _, hit := collide.Ray[*Earth](world, mgl64.Vec2{40, 0}, mgl64.Vec2{0, 100})
	fmt.Println(hit)
	// Output: false
}

func ExampleLevel_Art() {
	lv, err := level.Load(os.DirFS("testdata"), "cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	drawImage := func(path string, part image.Rectangle, a, b, c, d, tx, ty, opacity float64) {
		if part.Min.X == 16 { // the slope
			fmt.Println(path, part, a, b, c, d, tx, ty, opacity)
		}
	}

	for _, art := range lv.Art() {
		m := art.Matrix
		drawImage(art.Image, art.Source, m.At(0, 0), m.At(1, 0), m.At(0, 1), m.At(1, 1), m.At(0, 2), m.At(1, 2), art.Opacity)
	}
	// Output: cave.png (16,0)-(32,16) 1 0 0 1 64 32 1
}
