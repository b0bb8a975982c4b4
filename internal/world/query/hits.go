package query

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

// A Hit is an object that a ray or a cast meets, and where.
type Hit struct {
	Ref slots.Ref
	*geom.Hit
}

// A pass is the result of the ray or the cast against one image of a body, tested alone.
type pass struct {
	image
	hit geom.Hit // after a miss, its Fraction is never and the rest means nothing
}

// never is a fraction beyond the end of any way.
const never = 2

func (p *pass) isHit() bool { return p.hit.Fraction != never }

// FirstHit finds what the probe hits first. The hit is the query's.
func (q *Query) FirstHit(opts []Option) (slot uint32, hit *geom.Hit, ok bool) {
	if slot, hit, sure := q.firstOfFew(opts); sure {
		return slot, hit, hit != nil
	}
	q.gatherPasses(opts, true)
	first := q.firstOnSurface(opts)
	if first == nil || q.abandoned {
		return 0, nil, false
	}
	return first.slot, &first.hit, true
}

// AllHits returns all that the probe hits, nearest first. The list is the query's.
func (q *Query) AllHits(opts []Option) []Hit {
	q.gatherPasses(opts, false)
	first := q.firstOnSurface(opts)
	if first == nil || q.abandoned {
		return nil
	}
	q.visited.reset()
	q.hits = append(q.hits[:0], Hit{q.Store.Ref(first.slot), &first.hit})
	for _, p := range q.passes {
		if p.isHit() && p.slot != first.slot && q.isNew(p.slot) {
			p.hit.Fraction = max(p.hit.Fraction, first.hit.Fraction) // they differ by rounding, if at all
			q.hits = append(q.hits, Hit{q.Store.Ref(p.slot), &p.hit})
		}
	}
	return q.hits
}

// gatherPasses tests the bodies on the probe's way, to its end or only as far as the first hit. It lists the
// hits by time, and then by age. For a cast of a shape with no width it lists the misses too, after the
// hits, since the shape may run into the seam between two bodies that it misses one by one.
func (q *Query) gatherPasses(opts []Option, firstOnly bool) {
	q.skipTouching = skipsTouching(opts)
	q.castsThin = q.isThin && (!q.isRay || q.skipTouching)
	q.passes = q.passes[:0]
	box, limit := q.box(), 1.0
	visit := func(slot uint32, b *store.Body) {
		q.eachImage(b, box, q.delta, func(at *narrow.Placed) {
			if p := q.tryPass(slot, at); p.hit.Fraction < limit {
				limit = p.hit.Fraction
			}
		})
	}
	if firstOnly {
		q.Along(box, q.delta, &limit, opts, visit)
	} else {
		q.allAlong(box, q.delta, opts, visit)
	}
	if len(q.passes) > 1 {
		slices.SortFunc(q.passes, comparePasses)
	}
}

// tryPass tests one image, and lists its pass unless that is of no interest.
func (q *Query) tryPass(slot uint32, at *narrow.Placed) *pass {
	count := len(q.passes)
	if count == len(q.spare) {
		q.spare = append(q.spare, new(pass))
	}
	p := q.spare[count]
	if !q.test(at, &p.hit) {
		if p.hit.Fraction = never; !q.castsThin {
			return p
		}
	}
	p.at, p.added, p.slot = *at, q.Store.Entry(slot).Added(), slot
	q.passes = append(q.passes, p)
	return p
}

func comparePasses(a, b *pass) int {
	if a.hit.Fraction != b.hit.Fraction {
		return cmp.Compare(a.hit.Fraction, b.hit.Fraction)
	}
	return cmp.Or(cmp.Compare(a.added, b.added), convex.Compare(a.at.Pos, b.at.Pos))
}

// test moves the probe against one shape, which may be a union.
func (q *Query) test(target *narrow.Placed, out *geom.Hit) bool {
	switch {
	case q.skipTouching:
		return q.castPastTouch(target, out)
	case q.isRay:
		return narrow.RayOrGraze(&q.scratch, target, q.probe.Pos, q.delta, out)
	}
	return narrow.Cast(&q.scratch, &q.probe, q.delta, target, out)
}
