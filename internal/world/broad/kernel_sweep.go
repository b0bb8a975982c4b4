package broad

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// These are the steps of a ray, and of a query for the nearest, in plain Go.
// The assembly file beside this has their AVX2 twins.

// sweepGo writes when the moving box reaches each lane, if in time, and takes the earliest.
func sweepGo(n *node, s *slab, lanes *arrivals) (first, second arrival) {
	nearX, farX, nearY, farY := &n.minX, &n.maxX, &n.minY, &n.maxY
	if s.inverse.X < 0 {
		nearX, farX = farX, nearX
	}
	if s.inverse.Y < 0 {
		nearY, farY = farY, nearY
	}
	limit := timeOf(s.limit, 1)
	for j := range width {
		enter := max(timeOf(nearX[j]-s.lead.X, s.inverse.X), timeOf(nearY[j]-s.lead.Y, s.inverse.Y), 0)
		leave := min(timeOf(farX[j]-s.trail.X, s.inverse.X), timeOf(farY[j]-s.trail.Y, s.inverse.Y), limit)
		reached := arrival(enter)&^(width-1) | arrival(j)
		if enter > leave {
			reached = never
		}
		lanes[j] = reached
	}
	return earliestGo(lanes)
}

// timeOf returns the bits of the time that it takes to cover a distance. Times
// that are not negative order as their bits do, and the least of two integers
// is quicker to find. Adding zero makes a negative zero positive.
func timeOf(distance, inverse float64) int64 {
	return int64(math.Float64bits(float64(distance*inverse) + 0))
}

// distancesGo is sweepGo with the squared distance from p to each lane in place
// of a time. That of an unused lane is infinite, which is never.
func distancesGo(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival) {
	for j := range width {
		gap := geom.Vec{X: outside(p.X, n.minX[j], n.maxX[j]), Y: outside(p.Y, n.minY[j], n.maxY[j])}
		lanes[j] = min(arrivalAt(gap.Dot(gap), j), never)
	}
	return earliestGo(lanes)
}

// outside returns how far x lies outside an interval. Adding a magnitude is a
// way to clamp at zero that takes no branch on any processor.
func outside(x, low, high float64) float64 {
	below, above := low-x, x-high
	return float64(((below + math.Abs(below)) + (above + math.Abs(above))) * 0.5)
}

func (a *arrivals) least() arrival {
	return min(min(a[0], a[1], a[2], a[3]), min(a[4], a[5], a[6], a[7]))
}

// earliestGo takes the earliest arrival out, and also says which will come next.
func earliestGo(lanes *arrivals) (first, second arrival) {
	first = lanes.least()
	lanes[first.lane()] = never
	return first, lanes.least()
}
