package query

import "github.com/carom/carom/internal/world/store"

// An Option leaves some bodies out of a query. The zero Option keeps all.
type Option struct {
	Skip    *store.Body // with all that are attached below it
	Only    uint32      // layers, if HasOnly is set
	HasOnly bool
	Exclude uint32 // layers
}

func (o *Option) rejects(b *store.Body) bool {
	layers := b.Filter().Layers
	return layers&o.Exclude != 0 || o.HasOnly && layers&o.Only == 0 || store.Under(b, o.Skip)
}

// Candidate returns the body in a slot if the query is interested in it.
func (q *Query) Candidate(slot uint32) *store.Body {
	e := q.Store.Entry(slot)
	if !q.Selected.Has(e.Kind()) && (q.Also == nil || !q.Also.Has(e.Kind())) {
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
	for i := range q.Options {
		if q.Options[i].rejects(b) {
			return nil
		}
	}
	return b
}

func (q *Query) groups() uint64 {
	if q.Also != nil {
		return q.Selected.Groups() | q.Also.Groups()
	}
	return q.Selected.Groups()
}
