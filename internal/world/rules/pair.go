package rules

import (
	"slices"
	"sync"

	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/contacts"
)

// A Pair is what happens between objects of two kinds, in that order. It never
// changes, and it serves all kinds of the same two classes.
type Pair struct {
	Routes    [Phases]*routing.Route
	Runs      [Phases]bool // whether each route has a handler that does something
	Observers []*routing.Route

	// A contact in the state DirectFrom or a later one needs only one call, of Direct.
	DirectFrom contacts.State
	Direct     Direct

	classes pairKey
}

// A pairCache holds the pairs that have met under one edition of the rules.
type pairCache struct {
	recent    [256]*Pair // spares most contacts the map
	byClasses map[pairKey]*Pair
	ambiguous map[pairKey]*Pair // by kinds, since their errors must name the types that met
}

// Pair returns the rules for two kinds as they are now.
func (b *Book) Pair(first, second uint16) *Pair {
	if e := b.latest; b.checked == revision.Now() {
		key := keyOf(e.classOf[first], e.classOf[second])
		if p := e.pairs.recent[key.slot()]; p != nil && p.classes == key {
			return p
		}
	}
	return b.pairSlow(first, second)
}

func (b *Book) pairSlow(first, second uint16) *Pair {
	e := b.current()
	cache, kinds, classes := &e.pairs, keyOf(first, second), keyOf(e.classOf[first], e.classOf[second])
	if p := cache.byClasses[classes]; p != nil {
		cache.recent[classes.slot()] = p
		return p
	}
	if p := cache.ambiguous[kinds]; p != nil {
		return p
	}
	if cache.byClasses == nil {
		cache.byClasses, cache.ambiguous = map[pairKey]*Pair{}, map[pairKey]*Pair{}
	}
	p := b.resolve(e, first, second)
	if p.ambiguous() {
		cache.ambiguous[kinds] = p
	} else {
		cache.byClasses[classes] = p
	}
	return p
}

// resolve works a pair out anew. It writes nothing.
func (b *Book) resolve(e *edition, first, second uint16) *Pair {
	p := &Pair{classes: keyOf(e.classOf[first], e.classOf[second])}
	typeA, typeB := b.kinds[first].Type, b.kinds[second].Type
	for phase := range Phases {
		p.Routes[phase] = e.books[phase].NewRoute(typeA, typeB)
		p.Runs[phase] = p.Routes[phase].Runs()
	}
	if !p.ignored() {
		p.Observers = e.books[observers].Observers(typeA, typeB)
	}
	var ok bool
	p.Direct, ok = b.direct(p.Routes[Touch])
	switch {
	case !ok:
		p.DirectFrom = contacts.Closed
	case p.Runs[Begin] || len(p.Observers) > 0:
		p.DirectFrom = contacts.Begun
	default:
		p.DirectFrom = contacts.New
	}
	return p
}

func (p *Pair) ignored() bool {
	return p.Routes[Begin].Ignored() && p.Routes[Touch].Ignored() && p.Routes[End].Ignored()
}

func (p *Pair) ambiguous() bool {
	fails := func(r *routing.Route) bool { return r.Err() != nil }
	return slices.ContainsFunc(p.Routes[:], fails) || slices.ContainsFunc(p.Observers, fails)
}

// Next returns the route that comes after r, which has a handler and was found for two kinds.
func (b *Book) Next(r *routing.Route, first, second uint16) *routing.Route {
	return r.NextFor(b.kinds[first].Type, b.kinds[second].Type)
}

// Explain returns a line for each observer and handler of two kinds, or says why there is none.
func (b *Book) Explain(first, second uint16) (lines []string) {
	p := b.resolve(b.current(), first, second) // The shared Pair may name other types of the same classes.
	for _, route := range p.Observers {
		lines = append(lines, "observer: "+route.String())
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

// likenesses remembers the answers of SameRule, by three classes.
type likenesses struct {
	mu    sync.Mutex
	known map[[3]uint16]bool
}

// SameRule reports whether (kind, x) and (kind, y) run the same handlers in
// begin and touch, and the same observers. It goes by the rules as the last
// Step found them, under which a newer kind is like no other. Any number of
// goroutines may call it, while none changes the world.
func (b *Book) SameRule(kind, x, y uint16) bool {
	if x == y || int(max(kind, x, y)) >= len(b.needs.placeOf) {
		return x == y
	}
	e := b.needs.edition
	key := [3]uint16{e.classOf[kind], e.classOf[x], e.classOf[y]}
	if key[1] == key[2] {
		return true
	}
	e.alike.mu.Lock()
	defer e.alike.mu.Unlock()
	same, known := e.alike.known[key]
	if !known {
		if e.alike.known == nil {
			e.alike.known = map[[3]uint16]bool{}
		}
		p, q := b.resolve(e, kind, x), b.resolve(e, kind, y)
		same = p.Routes[Begin].RunsSame(q.Routes[Begin]) && p.Routes[Touch].RunsSame(q.Routes[Touch]) &&
			slices.EqualFunc(p.Observers, q.Observers, (*routing.Route).RunsSame)
		e.alike.known[key] = same
	}
	return same
}
