package drive

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// Piece is a scene's type 0, and the parent of the others if all pairs are wanted.
type Piece struct{ collide.Body }

// Target is type 1 of a scene that wants only pairs across two types.
type Target struct{ collide.Body }

// variant is a different child of Piece for each A and B.
type variant[A, B any] struct{ Piece }

type spawner func(*collide.World, shapes.Shape, mgl64.Vec2) (*collide.Body, error)

func spawn[T any, P interface {
	*T
	collide.Object
}](w *collide.World, s shapes.Shape, at mgl64.Vec2) (*collide.Body, error) {
	o, err := collide.Spawn[T, P](w, s, at)
	return collide.BodyOf(o), err
}

// spawnersFor returns a spawner for each type that s may have.
func spawnersFor(s *scene.Scene) []spawner {
	if s.Across {
		return []spawner{spawn[Piece], spawn[Target]}
	}
	return slices.Concat([]spawner{spawn[Piece]},
		variants[int8](), variants[int16](), variants[int32](), variants[int64](),
		variants[uint8](), variants[uint16](), variants[uint32]())
}

func variants[A any]() []spawner {
	return []spawner{
		spawn[variant[A, int8]], spawn[variant[A, int16]], spawn[variant[A, int32]], spawn[variant[A, int64]],
		spawn[variant[A, uint8]], spawn[variant[A, uint16]], spawn[variant[A, uint32]],
	}
}

// Shapes returns the shapes of s as Carom has them.
func Shapes(s *scene.Scene) ([]shapes.Shape, error) {
	list := make([]shapes.Shape, len(s.Shapes))
	for i, shape := range s.Shapes {
		var err error
		if list[i], err = convert(shape); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func convert(s scene.Shape) (shapes.Shape, error) {
	switch s.Kind {
	case scene.Circle:
		return shapes.Circle{Radius: s.Radius}, nil
	case scene.Capsule:
		return shapes.Capsule{A: s.Points[0], B: s.Points[1], Radius: s.Radius}, nil
	case scene.Box:
		return shapes.Box{W: 2 * s.Points[0][0], H: 2 * s.Points[0][1]}, nil
	}
	points := make([]mgl64.Vec2, len(s.Points))
	for i, p := range s.Points {
		points[i] = p
	}
	return shapes.NewHull(points, 0)
}
