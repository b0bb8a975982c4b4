package shapes_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

func ExampleNewGrid() {
	rows := []string{
		"#..#",
		"####",
	}
	grid, err := shapes.NewGrid(4, 2, 16, 16, func(x, y int) shapes.Shape {
		if rows[y][x] == '#' {
			return shapes.Box{W: 16, H: 16}
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}

	// This ray runs straight down the seam between two tiles.
	hit, _ := shapes.Ray(grid, shapes.Pose{}, mgl64.Vec2{32, 0}, mgl64.Vec2{0, 64})
	fmt.Println(hit.Point, hit.Normal, "in cell", hit.Part%4, hit.Part/4)
	// Output: [32 16] [0 -1] in cell 1 1
}

func ExampleGrid_With() {
	ground, err := shapes.NewGrid(8, 8, 1, 1, func(_, _ int) shapes.Shape { return shapes.Box{W: 1, H: 1} })
	if err != nil {
		log.Fatal(err)
	}
	blast, at := shapes.Circle{Radius: 0.75}, shapes.Pose{Pos: mgl64.Vec2{4, 0}}

	dug := ground
	for cell := range ground.Touching(shapes.Pose{}, blast, at) {
		if dug, err = dug.With(cell.X, cell.Y, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(ground.At(3, 0), dug.At(3, 0))
	// Output: {1 1} <nil>
}
