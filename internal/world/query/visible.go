package query

import (
	"cmp"
	"fmt"
	"slices"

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
	q.field.Open(q.probe.Pos, reach, angle, spread)
	q.addBlockers(reach, opts)
	if q.abandoned {
		return nil
	}
	points := q.field.Polygon()
	for i := range points {
		points[i] = points[i].Add(eye)
	}
	return points
}

// A blocker is an image within reach of the eye.
type blocker struct {
	image
	box geom.Rect
}

// addBlockers puts the bodies in view ring by ring, from the eye outward, so that most are hidden
// before their turn. In a ring the oldest come first, so that no result depends on the order of the index.
func (q *Query) addBlockers(reach float64, opts []Option) {
	eye := q.probe.Pos
	box := q.Tester.Pad(geom.Around(eye).Grow(reach), geom.Vec{})
	for i := range q.rings {
		q.rings[i] = q.rings[i][:0]
	}
	q.Within(box, opts, func(slot uint32, b *store.Body) {
		q.eachImage(b, box, geom.Vec{}, func(at *narrow.Placed) {
			bounds := narrow.Bounds(at)
			if share := bounds.Nearest(eye).Sub(eye).Len() / reach; share < 1 {
				ring := &q.rings[int(share*float64(len(q.rings)))]
				*ring = append(*ring, blocker{q.imageOf(slot, at), bounds})
			}
		})
	})
	for _, ring := range &q.rings {
		q.inSight = q.inSight[:0]
		for i := range ring {
			if !q.field.Hides(ring[i].box) {
				q.inSight = append(q.inSight, &ring[i].image)
			}
		}
		slices.SortStableFunc(q.inSight, func(a, b *image) int { return cmp.Compare(a.added, b.added) })
		for _, b := range q.inSight {
			q.pieces.Reset()
			q.pieces.Gather(&q.scratch, &b.at, box)
			q.field.Add(q.pieces.List, 2*q.slack(&b.at))
		}
	}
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
