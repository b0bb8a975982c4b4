package rules

import (
	"slices"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/world/contacts"
)

// A Pair is what happens between objects of two kinds, in that order.
type Pair struct {
	Routes  [Phases]*dispatch.Route
	Runs    [Phases]bool // whether each route has a handler that does something
	Watches []Watch

	// A contact in the state DirectFrom or a later one needs only one call, of Direct.
	DirectFrom contacts.State
	Direct     Direct

	a, b    *Kind
	version uint64 // of the rules that it was resolved from
	checked uint64 // the revision at which that version was last seen to hold

	calls   int
	callsIn uint64 // the step that calls were counted in
}

// A Watch is one call of an observer.
type Watch struct {
	Route    *dispatch.Route
	Reversed bool // the route takes b, then a
	observer *observer
}

// Removed reports whether the observer has been removed since the pair was resolved.
func (w Watch) Removed() bool { return w.observer.removed.Load() }

// Pair returns the rules for two kinds as they are now.
func (b *Book) Pair(first, second uint16) *Pair {
	k := b.kinds[first]
	if int(second) >= len(k.pairs) {
		k.pairs = append(k.pairs, make([]*Pair, len(b.kinds)-len(k.pairs))...)
	}
	p := k.pairs[second]
	if p == nil {
		p = &Pair{a: k, b: b.kinds[second]}
		k.pairs[second] = p
	}
	b.Refresh(p)
	return p
}

// Known is Pair for two kinds that a Step has needed, with no Refresh.
func (b *Book) Known(first, second uint16) *Pair { return b.kinds[first].pairs[second] }

// Current reports whether no rule anywhere has changed since p was refreshed.
func (p *Pair) Current() bool { return p.checked == revision.Now() }

// Refresh brings p up to date with the rules.
func (b *Book) Refresh(p *Pair) {
	if !p.Current() {
		b.resolve(p)
	}
}

func (b *Book) resolve(p *Pair) {
	p.checked = revision.Mark()
	version := b.Version()
	if p.version == version && p.Routes[Begin] != nil {
		return // the change was to another world's rules
	}
	p.version, p.Watches = version, nil
	for phase, table := range b.own.tables {
		p.Routes[phase] = table.Resolve(p.a.Type.ID(), p.b.Type.ID())
		p.Runs[phase] = Runs(p.Routes[phase])
	}
	if !p.ignored() {
		b.findWatches(p)
	}
	var ok bool
	p.Direct, ok = b.direct(p.Routes[Touch])
	switch {
	case !ok:
		p.DirectFrom = contacts.Closed
	case p.Runs[Begin] || len(p.Watches) > 0:
		p.DirectFrom = contacts.Begun
	default:
		p.DirectFrom = contacts.New
	}
}

func (b *Book) findWatches(p *Pair) {
	first, second := p.a.Type, p.b.Type
	for _, o := range b.own.appendObservers(Global.appendObservers(nil)) {
		forward := first.IsA(o.a) && second.IsA(o.b)
		if forward {
			p.Watches = append(p.Watches, Watch{o.table.Resolve(first.ID(), second.ID()), false, o})
		}
		if second.IsA(o.a) && first.IsA(o.b) && (o.a != o.b || !forward) {
			p.Watches = append(p.Watches, Watch{o.table.Resolve(second.ID(), first.ID()), true, o})
		}
	}
}

func (p *Pair) ignored() bool {
	return p.Routes[Begin].Ignored() && p.Routes[Touch].Ignored() && p.Routes[End].Ignored()
}

// Runs reports whether a route has a handler that does something.
func Runs(r *dispatch.Route) bool { return r.Found() && !r.Ignored() }

// errs returns the pair's ambiguities.
func (p *Pair) errs() (errs []error) {
	for _, r := range p.Routes {
		errs = append(errs, r.Err())
	}
	for _, o := range p.Watches {
		errs = append(errs, o.Route.Err())
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

// CountCall counts one call of a handler or an observer for p.
func (b *Book) CountCall(p *Pair) {
	if p.callsIn != b.step {
		p.calls, p.callsIn = 0, b.step
	}
	p.calls++
}

// Calls returns how many calls two kinds have had, in that order, since the last Step started.
func (b *Book) Calls(first, second uint16) int {
	if pairs := b.kinds[first].pairs; int(second) < len(pairs) && pairs[second] != nil && pairs[second].callsIn == b.step {
		return pairs[second].calls
	}
	return 0
}

// Explain returns a line for each observer and handler of the pair, or says why there is none.
func (p *Pair) Explain() (lines []string) {
	for _, o := range p.Watches {
		lines = append(lines, "observer: "+o.Route.String())
	}
	for phase, route := range p.Routes {
		if route.Found() || route.Err() != nil {
			lines = append(lines, phaseNames[phase]+": "+route.String())
		}
	}
	if len(lines) == 0 {
		return []string{"there is no rule for their types, so Step never tests them"}
	}
	if p.ignored() {
		return slices.Insert(lines[:1], 0, "their types ignore each other, so Step never tests them")
	}
	return lines
}
