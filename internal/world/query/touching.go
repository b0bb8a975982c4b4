package query

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

// This file tells a touch from an overlap, for the option SkipTouching.

// slack returns the gap or depth between the probe and a shape that may be due
// to rounding. It allows for all that a cast lets a shape sink in, and for a
// probe that starts where an earlier one, of like length, ended.
func (q *Query) slack(target *narrow.Placed) float64 {
	own := max(narrow.Reach(&q.scratch, &q.probe), q.delta.Reach(), q.Tester.Size.Reach())
	return 4 * geom.Tolerance(q.probe.Pos, own, target.Pos, narrow.Reach(&q.scratch, target))
}

// penetrates reports whether the probe, which lies in box, does more than touch a body.
func (q *Query) penetrates(b *store.Body, box geom.Rect) (deep bool) {
	q.eachImage(b, box, geom.Vec{}, func(at *narrow.Placed) {
		deep = deep || narrow.Deeper(&q.scratch, &q.probe, at, q.slack(at))
	})
	return deep
}

// castPastTouch moves the probe against a shape that it may start in touch with.
// A ray is cast as a point, so that it hits only what it goes into or through.
func (q *Query) castPastTouch(target *narrow.Placed, out *geom.Hit) bool {
	if q.isRay && narrow.HasPieces(target.Shape) && narrow.Deeper(&q.scratch, &q.probe, target, q.slack(target)) {
		if narrow.Ray(&q.scratch, target, q.probe.Pos, q.delta, out) && out.Inside {
			return true // with no search for the way out, which a cast would make
		}
	}
	q.trial = q.probe
	hit := narrow.Cast(&q.scratch, &q.trial, q.delta, target, out)
	if hit && out.Inside {
		m := &q.manifold
		if narrow.Contact(&q.scratch, &q.trial, target, m) && m.Depth <= q.slack(target) {
			q.trial.Pos = q.trial.Pos.AddScaled(m.Normal, -m.Depth)
			hit = narrow.Cast(&q.scratch, &q.trial, q.delta, target, out)
		}
	}
	if !hit || !q.isRay {
		return hit
	}
	if out.Inside {
		part, member := out.Part, out.Member
		convex.StartInside(q.probe.Pos, q.delta, out)
		out.Part, out.Member = part, member
		return true
	}
	slack := q.slack(target)
	if q.startsOnLine(target, out, slack) {
		q.trial.Pos = q.probe.Pos.AddScaled(out.Normal, -2*slack)
		hit = narrow.Cast(&q.scratch, &q.trial, q.delta, target, out)
	}
	out.Point = q.probe.Pos.AddScaled(q.delta, out.Fraction)
	return hit
}

// startsOnLine reports whether a ray's hit is on a line, with nothing behind it,
// that the ray starts on. Such a line has no inside to head into, and only
// rounding decides which side of it the ray starts on. At a joint the hit stands,
// so that a ray that bounces into a corner of a room meets its second wall.
func (q *Query) startsOnLine(target *narrow.Placed, hit *geom.Hit, slack float64) bool {
	if float64(hit.Fraction*-hit.Normal.Dot(q.delta)) > slack {
		return false
	}
	q.pieces.Reset()
	q.pieces.Gather(&q.scratch, target, geom.Around(q.probe.Pos).Grow(slack))
	onLine := false
	for i := range q.pieces.List {
		line, ok := q.pieces.List[i].AsLine()
		if !ok || !line.Near(q.probe.Pos, slack) {
			continue
		}
		if !line.Line || math.Abs(line.Normal.Cross(hit.Normal)) > geom.Parallel {
			return false
		}
		onLine = true
	}
	return onLine
}
