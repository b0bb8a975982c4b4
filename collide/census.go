package collide

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A census knows which types of shape a world holds, so that a pair with no
// algorithm is refused when it is added and never met in a Step.
type census struct {
	samples []sample
	foreign int  // bodies whose shapes run the game's code
	hulls   bool // whether a sample is a Hull
}

type sample struct {
	shape   shapes.Shape
	goType  reflect.Type
	settled bool // it pairs with every sample, itself included
}

// admitShape checks that b may have the valid shape s in this world.
func (w *World) admitShape(b *Body, s shapes.Shape) error {
	if err := w.checkFit(narrow.Placed{Shape: s, Rot: geom.NewRot(b.at.Angle), Angle: b.at.Angle}, 1); err != nil {
		return err
	}
	return w.admitParts(b, s)
}

func (w *World) admitParts(b *Body, s shapes.Shape) error {
	if compound, ok := s.(*shapes.Compound); ok {
		for part := range compound.Parts() {
			if err := w.admitParts(b, part.Shape); err != nil {
				return err
			}
		}
		return nil
	}
	if w.census.settles(s) {
		return nil
	}
	// The sample that it does not pair with may have left long ago.
	for slot := range w.entries {
		if other := w.intact(uint32(slot)); other != nil && other != b {
			if err := narrow.CanPair(s, other.at.Shape); err != nil {
				return err
			}
		}
	}
	return nil
}

// settles notes the type of s, and reports whether it pairs with every type ever noted.
func (c *census) settles(s shapes.Shape) bool {
	goType := reflect.TypeOf(s)
	i := slices.IndexFunc(c.samples, func(known sample) bool { return known.goType == goType })
	if i < 0 {
		for j := range c.samples {
			c.samples[j].settled = false
		}
		i, c.samples = len(c.samples), append(c.samples, sample{shape: s, goType: goType})
		c.hulls = c.hulls || goType == reflect.TypeFor[*shapes.Hull]()
	}
	if !c.samples[i].settled {
		c.samples[i].settled = !slices.ContainsFunc(c.samples, func(known sample) bool { return narrow.CanPair(s, known.shape) != nil })
	}
	return c.samples[i].settled
}

func (w *World) setForeign(slot uint32, foreign bool) {
	e := &w.entries[slot]
	if e.flags&isForeign != 0 {
		e.flags &^= isForeign
		w.census.foreign--
	}
	if foreign {
		e.flags |= isForeign
		w.census.foreign++
	}
}

// checkFit checks that a shape is at most so many times as large as the torus.
func (w *World) checkFit(p narrow.Placed, laps float64) error {
	if !w.torus.Wraps() {
		return nil
	}
	probe := &w.queries.probes[0]
	*probe, probe.Pos = p, geom.Vec{}
	box := narrow.Bounds(probe)
	if size := box.Max.Sub(box.Min); !w.torus.Within(size, laps) {
		return fmt.Errorf("the shape is %g by %g, too large for a torus of %g by %g", size.X, size.Y, w.torus.Size.X, w.torus.Size.Y)
	}
	if !w.torus.Within(box.Min, space.MaxLaps) {
		return fmt.Errorf("the shape lies more than %d laps of the torus from its own origin", space.MaxLaps)
	}
	return nil
}
