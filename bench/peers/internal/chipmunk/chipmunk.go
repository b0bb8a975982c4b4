// Package chipmunk plays a scene in Chipmunk2D, with one cgo call for each step.
package chipmunk

// #cgo CFLAGS: -O2 -DNDEBUG
// #cgo LDFLAGS: -lchipmunk -lm
// #include "space.h"
import "C"

import (
	"unsafe"

	"github.com/carom/carom/bench/internal/scene"
)

// An Index is a spatial hash, or the tree of boxes if it is zero.
type Index struct {
	Cell         float64
	SlotsPerBody int
}

// A Game is a scene in a space. It must be closed.
type Game struct {
	space  *C.Space
	motion *scene.Motion
}

// New adds the bodies of s to a space.
func New(s *scene.Scene, index Index) *Game {
	moving := s.Moving()
	space := C.space_new(C.int(moving), C.int(len(s.Bodies)-moving), C.bool(s.Across), C.bool(s.Spins))
	tree := index == Index{}
	if !tree {
		C.space_use_hash(space, C.double(index.Cell), C.int(index.SlotsPerBody))
	}
	for _, body := range s.Bodies {
		shape := s.Shapes[body.Shape]
		C.space_add(space, first[C.State]([]scene.State{body.State}), C.int(body.Type),
			first[C.cpVect](shape.Points), C.int(len(shape.Points)), C.double(shape.Radius))
	}
	if tree {
		C.space_balance_trees(space)
	}
	return &Game{space, scene.NewMotion(s)}
}

// first lends a slice to C. To and From must be the same run of numbers, with no pointer.
func first[To, From any](s []From) *To { return (*To)(unsafe.Pointer(unsafe.SliceData(s))) }

// Step moves the bodies one step on, and runs the handler for all that touch.
func (g *Game) Step() (scene.Tally, error) {
	m := g.motion
	m.Advance()
	sum := C.space_step(g.space, first[C.State](m.States), first[C.int32_t](m.Replaced), C.int(len(m.Replaced)), scene.DT)
	return scene.Tally{Pairs: int(sum.count), Sum: float64(sum.total)}, nil
}

// Cast finds the nearest body of type 1 along each ray, in one cgo call.
func (g *Game) Cast(rays []scene.Ray) scene.Tally {
	sum := C.space_cast(g.space, first[C.cpVect](rays), C.int(len(rays)))
	return scene.Tally{Pairs: int(sum.count), Sum: float64(sum.total)}
}

// Close frees the space.
func (g *Game) Close() { C.space_free(g.space) }
