package shapes_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

func ExampleContact() {
	floor := shapes.Box{W: 10, H: 2}
	ball := shapes.Circle{Radius: 1}
	m, touching := shapes.Contact(floor, shapes.Pose{}, ball, shapes.Pose{Pos: mgl64.Vec2{3, 1.75}})
	fmt.Println(touching, m.Normal, m.Depth)
	// Output: true [0 1] 0.25
}

func ExampleDistance() {
	box := shapes.Box{W: 2, H: 2}
	fmt.Println(shapes.Distance(box, shapes.Pose{}, box, shapes.Pose{Pos: mgl64.Vec2{5, 6}}))
	// Output: 5 [1 1] [4 5]
}

func ExampleRay() {
	hit, ok := shapes.Ray(shapes.Circle{Radius: 1}, shapes.Pose{}, mgl64.Vec2{-3, 0}, mgl64.Vec2{8, 0})
	fmt.Println(ok, hit.Fraction, hit.Point, hit.Normal)
	// Output: true 0.25 [-1 0] [-1 0]
}

func ExampleCast() {
	ground, err := shapes.NewChain([]mgl64.Vec2{{0, 0}, {4, 0}, {8, 0}})
	if err != nil {
		log.Fatal(err)
	}
	crate, pose := shapes.Box{W: 1, H: 1}, shapes.Pose{Pos: mgl64.Vec2{2, 2.5}}

	fall := mgl64.Vec2{0, -4}
	hit, _ := shapes.Cast(crate, pose, fall, ground, shapes.Pose{})
	pose.Pos = pose.Pos.Add(fall.Mul(hit.Fraction))

	_, blocked := shapes.Cast(crate, pose, mgl64.Vec2{5, 0}, ground, shapes.Pose{})
	fmt.Println(pose.Pos, hit.Normal, blocked)
	// Output: [2 0.5] [0 1] false
}

func ExampleNewPolygon() {
	_, err := shapes.NewPolygon([]mgl64.Vec2{{0, 0}, {2, 2}, {2, 0}, {0, 2}})
	fmt.Println(err)
	// Output: shapes: NewPolygon: the outline crosses itself at (1, 1), where the edges from points 0 and 2 meet
}

func ExampleNewCompound() {
	hammer, err := shapes.NewCompound(
		shapes.Part{Shape: shapes.Box{W: 6, H: 0.5}},
		shapes.Part{Shape: shapes.Box{W: 1, H: 2}, Pose: shapes.Pose{Pos: mgl64.Vec2{3, 0}}},
	)
	if err != nil {
		log.Fatal(err)
	}
	hit, _ := shapes.Ray(hammer, shapes.Pose{}, mgl64.Vec2{3, 5}, mgl64.Vec2{0, -8})
	fmt.Println("part", hit.Part, "at", hit.Point)
	// Output: part 1 at [3 1]
}

func ExampleHull_Points() {
	hull, err := shapes.NewHull([]mgl64.Vec2{{0, 0}, {0, 4}, {1, 1}, {4, 0}}, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	pose := shapes.Pose{Pos: mgl64.Vec2{10, 10}}
	for p := range hull.Points() {
		fmt.Println(pose.Apply(p), hull.Radius())
	}
	// Output:
	// [10 10] 0.5
	// [14 10] 0.5
	// [10 14] 0.5
}

// Ellipse is a shape from outside the package.
type Ellipse struct{ RX, RY float64 }

func (e Ellipse) Support(dir mgl64.Vec2) mgl64.Vec2 {
	x, y := e.RX*dir[0], e.RY*dir[1]
	length := math.Hypot(x, y)
	return mgl64.Vec2{e.RX * x / length, e.RY * y / length}
}

func (e Ellipse) Bounds(p shapes.Pose) shapes.AABB {
	sin, cos := math.Sincos(p.Angle)
	half := mgl64.Vec2{math.Hypot(e.RX*cos, e.RY*sin), math.Hypot(e.RX*sin, e.RY*cos)}
	return shapes.AABB{Min: p.Pos.Sub(half), Max: p.Pos.Add(half)}
}

func ExampleConvex() {
	d, _, _ := shapes.Distance(Ellipse{2, 1}, shapes.Pose{}, shapes.Circle{Radius: 1}, shapes.Pose{Pos: mgl64.Vec2{5, 0}})
	fmt.Printf("%.6f\n", d)
	// Output: 2.000000
}

// Sea is everything below its position. It has no Support, so it needs handlers.
type Sea struct{}

func (Sea) Bounds(p shapes.Pose) shapes.AABB {
	return shapes.AABB{Min: mgl64.Vec2{-1e6, -1e6}, Max: mgl64.Vec2{1e6, p.Pos[1]}}
}

func seaAndCircle(_ Sea, sea shapes.Pose, c shapes.Circle, at shapes.Pose) (shapes.Manifold, bool) {
	depth := sea.Pos[1] - at.Pos[1] + c.Radius
	point := mgl64.Vec2{at.Pos[0], sea.Pos[1] - depth/2}
	return shapes.Manifold{Normal: mgl64.Vec2{0, 1}, Depth: depth, Points: [2]mgl64.Vec2{point}, Count: 1}, depth >= 0
}

func ExampleRegisterContact() {
	rule := shapes.RegisterContact(seaAndCircle)
	defer rule.Remove()

	m, _ := shapes.Contact(shapes.Circle{Radius: 1}, shapes.Pose{Pos: mgl64.Vec2{0, 0.25}}, Sea{}, shapes.Pose{})
	fmt.Println(m.Normal, m.Depth)
	// Output: [0 -1] 0.75
}
