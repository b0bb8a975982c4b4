package scene

import "math"

// speed bounds each component of a velocity, unless a scene says otherwise.
const speed = 6

// A builder fills a scene: rooms with their bodies first, still bodies last.
type builder struct {
	*Scene
	dice
}

func newBuilder(side float64) builder { return builder{&Scene{Side: side}, newDice(1)} }

// sideFor scales the side of a square of full bodies to hold n as densely.
func sideFor(n, full int, side float64) float64 {
	return side * math.Sqrt(float64(n)/float64(full))
}

func (b builder) shape(s Shape) int {
	b.Shapes = append(b.Shapes, s)
	return len(b.Shapes) - 1
}

// room adds a room of n bodies, with velocity components within the limit.
func (b builder) room(corner Vec, n, shape int, limit float64) []Body {
	b.Rooms = append(b.Rooms, Room{corner, n})
	for range n {
		state := State{Pos: b.point(corner, b.Side), Vel: b.velocity(limit)}
		b.Bodies = append(b.Bodies, Body{State: state, Shape: shape})
	}
	return b.Bodies[len(b.Bodies)-n:]
}

// spin sets every body turning from some angle.
func (b builder) spin() {
	b.Spins = true
	for i := range b.Bodies {
		b.Bodies[i].Angle, b.Bodies[i].Spin = b.within(math.Pi), b.within(2)
	}
}

func circle(radius float64) Shape { return Shape{Kind: Circle, Radius: radius} }

// capsule lies along x. Its length is that between the centres of its ends.
func capsule(length, radius float64) Shape {
	return Shape{Kind: Capsule, Points: []Vec{{-length / 2, 0}, {length / 2, 0}}, Radius: radius}
}

// polygon has its corners on a circle, each off the regular place by up to a
// share of their spacing.
func (b builder) polygon(corners int, radius, jitter float64) Shape {
	s := Shape{Kind: Polygon}
	for i := range corners {
		sin, cos := math.Sincos((float64(i) + b.within(jitter)) * 2 * math.Pi / float64(corners))
		s.Points = append(s.Points, Vec{radius * cos, radius * sin})
	}
	return s
}

// Swarm is n circles of radius 0.5 in a square of side 2√n.
func Swarm(n int) *Scene { return swarm(n, 1, speed).Scene }

// swarm multiplies every length and speed by unit.
func swarm(n int, unit, limit float64) builder {
	b := newBuilder(sideFor(n, 1, 2*unit))
	b.room(Vec{}, n, b.shape(circle(unit/2)), limit*unit)
	return b
}

func mixed(n int) *Scene {
	b := newBuilder(sideFor(n, 10_000, 400))
	for i := range b.room(Vec{}, n, 0, speed) {
		radius := 0.25 * math.Pow(8, b.Float64())
		if i%500 == 499 {
			radius = 20
		}
		s := circle(radius)
		switch i % 3 {
		case 1:
			s = capsule(1.2*radius, 0.4*radius)
		case 2:
			s = b.polygon(3+b.IntN(6), radius, 0.25)
		}
		b.Bodies[i].Shape = b.shape(s)
	}
	b.spin()
	return b.Scene
}

// Level is n still unit boxes, in two fifths of the cells of a grid, and a
// hundredth as many moving capsules.
func Level(n int) *Scene {
	cells := int(math.Round(sideFor(n, 100_000, 500)))
	b := newBuilder(float64(cells))
	b.Across = true
	b.room(Vec{}, n/100, b.shape(capsule(1, 0.4)), speed)
	box := b.shape(Shape{Kind: Box, Points: []Vec{{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}}})
	for _, cell := range b.Perm(cells * cells)[:n] {
		centre := Vec{float64(cell%cells) + 0.5, float64(cell/cells) + 0.5}
		b.Bodies = append(b.Bodies, Body{State: State{Pos: centre}, Shape: box, Type: 1})
	}
	return b.Scene
}

func bullets(n int) *Scene { return Bullets(n, n/100) }

// Bullets is n small, fast circles, which pair only with some slow hexagons.
func Bullets(n, targets int) *Scene {
	b := newBuilder(sideFor(n, 20_000, 100))
	b.Across = true
	b.room(Vec{}, n, b.shape(circle(0.1)), 30)
	hexagons := b.room(Vec{}, targets, b.shape(b.polygon(6, 1, 0)), speed)
	for i := range hexagons {
		hexagons[i].Type = 1
	}
	return b.Scene
}
