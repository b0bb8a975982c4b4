package query

import (
	"reflect"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// A target is a type to select by: a Go type, or else one given by its ID.
type target struct {
	goType reflect.Type
	id     meta.ID
}

// is is ==, but compares the type pointers directly, which spares a call into the runtime.
func (t target) is(other target) bool {
	return ancestry.WordsOf(t.goType).Data == ancestry.WordsOf(other.goType).Data && t.id == other.id
}

// selections remembers what the last few targets selected, since a game asks for
// the same ones again and again, and the rule book's own cache is a shared map.
type selections struct {
	targets [8]target
	known   [8]*rules.Selection
	next    int    // the place to fill
	store   uint64 // the ID of the store that they are for
}

// remembered returns the kinds that are a t, or nil if they have to be worked out.
func (q *Query) remembered(t target) *rules.Selection {
	c := &q.selections
	if c.store != q.Store.ID() {
		*c = selections{store: q.Store.ID()}
	}
	for i := range c.targets {
		if c.targets[i].is(t) && q.Rules.IsCurrent(c.known[i]) {
			return c.known[i]
		}
	}
	return nil
}

// selection returns the kinds that are a t.
func (q *Query) selection(t target) *rules.Selection {
	c, selected := &q.selections, q.remembered(t)
	if selected != nil {
		return selected
	}
	if t.goType != nil {
		selected = q.Rules.Select(t.goType)
	} else {
		selected = q.Rules.SelectType(meta.ByID(t.id))
	}
	c.targets[c.next], c.known[c.next] = t, selected
	c.next = (c.next + 1) % len(c.known)
	return selected
}

// selects reports whether an object is of a selected type. One whose way to
// that type leads through a nil embedded pointer is not.
func selects(s *rules.Selection, e *store.Entry) bool {
	return s.Has(e.Kind()) && s.View(e.Kind()).Follow(e.Data()) != nil
}

// AlsoSelects reports whether an object is of a type in Also.
func (q *Query) AlsoSelects(e *store.Entry) bool { return anySelects(q.Also, e) }

// Pushes reports whether an object is of a type in Pushed.
func (q *Query) Pushes(e *store.Entry) bool { return anySelects(q.Pushed, e) }

func anySelects(list []*rules.Selection, e *store.Entry) bool {
	for _, s := range list {
		if selects(s, e) {
			return true
		}
	}
	return false
}

// groupsFor returns the groups of the index that hold what the query selects.
// A bad option abandons the query.
func (q *Query) groupsFor(opts []Option) uint64 {
	groups := q.Selected.Groups()
	for _, also := range q.Also {
		groups |= also.Groups()
	}
	for _, pushed := range q.Pushed {
		groups |= pushed.Groups()
	}
	for i := range opts {
		o := &opts[i]
		if err := o.check(); err != nil {
			q.abandon(err)
			return 0
		}
		if o.HasType {
			groups &= q.selection(target{id: o.Type}).Groups()
		}
	}
	return groups
}
