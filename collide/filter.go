package collide

import (
	"github.com/carom/carom/internal/world/store"
)

// A Filter keeps single bodies apart, where rules keep types apart. The zero
// Filter collides with everything.
type Filter struct {
	// Layers are the bits that the body is on.
	Layers uint32
	// Excludes are the layers that it passes through. One side's word is enough.
	Excludes uint32
	// Disabled hides the body from contacts, queries and sliding. [All] still lists it.
	Disabled bool
}

// Filter returns the body's filter.
func (b *Body) Filter() Filter {
	b.state.CheckOriginal()
	f := b.state.Filter()
	return Filter{f.Layers, f.Excludes, b.state.Disabled()}
}

// SetFilter replaces the body's filter. Contacts that it rules out end in the next Step.
func (b *Body) SetFilter(f Filter) {
	b.state.SetFilter(store.Filter{Layers: f.Layers, Excludes: f.Excludes}, f.Disabled)
}
