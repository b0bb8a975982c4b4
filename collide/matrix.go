package collide

import (
	"errors"
	"slices"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/types/call"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
)

// pairRules is what happens between objects of two kinds, in that order.
type pairRules struct {
	a, b    *kind
	version uint64 // of the rules that it was resolved from
	checked uint64 // the revision at which that version was last seen to hold
	routes  [phases]*dispatch.Route
	runs    [phases]bool // whether each route has a handler that does something
	watches []watch

	// A contact in the state directFrom or a later one needs only one call, of direct.
	directFrom contacts.State
	direct     call.Handler[Contact]

	calls   int
	callsIn uint64 // the step that calls were counted in
}

type need uint8

const (
	needNothing need = iota
	needEvents       // only when a contact begins or ends
	needTouches      // in every step of a contact
)

// A watch is one call of an observer.
type watch struct {
	*observer
	route    *dispatch.Route
	reversed bool // the route takes b, then a
}

// rulesFor returns the rules as they are now.
func (w *World) rulesFor(a, b *kind) *pairRules {
	if int(b.index) >= len(a.rules) {
		a.rules = append(a.rules, make([]*pairRules, len(w.kinds)-len(a.rules))...)
	}
	p := a.rules[b.index]
	if p == nil {
		p = &pairRules{a: a, b: b}
		a.rules[b.index] = p
	}
	w.refresh(p)
	return p
}

func (w *World) refresh(p *pairRules) {
	if p.checked != revision.Now() {
		w.resolve(p)
	}
}

func (w *World) resolve(p *pairRules) {
	p.checked = revision.Mark()
	version := w.rulesVersion()
	if p.version == version && p.routes[begin] != nil {
		return // the change was to another world's rules
	}
	a, b := p.a.typ, p.b.typ
	p.version, p.watches = version, nil
	for phase, table := range w.own.tables {
		p.routes[phase] = table.Resolve(a.ID(), b.ID())
		p.runs[phase] = runs(p.routes[phase])
	}
	if !p.ignored() {
		w.findWatches(p)
	}
	p.findDirect()
}

func (p *pairRules) findDirect() {
	var ok bool
	switch p.direct, ok = call.HandlerOf[Contact](p.routes[touch]); {
	case !ok:
		p.directFrom = contacts.Closed
	case p.runs[begin] || len(p.watches) > 0:
		p.directFrom = contacts.Begun
	default:
		p.directFrom = contacts.New
	}
}

func (w *World) findWatches(p *pairRules) {
	a, b := p.a.typ, p.b.typ
	for _, o := range w.own.appendObservers(global.appendObservers(nil)) {
		forward := a.IsA(o.a) && b.IsA(o.b)
		if forward {
			p.watches = append(p.watches, watch{o, o.table.Resolve(a.ID(), b.ID()), false})
		}
		if b.IsA(o.a) && a.IsA(o.b) && (o.a != o.b || !forward) {
			p.watches = append(p.watches, watch{o, o.table.Resolve(b.ID(), a.ID()), true})
		}
	}
}

func (p *pairRules) ignored() bool {
	return p.routes[begin].Ignored() && p.routes[touch].Ignored() && p.routes[end].Ignored()
}

func runs(r *dispatch.Route) bool { return r.Found() && !r.Ignored() }

func (p *pairRules) needs() need {
	switch {
	case p.runs[touch]:
		return needTouches
	case p.runs[begin] || p.runs[end] || len(p.watches) > 0:
		return needEvents
	}
	return needNothing
}

// errs returns the pair's ambiguities.
func (p *pairRules) errs() (errs []error) {
	for _, r := range p.routes {
		errs = append(errs, r.Err())
	}
	for _, o := range p.watches {
		errs = append(errs, o.route.Err())
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

// The matrix is the state of the rules when the last Step started.
type matrix struct {
	version   uint64
	buckets   int
	ambiguous []*pairRules
}

// updateMatrix works out which pairs of kinds the broad phase is to find.
func (w *World) updateMatrix() {
	version := w.rulesVersion()
	if w.matrix.version == version && w.matrix.buckets == len(w.buckets) {
		return
	}
	w.matrix = matrix{version: version, buckets: len(w.buckets), ambiguous: w.matrix.ambiguous[:0]}
	w.index.Wants, w.index.Used = [broad.Groups]uint64{}, min(len(w.buckets), broad.Groups)
	for i, a := range w.buckets {
		for _, b := range w.buckets[i:] {
			w.updatePair(w.rulesFor(a, b))
		}
	}
}

func (w *World) updatePair(p *pairRules) {
	need := p.needs()
	if need != w.need(p.a.index, p.b.index) {
		p.a.needs[p.b.index], p.b.needs[p.a.index] = need, need
		w.rulesFor(p.b, p.a) // a contact counts on finding them in either order
		// Bodies at rest may now touch, or no longer. Either side will find them all.
		if p.a.live < p.b.live {
			w.loosenAll(p.a)
		} else {
			w.loosenAll(p.b)
		}
	}
	if need != needNothing {
		a, b := p.a.group, p.b.group
		w.index.Wants[a] |= 1 << b
		w.index.Wants[b] |= 1 << a
	}
	if len(p.errs()) > 0 {
		w.matrix.ambiguous = append(w.matrix.ambiguous, p)
	}
}

// need returns what this Step does with a pair of kinds.
func (w *World) need(a, b uint16) need { return w.kinds[a].needs[b%maxKinds] }

// known returns the rules against another kind, and nil if they were never asked for.
func (k *kind) known(other uint16) *pairRules {
	if int(other) < len(k.rules) {
		return k.rules[other]
	}
	return nil
}

// reportAmbiguities reports each ambiguous pair of kinds that has two objects to apply to.
func (w *World) reportAmbiguities() {
	for _, p := range w.matrix.ambiguous {
		if p.a.live > 0 && p.b.live > 0 && (p.a != p.b || p.a.live > 1) {
			for _, err := range p.errs() {
				w.faults.add(err)
			}
		}
	}
}

// Check returns every ambiguity in this world's rules, its own and the global
// ones, among the types that it has held, that rules name, or that are
// registered with package meta. Call it in a test or at start-up.
func (w *World) Check() error {
	errs := []error{w.invalid}
	for _, table := range w.own.tables {
		if joined, ok := table.Check().(interface{ Unwrap() []error }); ok {
			errs = append(errs, joined.Unwrap()...)
		}
	}
	for _, a := range w.kinds {
		for _, b := range w.kinds {
			if a.typ.Name() <= b.typ.Name() { // the order in which a table checks
				errs = append(errs, w.rulesFor(a, b).errs()...)
			}
		}
	}
	seen := map[string]bool{}
	return errors.Join(slices.DeleteFunc(errs, func(err error) (repeated bool) {
		if err != nil {
			repeated, seen[err.Error()] = seen[err.Error()], true
		}
		return repeated
	})...)
}
