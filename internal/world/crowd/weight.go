package crowd

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A heavy body walks into a light one, which is then pushed out of its way. That fails when
// the light one has nowhere to go: a ring of heavy bodies would crush all that it closes on.
// So the more a body is squeezed already, the more it stands up to a heavy one.
const (
	// crushed is the overlap, as a share of its size, at which it resists like an equal.
	crushed = 0.3
	// A heavy body with no company closes on nothing, so it may squeeze
	// this much more for each multiple of the light one's weight that it has.
	crushedPerWeight = 0.08
)

func (w *walker) neverGivesWay() bool { return w.weight > math.MaxFloat64 }

// measureSqueezes notes each walker's deepest overlap, and whether it has company.
func (c *Crowd) measureSqueezes() {
	if !slices.ContainsFunc(c.walkers, func(w walker) bool { return w.weight != c.walkers[0].weight }) {
		return
	}
	for i := range c.links {
		l := &c.links[i]
		a, b := &c.walkers[l.a], &c.walkers[l.b]
		a.overlap, b.overlap = geom.Max(a.overlap, -l.gap), geom.Max(b.overlap, -l.gap)
		a.hasCompany, b.hasCompany = a.hasCompany || 2*b.weight > a.weight, b.hasCompany || 2*a.weight > b.weight
	}
}

// dominance says how far a walker overpowers a lighter one, from 0 for an equal to 1 for one that weighs nothing to it.
func (w *walker) dominance(light *walker) float64 {
	ratio := light.weight / w.weight
	limit := crushed
	if !w.hasCompany || w.neverGivesWay() {
		limit = geom.Max(limit, crushedPerWeight/ratio)
	}
	squeezed := light.overlap / (limit * (light.size + geom.Tiny))
	return float64((1 - ratio) / (1 + ratio) * geom.Max(1-float64(squeezed*squeezed), 0))
}

// allowance returns how deep a walker may go into a neighbour.
func (w *walker) allowance(other *walker, speed float64) float64 {
	usual := float64(squeeze * geom.Min(w.size, other.size))
	switch {
	case other.neverGivesWay():
		return 0
	case w.weight <= other.weight:
		return usual
	case w.neverGivesWay():
		return math.Inf(1)
	}
	return usual + float64(w.dominance(other)*speed)
}
