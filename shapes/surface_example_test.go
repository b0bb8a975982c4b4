package shapes_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

func ExampleContacts() {
	corner, err := shapes.NewChain([]mgl64.Vec2{{0, 10}, {0, 0}, {10, 0}})
	if err != nil {
		log.Fatal(err)
	}
	ball, at := shapes.Circle{Radius: 1}, shapes.Pose{Pos: mgl64.Vec2{0.75, 0.5}}
	for m := range shapes.Contacts(corner, shapes.Pose{}, ball, at) {
		fmt.Println(m.Normal, m.Depth)
	}
	// Output:
	// [0 1] 0.5
	// [1 0] 0.25
}

func ExampleOutline() {
	shape, err := shapes.NewGrid(3, 1, 16, 16, func(int, int) shapes.Shape { return shapes.Box{W: 16, H: 16} })
	if err != nil {
		log.Fatal(err)
	}
	pose := shapes.Pose{Pos: mgl64.Vec2{100, 0}}
	drawLines := func(points []mgl64.Vec2, closed bool) { fmt.Println(len(points), "corners, closed:", closed) }

	for points, closed := range shapes.Outline(shape, pose, 0.25) {
		drawLines(points, closed)
	}
	// Output: 4 corners, closed: true
}
