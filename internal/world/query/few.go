package query

import (
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/rules"
)

// A level is often one grid, or one for each layer. A query for so few bodies takes
// them from the store, and spares both the walk of the index and bringing that up to date.

// few is how many bodies it pays to try one by one.
const few = 4

// listFew lists all the bodies of the selected kinds as nearby, and reports true,
// if they are few and a query can test them wherever they lie.
func (q *Query) listFew(opts []Option) bool {
	q.nearby = q.nearby[:0]
	if !q.appendKinds(q.Selected, nil) || q.Also != nil && !q.appendKinds(q.Also, q.Selected) || q.Tester.Wraps() {
		return false
	}
	for i := range opts {
		if opts[i].Where.fn != nil || opts[i].check() != nil {
			return false // the game's function is to see only what is near, and a walk reports the error
		}
	}
	return true
}

// appendKinds adds the bodies of the kinds that one selection has and another, which may be nil, has not.
func (q *Query) appendKinds(selected, except *rules.Selection) (ok bool) {
	s, kinds := q.Store, selected.Kinds()
	if len(kinds) > few {
		return false
	}
	for _, kind := range kinds {
		count := s.Count(kind)
		if count == 0 || except != nil && except.Has(kind) {
			continue
		}
		if len(q.nearby)+count > few {
			return false
		}
		for _, ref := range s.Bucket(kind) {
			if !s.Live(ref) {
				continue
			}
			b := s.Intact(ref.Index)
			if b == nil || !narrow.Plain(b.At().Shape) {
				return false
			}
			if !b.Disabled() {
				q.nearby = append(q.nearby, ref.Index)
			}
		}
	}
	return true
}
