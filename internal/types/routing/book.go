package routing

import (
	"slices"
	"sync"

	"github.com/carom/carom/dispatch/meta"
)

// A Book is the handlers that a table sees at one version. Its answers never
// change, and it is safe for concurrent use.
type Book struct {
	table   *Table
	version uint64

	handlers []*Handler // those that can run, as [Table.visible] orders them
	misfits  []error    // about the others
	classes  *Classifier
	byParams map[[2]paramID][]int // indexes of handlers

	mu     sync.Mutex
	routes map[[2]*meta.Type]*Route
}

// Book returns the table's handlers as they are now.
func (t *Table) Book() *Book { return t.current().book }

// newBook must be given a version that was read before the call. A change in
// between then makes the book look stale, and never a stale book look current.
func (t *Table) newBook(version uint64) *Book {
	book := &Book{table: t, version: version, byParams: map[[2]paramID][]int{}, routes: map[[2]*meta.Type]*Route{}}
	for _, h := range t.visible() {
		if err := h.misfit(); err != nil {
			book.misfits = append(book.misfits, err)
		} else {
			book.handlers = append(book.handlers, h)
		}
	}
	book.classes = NewClassifier(book.handlers)
	for i, h := range book.handlers {
		params := book.classes.paramsOf(h)
		book.byParams[params] = append(book.byParams[params], i)
	}
	return book
}

// Version returns the table's version when the book was made.
func (book *Book) Version() uint64 { return book.version }

// Handlers returns the handlers that can run. The caller must not change the list.
func (book *Book) Handlers() []*Handler { return book.handlers }

// applicable returns the handlers that apply to a and b, in the book's order.
// Its cost follows the ancestors of a and b, and not the number of handlers.
func (book *Book) applicable(a, b *meta.Type) []*Handler {
	if len(book.handlers) == 0 {
		return nil
	}
	indexes := make([]int, 0, 8)
	ofA, ofB := book.classes.Of(a).params, book.classes.Of(b).params
	for _, p := range ofA {
		for _, q := range ofB {
			indexes = append(indexes, book.byParams[[2]paramID{p, q}]...)
			if book.table.mode != Ordered {
				indexes = append(indexes, book.byParams[[2]paramID{q, p}]...)
			}
		}
	}
	slices.Sort(indexes)
	found := make([]*Handler, 0, len(indexes))
	for _, i := range slices.Compact(indexes) {
		found = append(found, book.handlers[i])
	}
	return found
}

// Resolve returns the route for a and b, in that order.
func (book *Book) Resolve(a, b *meta.Type) *Route {
	book.mu.Lock()
	defer book.mu.Unlock()
	key := [2]*meta.Type{a, b}
	if book.routes[key] == nil {
		book.routes[key] = book.NewRoute(a, b)
	}
	return book.routes[key]
}

// NewRoute is [Book.Resolve] for a caller that keeps its own routes.
func (book *Book) NewRoute(a, b *meta.Type) *Route { return book.routeAfter(a, b, nil) }

// routeAfter returns the route that a and b take once the given handlers have had their turn.
func (book *Book) routeAfter(a, b *meta.Type, passed []*Handler) *Route {
	r := book.emptyRoute(a, b)
	r.passed = passed
	candidates := slices.DeleteFunc(book.applicable(a, b), func(h *Handler) bool {
		// What beats the last handler was registered after the call began.
		return slices.Contains(passed, h) || len(passed) > 0 && h.beats(passed[len(passed)-1])
	})
	winner, rivals := choose(candidates)
	if winner != nil {
		r.bind(winner, !winner.fits(a, b))
	} else if len(rivals) > 0 {
		r.err = r.ambiguity(rivals)
	}
	return r
}

// Observers returns a route to each handler that applies to a and b, for each
// way round that it fits, but only one if its two types are the same. Those of
// an extended table come first, and then they are in order of registration.
func (book *Book) Observers(a, b *meta.Type) []*Route {
	var routes []*Route
	add := func(h *Handler, swapped bool) {
		r := book.emptyRoute(a, b)
		r.bind(h, swapped)
		routes = append(routes, r)
	}
	for _, h := range book.applicable(a, b) {
		forward := h.fits(a, b)
		if forward {
			add(h, false)
		}
		if h.fits(b, a) && (h.types[0] != h.types[1] || !forward) {
			add(h, true)
		}
	}
	return routes
}

// An Outcome sums up what a book does with a pair of types.
type Outcome struct {
	Runs    bool // a handler does something
	Ignored bool // the winner is a handler that does nothing
	Faulty  bool // the pair is ambiguous
}

// Outcome returns what the routes for a and b would say, at less cost.
func (book *Book) Outcome(a, b *meta.Type) Outcome {
	candidates := book.applicable(a, b)
	if len(candidates) == 0 {
		return Outcome{}
	}
	tied := (book.classes.Of(a).tied || book.classes.Of(b).tied) && len(book.failures(a, b)) > 0
	if book.table.mode == Observing {
		return Outcome{Runs: true, Faulty: tied}
	}
	if tied {
		return Outcome{Runs: slices.ContainsFunc(book.routesOf(a, b), (*Route).Runs), Faulty: true}
	}
	winner, _ := choose(candidates)
	if winner == nil {
		return Outcome{Faulty: true}
	}
	return Outcome{Runs: !winner.ignores(), Ignored: winner.ignores()}
}

// routesOf returns the routes for a and b, and unless the table is ordered those
// for b and a. A handler that fits both ways takes the caller's order, and may
// need a parent that is embedded twice in only one of the two.
func (book *Book) routesOf(a, b *meta.Type) []*Route {
	switch book.table.mode {
	case Observing:
		return append(book.Observers(a, b), book.Observers(b, a)...)
	case Ordered:
		return []*Route{book.NewRoute(a, b)}
	}
	return []*Route{book.NewRoute(a, b), book.NewRoute(b, a)}
}

// failures returns those of the routes for a and b that are ambiguous.
func (book *Book) failures(a, b *meta.Type) []*Route {
	return slices.DeleteFunc(book.routesOf(a, b), func(r *Route) bool { return r.err == nil })
}
