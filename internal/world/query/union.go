package query

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

// A union is some bodies as one shape. Where they abut, a query asks their
// union, and so gets the answer that a compound of them would give.
//
// Which bodies it holds must follow from their geometry alone, and never from
// how the index happened to be walked.
type union struct {
	members []image
	group   narrow.Group
	whole   narrow.Placed
}

func (u *union) reset() {
	clear(u.members)
	u.members = u.members[:0]
}

func (u *union) add(member image) { u.members = append(u.members, member) }

// shape returns the union, which must have a member. It puts the members in
// order of age, and the Member of a hit counts them in that order.
func (u *union) shape() *narrow.Placed {
	slices.SortFunc(u.members, func(a, b image) int {
		return cmp.Or(cmp.Compare(a.added, b.added), convex.Compare(a.at.Pos, b.at.Pos))
	})
	u.group.Reset()
	for i := range u.members {
		u.group.Add(&u.members[i].at)
	}
	u.whole = u.group.Placed()
	return &u.whole
}

// uniteWithin makes the union that of the candidates whose bounds overlap a box.
func (q *Query) uniteWithin(box geom.Rect, opts []Option) {
	q.union.reset()
	q.Within(box, opts, func(slot uint32, b *store.Body) {
		q.eachImage(b, box, geom.Vec{}, func(at *narrow.Placed) {
			if narrow.Bounds(at).Overlaps(box) && !narrow.Opaque(at.Shape) {
				q.union.add(q.imageOf(slot, at))
			}
		})
	})
}

// uniteMissed makes the union that of the images of the missed bodies that are
// on the probe's way, and that wanted accepts.
func (q *Query) uniteMissed(wanted func(at *narrow.Placed) bool) {
	q.union.reset()
	q.visited.reset()
	box := q.box()
	for _, slot := range q.missed {
		if b := q.Store.Intact(slot); b != nil && q.visited.add(slot) && !narrow.Opaque(b.At().Shape) {
			q.eachImage(b, box, q.delta, func(at *narrow.Placed) {
				if wanted(at) {
					q.union.add(q.imageOf(slot, at))
				}
			})
		}
	}
}

// isBeside reports whether the probe, where it starts, touches a shape within rounding.
func (q *Query) isBeside(target *narrow.Placed) bool {
	crack := q.slack(target) / 4
	if q.isPoint {
		return q.isNear(q.probe.Pos, target, crack)
	}
	gap, _, _ := narrow.Distance(&q.scratch, &q.probe, target)
	return gap <= crack
}

// isNear reports whether a point is within a short distance of a piece of a shape.
func (q *Query) isNear(point geom.Vec, target *narrow.Placed, distance float64) bool {
	return slices.ContainsFunc(q.piecesAround(point, target, distance), func(piece narrow.Piece) bool {
		return convex.Within(&piece.Body, point, distance)
	})
}

// piecesAround returns the pieces of a shape that may be within a distance of a point.
func (q *Query) piecesAround(point geom.Vec, target *narrow.Placed, distance float64) []narrow.Piece {
	q.pieces.Reset()
	q.pieces.Gather(target, geom.Rect{Min: point, Max: point}.Grow(distance), geom.Vec{})
	return q.pieces.List
}
