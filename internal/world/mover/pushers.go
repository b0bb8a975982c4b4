package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A drift sums up a motion as the body sees it. Solids with the same drift move as one.
type drift struct {
	shift  vec // of the point at which the body began
	turn   float64
	oneWay bool
}

func (m *Mover) driftOf(mo *Motion) drift {
	before, after := mo.poseAt(0), mo.poseAt(1)
	return drift{m.shift(m.req.Body.Pos.Add(m.body.centre), &before, &after), mo.Path.Turn, mo.OneWay}
}

func (m *Mover) moveAsOne(a, b drift) bool {
	return a.shift.Sub(b.shift).Reach() <= m.scene.Least && math.Abs(a.turn-b.turn) <= geom.Glancing
}

// The pushers are the swept solids that move as one with a leader, at some moment of
// their motion. They push together, so that the tiles of a lift are one surface.
type pushers struct {
	m        *Mover
	leader   *Motion
	drift    drift
	fraction float64 // of the motion that is done
	members  motions // those that were last listed
	poses    []narrow.Placed
}

// list finds the members whose paths cross a box.
func (c *pushers) list(box geom.Rect) {
	c.members.forget()
	c.members = c.m.source.Moving(c.members[:0], box)
	kept := 0
	for i := range c.members {
		if c.m.moveAsOne(c.m.driftOf(&c.members[i]), c.drift) {
			// A swap leaves each motion with an arc of its own.
			c.members[kept], c.members[i] = c.members[i], c.members[kept]
			kept++
		}
	}
	c.members[kept:].forget()
	c.members = c.members[:kept]
}

// Near lists the members that are of the leader's kind, where they are at the moment.
func (c *pushers) Near(list []Solid, box geom.Rect, delta vec) []Solid {
	c.list(box.Union(box.Shift(delta)))
	c.poses = slices.Grow(c.poses[:0], len(c.members))
	for i := range c.members {
		if solid := c.members[i].Solid; solid.OneWay == c.drift.oneWay {
			c.poses = append(c.poses, c.members[i].poseAt(c.fraction))
			solid.At = &c.poses[len(c.poses)-1]
			list = append(list, solid)
		}
	}
	return list
}

// member returns a listed member as it stands at the end of its motion, or the zero Solid.
func (c *pushers) member(age uint64) Solid {
	for i := range c.members {
		if c.members[i].Age == age {
			return c.members[i].Solid
		}
	}
	return Solid{}
}

type motions []Motion

// forget drops the pointers to the solids, and keeps the memory of the arcs.
func (list motions) forget() {
	for i := range list {
		list[i].At = nil
	}
}
