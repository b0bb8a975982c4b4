package query

import (
	"fmt"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

// AimNear is AimPoint for a search that looks no farther than within.
func (q *Query) AimNear(point geom.Vec, within float64) bool {
	if !(within >= 0) {
		return q.accept(fmt.Errorf("the distance to look within is %v", within))
	}
	q.within, q.newest = within, q.Store.Adds()
	q.settled.reset()
	return q.AimPoint(point)
}

// Nearest finds what is nearest to the probe.
func (q *Query) Nearest(opts []Option) (slot uint32, distance float64, ok bool) {
	list := q.nearestFew(1, opts)
	if len(list) == 0 {
		return 0, 0, false
	}
	return list[0].ref.Index, list[0].distance, true
}

// NearestAll yields slots and their distances, from the nearest.
//
// The loop may change the world, so no walk stays open across a yield. Each
// round is a walk of its own that finds a few times as many as the last, which
// keeps the work in proportion to what is read.
func (q *Query) NearestAll(opts []Option, yield func(slot uint32, distance float64) bool) {
	for count := 1; ; count *= 3 {
		list := q.nearestFew(count, opts)
		for _, n := range list {
			q.settled.add(n.ref.Index)
			if q.Store.Live(n.ref) && !yield(n.ref.Index, n.distance) {
				return
			}
		}
		if len(list) < count {
			return
		}
	}
}

// nearestFew returns, in order, up to count of the nearest objects that are not settled.
func (q *Query) nearestFew(count int, opts []Option) []neighbour {
	q.skipTouching = skipsTouching(opts)
	best, limit := &q.shortlist, q.within
	best.reset(count)
	around := q.Tester.Around(q.box())
	visit := func(slot uint32) float64 {
		if q.settled.has(slot) || !q.isNew(slot) || q.Store.Entry(slot).Added() > q.newest {
			return limit
		}
		b := q.candidate(slot, opts)
		if b == nil {
			return q.unlessAbandoned(limit)
		}
		if d := q.distanceTo(b, around); d <= limit && !math.IsInf(d, 1) && !q.onlyTouches(b, d) {
			limit = min(limit, best.offer(neighbour{d, q.Store.Entry(slot).Added(), q.Store.Ref(slot)}))
		}
		return limit
	}
	q.eachShift(around, geom.Vec{}, opts, func(shift geom.Vec) {
		q.trees.Near(q.probe.Pos.Sub(shift), limit, q.groups, visit)
	})
	if q.abandoned {
		return nil
	}
	return best.drain()
}

// distanceTo returns how far the probe is from the nearest image of a body, which is within a box.
func (q *Query) distanceTo(b *store.Body, around geom.Rect) float64 {
	least := math.Inf(1)
	q.eachImage(b, around, geom.Vec{}, func(at *narrow.Placed) {
		least = min(least, narrow.PointDistance(&q.scratch, &q.probe, at))
	})
	return least
}

// onlyTouches reports whether SkipTouching leaves out a body at some distance from the probe.
func (q *Query) onlyTouches(b *store.Body, distance float64) bool {
	return q.skipTouching && distance <= q.slack(b.At()) && !q.penetrates(b, q.box())
}
