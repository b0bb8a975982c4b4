package query

import (
	"fmt"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// Visible returns the polygon that an eye sees, as package sight has it, or nothing
// if the eye is inside a solid or the numbers are bad. The polygon is the query's.
func (q *Query) Visible(eye geom.Vec, reach, angle, spread float64, opts []Option) []geom.Vec {
	if !q.AimPoint(eye) || !q.accept(q.checkView(reach, angle, spread)) || reach < geom.Tiny {
		return nil
	}
	q.skipTouching = true
	if q.touchesAny(opts) {
		return nil
	}
	box := q.Tester.Pad(geom.Around(q.probe.Pos).Grow(reach), geom.Vec{})
	q.field.Open(q.probe.Pos, reach, angle, spread)
	q.Within(box, opts, func(_ uint32, b *store.Body) {
		q.eachImage(b, box, geom.Vec{}, func(at *narrow.Placed) {
			q.pieces.Reset()
			q.pieces.Gather(&q.scratch, at, box)
			q.field.Add(q.pieces.List, 2*q.slack(at))
		})
	})
	if q.abandoned {
		return nil
	}
	points := q.field.Polygon()
	for i := range points {
		points[i] = points[i].Add(eye)
	}
	return points
}

func (q *Query) checkView(reach, angle, spread float64) error {
	switch {
	case !geom.IsSize(reach):
		return fmt.Errorf("the reach is %v, and must be a number from 0 to %g", reach, geom.MaxCoord)
	case !q.Tester.Within(geom.Vec{X: 2 * reach, Y: 2 * reach}, maxProbeLaps):
		return fmt.Errorf("the reach is %v, and the view would be more than %d times as large as the torus", reach, maxProbeLaps)
	case !(spread >= 0):
		return fmt.Errorf("the spread is %v, and must not be negative", spread)
	}
	return space.CheckAngle(angle)
}
