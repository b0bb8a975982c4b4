package query

import (
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Bodies that abut are one surface. Taken alone, one may answer with a face that
// its neighbour covers, or let the probe by through the crack that rounding opens
// between them. This file puts that right for the first hit of a ray or a cast.

// firstOnSurface returns the first hit on the union of the bodies that the probe passes, or nil.
func (q *Query) firstOnSurface(opts []Option) *pass {
	if len(q.passes) == 0 && len(q.missed) < 2 {
		return nil
	}
	var first *pass
	if q.isNeedle {
		first = q.firstOfNeedle()
	} else {
		first = q.firstOfTies(opts)
	}
	if first != nil && first.hit.Inside && !q.isRay {
		q.leadOut(&first.hit, opts)
	}
	return first
}

// instant returns the share of the way in which the probe moves by no more than rounding.
func (q *Query) instant(p *pass) float64 {
	return q.slack(&p.at) / max(q.delta.Len(), geom.Tiny)
}

// upToTies returns the first few passes: those before the first hit, that hit,
// and those at the same moment. A walk that stops at the first hit has them all.
func (q *Query) upToTies() []*pass {
	end := slices.IndexFunc(q.passes, isHit)
	if end < 0 {
		return q.passes
	}
	last := q.passes[end].hit.Fraction + q.instant(q.passes[end])
	for end < len(q.passes) && q.passes[end].hit.Fraction <= last {
		end++
	}
	return q.passes[:end]
}

// firstOfTies chooses among the bodies that are met at the first moment.
func (q *Query) firstOfTies(opts []Option) *pass {
	first := q.earliestHit()
	// Whatever covered a flat face would have been hit before it.
	onCorner := first != nil && first.hit.Corner
	if first != nil && first.hit.Inside || !onCorner && len(q.missed) < 2 {
		return first
	}
	if !q.isRay && (first.hit.Normal != first.hit.Other || narrow.HasPieces(first.at.Shape)) {
		// Where two corners meet, any body beside the probe may bar one of the two faces.
		q.uniteWithin(q.box().Shift(q.delta.Scale(first.hit.Fraction)).Grow(q.slack(&first.at)), opts)
		return q.overrule(first)
	}
	if len(q.passes) == 1 && len(q.missed) == 0 {
		return first
	}
	// A ray may start in a crack between bodies that it has missed by rounding,
	// or run along one of them to a corner that it covers.
	q.uniteMissed(func(at *narrow.Placed) bool {
		return q.isBeside(at) || onCorner && q.isNear(first.hit.Point, at, q.slack(at))
	})
	if onCorner {
		for _, p := range q.upToTies() {
			if p.outcome == narrow.Hits && !slices.Contains(q.missed, p.slot) {
				q.union.add(p.image)
			}
		}
	}
	return q.overrule(first)
}

// earliestHit returns the first pass that is a hit, or a graze that counts as one.
func (q *Query) earliestHit() *pass {
	if len(q.passes) > 0 && q.passes[0].outcome == narrow.Hits {
		return q.passes[0]
	}
	q.closeCracks(q.upToTies())
	if i := slices.IndexFunc(q.passes, isHit); i >= 0 {
		return q.passes[i]
	}
	return nil
}

func isHit(p *pass) bool { return p.outcome == narrow.Hits }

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
	whole := &q.verdict
	if len(q.union.members) < 2 || q.test(q.union.shape(), &whole.hit) != narrow.Hits {
		return alone
	}
	whole.image = q.union.members[whole.hit.Member]
	if whole.hit.Inside {
		q.nameHolder(whole, alone)
		return whole
	}
	if alone == nil || whole.hit.Fraction < alone.hit.Fraction-q.instant(alone) {
		return whole
	}
	const sameNormal = 0x1p-40
	if whole.hit.Fraction > alone.hit.Fraction+q.instant(alone) || whole.hit.Normal.Sub(alone.hit.Normal).Reach() <= sameNormal {
		return alone
	}
	whole.hit.Fraction = alone.hit.Fraction
	return whole
}

// nameHolder chooses the body for a hit that starts inside the union: the one
// that is hit at once when taken alone, or else the oldest that the probe is on.
func (q *Query) nameHolder(whole, alone *pass) {
	if alone != nil && alone.hit.Fraction <= q.instant(alone) {
		whole.image, whole.hit.Part = alone.image, alone.hit.Part
		return
	}
	for i := range q.union.members {
		if member := &q.union.members[i]; q.isBeside(&member.at) {
			q.contactAcrossCrack(&member.at)
			whole.image, whole.hit.Part = *member, q.manifold.PartB
			return
		}
	}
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
