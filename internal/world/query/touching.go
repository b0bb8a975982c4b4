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

// isSunkIn reports whether the probe, which lies in box, does more than touch a body.
func (q *Query) isSunkIn(b *store.Body, box geom.Rect) (sunk bool) {
	q.eachImage(b, box, geom.Vec{}, func(at *narrow.Placed) {
		sunk = sunk || narrow.Deeper(&q.scratch, &q.probe, at, q.slack(at))
	})
	return sunk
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
	if hit && out.Corner {
		q.stopBeforeJoint(target, out, slack)
	}
	out.Point = q.probe.Pos.AddScaled(q.delta, out.Fraction)
	return hit
}

// stopBeforeJoint ends a ray a little early where it hits a joint of lines, so
// that a ray reflected from there starts clearly on the side that it came from.
func (q *Query) stopBeforeJoint(target *narrow.Placed, hit *geom.Hit, slack float64) {
	step := 4 * slack / q.delta.Len()
	if !narrow.Contains(&q.scratch, target, q.probe.Pos.AddScaled(q.delta, hit.Fraction+step)) {
		hit.Fraction = max(0, hit.Fraction-step)
	}
}

// startsOnLine reports whether a ray's hit is on a line, with nothing behind it,
// that the ray starts on. Such a line has no inside to head into, and only
// rounding decides which side of it the ray starts on. At a joint the hit stands,
// so that a ray that bounces into a corner of a room meets its second wall.
func (q *Query) startsOnLine(target *narrow.Placed, hit *geom.Hit, slack float64) bool {
	if float64(hit.Fraction*-hit.Normal.Dot(q.delta)) > slack {
		return false
	}
	if narrow.Contains(&q.scratch, target, q.probe.Pos.AddScaled(hit.Normal, -2*slack)) {
		return false
	}
	const straight = 0x1p-30 // the sine of the least angle that makes a joint
	for _, piece := range q.piecesAround(q.probe.Pos, target, slack) {
		if !convex.Within(&piece.Body, q.probe.Pos, slack) {
			continue
		}
		if len(piece.N) != 2 || math.Abs(piece.Rot.Apply(piece.N[0]).Cross(hit.Normal)) > straight {
			return false
		}
	}
	return true
}
