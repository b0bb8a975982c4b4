package broad

import "math"

// A survey is what a Search needs to know of a tree. It is made on first use.
type survey struct {
	done   bool
	census census
	grain  float64 // the typical width plus height of a leaf

	// The items that have a strip, and whose boxes cover much of the tree.
	slanted       int
	slantedGroups uint64
	depth         float64 // how many of those boxes cover the average point
}

// measureGrain fills in the grain, which is all that probes need.
func (t *tree) measureGrain() {
	var sum uint64 // of logarithms, which the bits of a float roughly are, so that a few huge leaves do not rule
	for i := 0; i < len(t.leaves()); i += width {
		box := t.nodes[i].around()
		sum += math.Float64bits((box.Max.X-box.Min.X)+(box.Max.Y-box.Min.Y)) >> 32
	}
	t.survey.grain = math.Float64frombits(sum / uint64(parents(len(t.leaves()))) << 32)
}

func (t *tree) surveyed(sink Sink) *survey {
	v := &t.survey
	if v.done {
		return v
	}
	*v = survey{}
	t.measureGrain()
	size := t.box.Max.Sub(t.box.Min)
	area := min(size.X*size.Y, v.grain*v.grain*float64(len(t.leaves()))/4) // the second holds where there are outliers
	for i := range t.leaves() {
		leaf := &t.nodes[i]
		v.census.add(leaf.group[:leaf.count])
		for lane, id := range leaf.child[:leaf.count] {
			share := (leaf.maxX[lane] - leaf.minX[lane]) * (leaf.maxY[lane] - leaf.minY[lane]) / area
			if share < 1.0/256 {
				continue
			}
			if _, ok := sink.Strip(id, leaf.box(lane)); ok {
				v.slanted, v.slantedGroups, v.depth = v.slanted+1, v.slantedGroups|1<<leaf.group[lane], v.depth+min(1, share)
			}
		}
	}
	v.done = true
	return v
}

// shouldJoin reports whether the wanted items of a tree cost less in the rows than so many probes
// of it would. A probe cannot tell that it is clear of a slanted item, but an item that has joined follows its strip.
func (v *survey) shouldJoin(wanted uint64, probes int) bool {
	// In units of one item in the rows.
	const probeCost, candidateCost, stripCost = 2, 1.5, 20
	join, probe := v.census.of(wanted), float64(probeCost)
	if v.slantedGroups&wanted != 0 {
		join, probe = join+stripCost*v.slanted, probe+float64(candidateCost*v.depth)
	}
	return float64(join) <= probe*float64(probes)
}
