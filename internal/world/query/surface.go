package query

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Bodies that abut are one surface, but a body that is tested alone may answer with a face that its neighbour
// covers: a ghost collision. So a hit at the end of a face is tested again, on the union of the bodies there.

// firstOnSurface returns the first hit on the union of the bodies that the probe passes, or nil.
func (q *Query) firstOnSurface(opts []Option) *pass {
	if len(q.passes) == 0 {
		return nil
	}
	first, way := q.passes[0], q.delta
	if first.isHit() {
		way = way.Scale(first.hit.Fraction)
	} else {
		first = nil
	}
	switch {
	case first != nil && first.hit.Inside:
	case q.castsThin:
		// A probe with no width can slip into a seam anywhere on its way, while it only touches the body on each side.
		q.union.reset()
		for _, p := range q.passes {
			if sweeps(q.box(), way, narrow.Bounds(&p.at)) {
				q.union.add(p.image)
			}
		}
		first = q.retestOnUnion(first)
	case first.hit.Corner && len(q.passes) > 1 && q.passes[1].hit.Fraction <= first.hit.Fraction+q.instant(first),
		first.hit.Corner && (first.hit.Normal != first.hit.Other || narrow.HasPieces(first.at.Shape)):
		q.uniteWithin(q.box().Shift(way).Grow(q.slack(&first.at)), opts)
		first = q.retestOnUnion(first)
	}
	if first != nil && first.hit.Inside && !q.isRay {
		q.fixExitNormal(&first.hit, opts)
	}
	return first
}

// instant returns the share of the way in which the probe moves by no more than rounding.
func (q *Query) instant(p *pass) float64 {
	return q.slack(&p.at) / max(q.delta.Len(), geom.Tiny)
}

// sweeps reports whether a box meets another as it moves by delta.
func sweeps(box geom.Rect, delta geom.Vec, other geom.Rect) bool {
	left, right := delta.Left(), delta.Right()
	return box.Union(box.Shift(delta)).Overlaps(other) &&
		box.Beyond(left)+other.Beyond(right) >= 0 && box.Beyond(right)+other.Beyond(left) >= 0
}

// retestOnUnion tests the union, given the first hit on a member alone, which may be nil. It keeps that
// hit, bit for bit, unless the union is hit sooner, or at the same time with another normal.
func (q *Query) retestOnUnion(alone *pass) *pass {
	whole := &q.unionPass
	if len(q.union.members) < 2 || !q.test(q.union.shape(), &whole.hit) {
		return alone
	}
	whole.image = q.union.members[whole.hit.Member]
	if whole.hit.Inside {
		q.chooseContainer(whole, alone)
		return whole
	}
	if alone == nil || whole.hit.Fraction < alone.hit.Fraction-q.instant(alone) {
		return whole
	}
	if whole.hit.Fraction > alone.hit.Fraction+q.instant(alone) || geom.SameDirection(whole.hit.Normal, alone.hit.Normal) {
		return alone
	}
	whole.hit.Fraction = alone.hit.Fraction
	return whole
}

// chooseContainer chooses the body for a hit that starts inside the union: the one
// that is hit at once when taken alone, or else the oldest that the probe is on.
func (q *Query) chooseContainer(whole, alone *pass) {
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

// fixExitNormal takes the hit of a cast that starts in a body. If its normal leads
// into a neighbour, fixExitNormal replaces that with the way out of their union.
func (q *Query) fixExitNormal(hit *geom.Hit, opts []Option) {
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
