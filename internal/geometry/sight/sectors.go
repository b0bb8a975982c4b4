package sight

import (
	"math"
	"slices"
	"sort"

	"github.com/carom/carom/internal/geometry/geom"
)

// A sector is the directions from its own up to that of the next.
type sector struct {
	bearing
	// wall is the line of the nearest edge: the points whose product with it is 1. So the
	// greater product with a direction belongs to the nearer line. It is zero if nothing is in reach.
	wall vec
}

// blind is the wall of the directions that lead straight into a solid that the eye is on.
var blind = vec{X: math.Inf(1)}

// A fan is a run of sectors, of which the last only marks where the one before it ends.
// A view of many sectors is cut into fans, so that a new sector shifts few others.
type fan []sector

const longestFan = 128

// A bearing is a direction, of any length, and a number from 0 to 4 that grows with its angle.
type bearing struct {
	dir vec
	key float64
}

func keyOf(dir vec) float64 {
	key := 1 - dir.X/(math.Abs(dir.X)+math.Abs(dir.Y))
	if dir.Y < 0 {
		return 4 - key
	}
	return key
}

func (f *Field) bearingOf(dir vec) bearing { return bearing{dir, keyOf(f.start.Undo(dir))} }

// block offers a wall the directions from one round to another. It takes a hair more at
// each end, so that no light gets through a crack that rounding has left between two edges.
func (f *Field) block(from, to, wall vec) {
	first, last := f.bearingOf(from), f.bearingOf(to)
	wraps := first.key > last.key
	if wall != blind && (last.key-first.key > 3 || wraps && first.key-last.key < 1) {
		return // an edge takes up less than half a turn, so only rounding has put its ends in this order
	}
	hair := func(dir vec) float64 { return min(f.margin/(2*(math.Abs(dir.X)+math.Abs(dir.Y))), geom.Glancing) }
	first.key, last.key = first.key-hair(from), last.key+hair(to)
	if wraps {
		f.cover(first, bearing{key: math.Inf(1)}, wall)
		first.key = -1
	}
	f.cover(first, last, wall)
}

// Hides is a quick test that nothing in a box can be seen. False says nothing.
func (f *Field) Hides(box geom.Rect) bool {
	box = box.Shift(f.eye.Neg()).Grow(f.widest)
	// The corners that bound it, as the eye sees it.
	from := box.Nearest(vec{})
	to, near := from, from
	switch {
	case near == vec{}:
		return false
	case near.X > 0:
		from.Y, to.Y = box.Min.Y, box.Max.Y
	case near.X < 0:
		from.Y, to.Y = box.Max.Y, box.Min.Y
	}
	if near.Y > 0 {
		from.X, to.X = box.Max.X, box.Min.X
	} else if near.Y < 0 {
		from.X, to.X = box.Min.X, box.Max.X
	}
	first, last := f.bearingOf(from).key, f.bearingOf(to).key
	if first > last {
		return f.isBehind(box, first, 4) && f.isBehind(box, 0, last)
	}
	return f.isBehind(box, first, last)
}

// isBehind reports whether a box is behind the wall of each sector between two keys.
func (f *Field) isBehind(box geom.Rect, first, last float64) bool {
	for _, sectors := range f.fans[f.fanAt(first):] {
		for i := sectors.at(first); i < len(sectors)-1; i++ {
			if s := &sectors[i]; s.key > last {
				return true
			} else if s.wall != blind && box.Beyond(s.wall.Neg()) >= -1 {
				return false
			}
		}
	}
	return true
}

// fanAt and at return the fan and the sector that a key falls in.
func (f *Field) fanAt(key float64) int {
	return sort.Search(len(f.fans)-1, func(i int) bool { return f.fans[i+1][0].key > key })
}

func (sectors fan) at(key float64) int {
	return sort.Search(len(sectors)-1, func(i int) bool { return sectors[i+1].key > key })
}

// cover gives a wall the directions between two bearings in which it is the nearest.
func (f *Field) cover(first, last bearing, wall vec) {
	for i := f.fanAt(first.key); i < len(f.fans) && f.fans[i][0].key < last.key; i++ {
		sectors := f.coverFan(f.fans[i], first, last, wall)
		if half := len(sectors) / 2; len(sectors) > longestFan {
			f.insertFan(i+1, sectors[half:])
			f.fans[i] = sectors[:half+1]
			i++
		} else {
			f.fans[i] = sectors
		}
	}
}

// insertFan copies sectors into a new fan, in the memory of an old one if there is any.
func (f *Field) insertFan(i int, sectors fan) {
	f.fans = slices.Grow(f.fans, 1)
	spare := f.fans[:len(f.fans)+1][len(f.fans)]
	f.fans = slices.Insert(f.fans, i, append(slices.Grow(spare[:0], longestFan), sectors...))
}

func (f *Field) coverFan(sectors fan, first, last bearing, wall vec) fan {
	if first.key <= sectors[0].key {
		first = sectors[0].bearing
	}
	if end := sectors[len(sectors)-1].bearing; last.key >= end.key {
		last = end
	}
	if first.key >= last.key {
		return sectors
	}
	from := sectors.at(first.key)
	to, changed := from, false
	f.fresh = f.fresh[:0]
	add := func(start bearing, wall vec) {
		if n := len(f.fresh); n > 0 && f.fresh[n-1].key >= start.key {
			f.fresh = f.fresh[:n-1]
		}
		if n := len(f.fresh); n == 0 || f.fresh[n-1].wall != wall {
			f.fresh = append(f.fresh, sector{start, wall})
		}
	}
	for ; sectors[to].key < last.key; to++ {
		old, low, high := sectors[to], sectors[to].bearing, sectors[to+1].bearing
		if low.key < first.key {
			low = first
		}
		ends := last.key < high.key
		if ends {
			high = last
		}
		add(old.bearing, old.wall)
		gain := wall.Sub(old.wall)
		winsLow, winsHigh := gain.Dot(low.dir) > 0, gain.Dot(high.dir) > 0
		if wall == blind || old.wall == blind {
			winsLow, winsHigh = wall == blind, wall == blind
		}
		if changed = changed || winsLow || winsHigh; winsLow {
			add(low, wall)
		}
		if winsLow != winsHigh { // the two walls cross
			crossing, beyond := f.bearingOf(gain.Right()), wall
			if winsLow {
				crossing, beyond = f.bearingOf(gain.Left()), old.wall
			}
			switch {
			case crossing.key > low.key && crossing.key < high.key:
				add(crossing, beyond)
			case (gain.Dot(low.dir.Unit().Add(high.dir.Unit())) > 0) != winsLow: // rounding has put it just before the sector
				add(low, beyond)
			}
		}
		if ends {
			add(high, old.wall)
		}
	}
	if changed {
		return slices.Replace(sectors, from, to, f.fresh...)
	}
	return sectors
}
