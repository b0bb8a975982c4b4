package dispatch

import (
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
)

// A Route is how one ordered pair of types resolved, ready to be called many
// times. It keeps its handler when the table changes: see [Table.Version].
type Route routing.Route

func (r *Route) inner() *routing.Route { return (*routing.Route)(r) }

// Resolve returns the route for objects of the types a and b, in that order.
func (t *Table) Resolve(a, b meta.ID) *Route { return (*Route)(t.inner().Resolve(a, b)) }

// Lookup returns the route for the types of a and b, in that order.
func (t *Table) Lookup(a, b any) *Route { return (*Route)(t.inner().Lookup(a, b)) }

// Call runs the route's handler on a and b, which must be of the route's Go
// types and in its order. It does not read their [meta.Tag]s. ctx is the
// context, or nil.
func (r *Route) Call(a, b, ctx any) (handled bool, err error) {
	return (*routing.Route)(r).Call(a, b, ctx)
}

// Found reports whether the pair has a handler to run.
func (r *Route) Found() bool { return r.inner().Found() }

// Ignored reports whether the handler comes from [IgnoreIn].
func (r *Route) Ignored() bool { return r.inner().Ignored() }

// Swapped reports whether the handler takes the pair's second object first.
func (r *Route) Swapped() bool { return r.inner().Swapped() }

// Err returns why the pair cannot be called, such as an ambiguity. Having no
// handler is not an error.
func (r *Route) Err() error { return r.inner().Err() }

// Next returns the route to the next most specific handler: the one that would
// run if this one, and those before it, were not there.
func (r *Route) Next() *Route { return (*Route)(r.inner().Next()) }

// String explains the route: which handler runs and where it was registered,
// then those it overrides; or why none runs.
func (r *Route) String() string { return r.inner().String() }
