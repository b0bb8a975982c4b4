// Package survey makes sense of a level that may have been drawn for another game.
// It goes by the names of layers, classes and objects, as a person would.
package survey

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/level"
)

// A Survey is a level, with what is solid in it and where its hero starts.
type Survey struct {
	Level  *level.Level
	Solids []string // names of layers and classes
	Tile   float64  // the length, in pixels, that a hero is nearly as tall as

	start *level.Item
}

// New surveys a level. With no solids it guesses them. Its error is for a solid that the level does not have.
func New(lv *level.Level, solids []string) (*Survey, error) {
	s := &Survey{Level: lv, Solids: solids, Tile: cmp.Or(lv.CellSize.Y(), 16)}
	found := list(lv)
	for _, name := range solids {
		if !containsName(found.names, name) {
			return nil, fmt.Errorf("the level has nothing in a layer or of a class %q; it has: %s", name, strings.Join(found.names, ", "))
		}
	}
	if solids == nil {
		s.Solids = found.guessSolids()
	}
	s.start = found.start
	if s.start != nil {
		box := s.start.Shape.Bounds(s.start.Pose)
		s.Tile = max(s.Tile, math.Round((box.Max.Y()-box.Min.Y())/2))
	}
	return s, nil
}

// HasSolidClass reports whether an item's class is solid.
func (s *Survey) HasSolidClass(it level.Item) bool {
	return it.Class != "" && containsName(s.Solids, it.Class)
}

// InSolidLayer reports whether an item's layer is solid, by any name that it goes by.
func (s *Survey) InSolidLayer(it level.Item) bool {
	for name := range layerNames(&it) {
		if containsName(s.Solids, name) {
			return true
		}
	}
	return false
}

// layerNames yields the name of an item's layer, its class, and the names of the groups around it.
func layerNames(it *level.Item) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(it.Layer) || it.LayerClass != "" && !yield(it.LayerClass) {
			return
		}
		for group := range strings.SplitSeq(strings.TrimSuffix(it.LayerPath, it.Layer), "/") {
			if group != "" && !yield(group) {
				return
			}
		}
	}
}

// Start returns the middle of the object that marks the hero's place, if there is one.
func (s *Survey) Start() (mgl64.Vec2, bool) {
	if s.start == nil {
		return mgl64.Vec2{}, false
	}
	return s.start.Pose.Pos, true
}

// IsStart reports whether an item is that object.
func (s *Survey) IsStart(it level.Item) bool {
	return s.start != nil && !it.Cell && it.ID == s.start.ID && it.Pose == s.start.Pose
}

// LooksLike returns the class of this game that an item of another's resembles, or "".
func LooksLike(it level.Item) string {
	switch name := cmp.Or(it.Class, it.Name, it.Layer); {
	case mentions(name, "coin", "gem", "chest", "loot", "collect"):
		return "coin"
	case mentions(name, "enem", "mob", "monster") && !it.Cell:
		return "walker"
	}
	return ""
}

func containsName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// mentions reports whether a name holds one of some words, which are in lower case.
func mentions(name string, words ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}
