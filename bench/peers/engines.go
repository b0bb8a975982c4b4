package main

import (
	"slices"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/bench/peers/internal/box2d"
	"github.com/carom/carom/bench/peers/internal/chipmunk"
)

// The engines, by the names that the -engines flag takes.
const (
	carom        = "carom"
	chipmunkTree = "chipmunk-tree"
	chipmunkHash = "chipmunk-hash"
	box2D        = "box2d"
)

var allEngines = []string{carom, chipmunkTree, chipmunkHash, box2D}

// A game is a scene in some engine.
type game interface {
	Step() (scene.Tally, error)
}

// A caster is a game that can take part in the trial of rays.
type caster interface {
	Cast([]scene.Ray) scene.Tally
}

// start puts the scene of t in an engine.
func start(engine string, t trial, s *scene.Scene) (game, error) {
	switch engine {
	case chipmunkTree:
		return chipmunk.New(s, chipmunk.Index{}), nil
	case chipmunkHash:
		return chipmunk.New(s, t.hash), nil
	case box2D:
		return box2d.New(s), nil
	}
	return drive.New(s, 1)
}

// excuse says why an engine sits a trial out, or is empty if it takes part.
func excuse(engine string, t trial, s *scene.Scene) string {
	switch {
	case engine == carom:
		return ""
	case s.Wraps:
		return "no peer has a wrapping world"
	case s.Moving() == 0:
		return "no peer reports pairs of static bodies"
	case t.rays > 0 && engine != chipmunkTree:
		return "the time is for all the rays, and only Chipmunk's tree is timed beside Carom"
	}
	return ""
}

// approximates reports whether an engine lacks one of the scene's shapes, so
// that its pairs cannot be quite the same.
func approximates(engine string, s *scene.Scene) bool {
	return engine == box2D && slices.ContainsFunc(s.Shapes, func(shape scene.Shape) bool { return shape.Kind == scene.Capsule })
}
