package query

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Bodies that abut are one surface. Taken alone, one may answer with a face that
// its neighbour covers, or let the probe by through the crack that rounding opens
// between them. This file puts that right for the first hit of a ray or a cast.

// firstOnSurface returns the first hit on the union of the bodies that the probe passes, or nil.
func (q *Query) firstOnSurface(opts []Option) *pass {
	var first *pass
	switch {
	case len(q.passes) == 1 && q.passes[0].outcome == narrow.Hits:
		first = q.passes[0]
	case len(q.passes) < 2: // a graze alone is no hit
	case q.isNeedle:
		first = q.firstOfNeedle()
	default:
		first = q.firstOfTies()
	}
	inside := first != nil && first.hit.Inside
	if inside && !q.isRay {
		q.leadOut(&first.hit, opts)
	}
	if !inside && (len(q.missed) > 1 || len(q.missed) == 1 && first != nil && first.hit.Corner) {
		return q.recallMissed(first)
	}
	return first
}

// recallMissed looks again at the bodies that a ray may have missed by rounding,
// given its first hit or nil. It may start in a crack between them, or run along
// one to a corner that this covers.
func (q *Query) recallMissed(first *pass) *pass {
	q.uniteMissed(func(at *narrow.Placed) bool {
		return q.isBeside(at) || first != nil && first.hit.Corner && q.isNear(first.hit.Point, at, q.slack(at))
	})
	if first != nil && first.hit.Corner && !slices.Contains(q.missed, first.slot) {
		q.union.add(first.image)
	}
	if len(q.union.members) < 2 {
		return first
	}
	return q.overrule(first)
}

// instant returns the share of the way in which the probe moves by no more than rounding.
func (q *Query) instant(p *pass) float64 {
	return q.slack(&p.at) / max(q.delta.Len(), geom.Tiny)
}

// upToTies returns the first few passes: those before the first hit, that hit,
// and those at the same moment. A walk that stops at the first hit has them all.
func (q *Query) upToTies() []*pass {
	end := slices.IndexFunc(q.passes, func(p *pass) bool { return p.outcome == narrow.Hits })
	if end < 0 {
		return q.passes
	}
	last := q.passes[end].hit.Fraction + q.instant(q.passes[end])
	for end < len(q.passes) && q.passes[end].hit.Fraction <= last {
		end++
	}
	return q.passes[:end]
}

// firstOfTies chooses among the bodies that are hit at the first moment.
func (q *Query) firstOfTies() *pass {
	if p := q.passes[0]; p.outcome == narrow.Hits && (p.hit.Inside || !p.hit.Corner) {
		return p // whatever covered a flat face would have been hit before it
	}
	q.closeCracks(q.upToTies())
	var first *pass
	q.union.reset()
	for _, p := range q.upToTies() {
		if p.outcome == narrow.Hits {
			first = cmp.Or(first, p)
			q.union.add(p.image)
		}
	}
	if len(q.union.members) < 2 || first.hit.Inside {
		return first
	}
	return q.overrule(first)
}

// closeCracks turns a ray's grazes into hits where the ray also meets a
// neighbour of the grazed body, at a point where the two abut.
func (q *Query) closeCracks(passes []*pass) {
	if !slices.ContainsFunc(passes, func(p *pass) bool { return p.outcome == narrow.Grazes }) {
		return
	}
	for i, p := range passes {
		end := q.Tester.Box(&p.at, q.delta).Beyond(q.delta)
		for j := i + 1; j < len(passes) && passes[j].hit.Point.Dot(q.delta) <= end; j++ {
			later := passes[j]
			if p.outcome == narrow.Hits && later.outcome == narrow.Hits {
				continue
			}
			if q.isNear(later.hit.Point, &p.at, q.slack(&p.at)) {
				p.outcome, later.outcome = narrow.Hits, narrow.Hits
			}
		}
	}
}

// firstOfNeedle is for a probe with no width, which can enter a seam while it
// only touches the body on each side. It tests the union of all on the way.
func (q *Query) firstOfNeedle() *pass {
	var first *pass
	way := q.delta
	if p := q.passes[0]; p.outcome == narrow.Hits {
		if p.hit.Inside {
			return p
		}
		first, way = p, way.Scale(p.hit.Fraction)
	}
	q.union.reset()
	box := q.box()
	for _, p := range q.passes {
		if sweeps(box, way, narrow.Bounds(&p.at)) {
			q.union.add(p.image)
		}
	}
	if len(q.union.members) < 2 {
		return first
	}
	return q.overrule(first)
}

// sweeps reports whether a box meets another as it moves by delta.
func sweeps(box geom.Rect, delta geom.Vec, other geom.Rect) bool {
	left, right := delta.Left(), delta.Right()
	return box.Union(box.Shift(delta)).Overlaps(other) &&
		box.Beyond(left)+other.Beyond(right) >= 0 && box.Beyond(right)+other.Beyond(left) >= 0
}

// overrule tests the union, given the first hit on a member alone, which may be
// nil. That hit stands, bit for bit, unless the union says something else.
func (q *Query) overrule(alone *pass) *pass {
	whole := &q.verdicts[0]
	if alone == whole {
		whole = &q.verdicts[1]
	}
	if q.test(q.union.shape(), &whole.hit) != narrow.Hits {
		return alone
	}
	whole.image = q.union.members[whole.hit.Member]
	if alone == nil || whole.hit.Inside || whole.hit.Fraction < alone.hit.Fraction-q.instant(alone) {
		return whole
	}
	const sameNormal = 0x1p-40
	if whole.hit.Fraction > alone.hit.Fraction+q.instant(alone) || whole.hit.Normal.Sub(alone.hit.Normal).Reach() <= sameNormal {
		return alone
	}
	whole.hit.Fraction = alone.hit.Fraction
	return whole
}

// mostAround is how many bodies are searched for a way out.
const mostAround = 1024

// leadOut takes the hit of a cast that starts in a body. If its normal leads
// into a neighbour, leadOut replaces that with the way out of their union.
func (q *Query) leadOut(hit *geom.Hit, opts []Option) {
	start := q.box()
	q.uniteWithin(q.Tester.Pad(geom.Rect{Min: hit.Point, Max: hit.Point}, q.delta), opts)
	if len(q.union.members) < 2 {
		return
	}
	if whole := q.union.shape(); !narrow.Covers(&q.scratch, whole, hit.Point, hit.Normal, q.slack(whole)) {
		return
	}
	// The shortest way out of some bodies is that of all, if it ends clear of the others.
	for around := start; ; {
		q.uniteWithin(around, opts)
		m := &q.manifold
		if len(q.union.members) == 0 || !narrow.Contact(&q.scratch, &q.probe, q.union.shape(), m) {
			return
		}
		hit.Point, hit.Normal = m.Points[0].AddScaled(m.Normal, m.Depth*-0.5), geom.Vec{}.Sub(m.Normal)
		wider := around.Union(start.Shift(hit.Normal.Scale(m.Depth)))
		if wider == around || len(q.union.members) > mostAround {
			return
		}
		around = wider.Union(start.Grow(2 * m.Depth))
	}
}
