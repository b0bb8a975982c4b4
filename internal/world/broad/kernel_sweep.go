package broad

import "slices"

// These are the steps of a ray in plain Go. The assembly file beside this has their AVX2 twins.

// sweepGo writes when the moving box reaches each lane, if in time, and takes the earliest.
func sweepGo(n *node, s *slab, lanes *arrivals) (first, second arrival) {
	nearX, farX, nearY, farY := &n.minX, &n.maxX, &n.minY, &n.maxY
	if s.inverse.X < 0 {
		nearX, farX = farX, nearX
	}
	if s.inverse.Y < 0 {
		nearY, farY = farY, nearY
	}
	for j := range width {
		enter := max((nearX[j]-s.lead.X)*s.inverse.X, (nearY[j]-s.lead.Y)*s.inverse.Y, 0)
		leave := min((farX[j]-s.trail.X)*s.inverse.X, (farY[j]-s.trail.Y)*s.inverse.Y, s.limit)
		lanes[j] = never ^ (never^arrivalAt(enter, j))&-arrival(bit(enter <= leave))
	}
	return earliestGo(lanes)
}

// earliestGo takes the earliest arrival out, and also says which will come next.
func earliestGo(lanes *arrivals) (first, second arrival) {
	first = slices.Min(lanes[:])
	lanes[first.lane()] = never
	return first, slices.Min(lanes[:])
}
