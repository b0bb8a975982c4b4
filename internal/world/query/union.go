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

// uniteBeside makes the union that of the missed bodies that the probe touches within rounding.
func (q *Query) uniteBeside() {
	q.union.reset()
	for _, slot := range q.missed {
		if b := q.Store.Intact(slot); b != nil && !narrow.Opaque(b.At().Shape) {
			q.eachImage(b, q.box(), geom.Vec{}, func(at *narrow.Placed) {
				if q.isBeside(at) {
					q.union.add(q.imageOf(slot, at))
				}
			})
		}
	}
}

// isBeside reports whether the probe, where it starts, touches a shape within rounding.
func (q *Query) isBeside(target *narrow.Placed) bool {
	gap, _, _ := narrow.Distance(&q.scratch, &q.probe, target)
	return gap <= q.slack(target)/4
}
