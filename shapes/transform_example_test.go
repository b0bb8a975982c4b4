package shapes_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

func ExampleTransform() {
	facingRight := shapes.Capsule{A: mgl64.Vec2{1, 0}, B: mgl64.Vec2{4, 0}, Radius: 0.5}
	facingLeft, err := shapes.Transform(facingRight, mgl64.Scale2D(-1, 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(facingLeft.Bounds(shapes.Pose{}))
	// Output: {[-4.5 -0.5] [-0.5 0.5]}
}
