package query

import (
	"errors"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// An Option leaves some bodies out of a query. The zero Option keeps all.
//
// Each search takes its options as a parameter, and stores none in the Query.
// A closure given to [Where] can then stay on its caller's stack.
type Option struct {
	Skip    *store.Body // with all that are attached below it
	Except  *rules.Selection
	Where   Predicate
	Only    uint32  // layers, if HasOnly is set
	Exclude uint32  // layers
	Type    meta.ID // if HasType is set

	HasOnly, HasType bool
	SkipTouching     bool // a body that the probe only touches is not hit
}

func (o *Option) check() error {
	switch {
	case o.HasType && o.Type == 0:
		return errors.New("OnlyType was given a nil type")
	case o.Where.caller != nil && o.Where.fn == nil:
		return errors.New("the function given to Where is nil")
	}
	return nil
}

// keeps applies all of an option but its predicate.
func (q *Query) keeps(o *Option, slot uint32, b *store.Body) bool {
	if o.HasType && !q.selection(target{id: o.Type}).Has(q.Store.Entry(slot).Kind()) {
		return false
	}
	if o.Except != nil && selects(o.Except, q.Store.Entry(slot)) {
		return false
	}
	layers := b.Filter().Layers
	return layers&o.Exclude == 0 && (!o.HasOnly || layers&o.Only != 0) && !store.Under(b, o.Skip)
}

func skipsTouching(opts []Option) bool {
	for i := range opts {
		if opts[i].SkipTouching {
			return true
		}
	}
	return false
}

// candidate returns the body in a slot if the query is interested in it.
func (q *Query) candidate(slot uint32, opts []Option) *store.Body {
	e := q.Store.Entry(slot)
	if !selects(q.Selected, e) && !q.AlsoSelects(e) && !q.Pushes(e) {
		return nil
	}
	if !e.Holds(q.Store, slot) {
		q.Store.Suspect(slot)
		return nil
	}
	b := e.Body()
	if m := q.Mover; m != nil && (b == m || b.Filter().Blocks(m.Filter()) || store.Related(b, m)) {
		return nil
	}
	if len(opts) > 0 && !q.admits(slot, b, opts) {
		return nil
	}
	return b
}

// admits applies the options. The game's predicates come last, so that they see
// only what the other options keep.
func (q *Query) admits(slot uint32, b *store.Body, opts []Option) bool {
	for i := range opts {
		if !q.keeps(&opts[i], slot, b) {
			return false
		}
	}
	for i := range opts {
		if where := &opts[i].Where; where.fn != nil && !q.ask(where, slot) {
			return false
		}
	}
	return true
}
