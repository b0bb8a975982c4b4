package collide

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

// packedFilter leaves the switch to Body's state, which saves a word per body.
type packedFilter struct{ layers, excludes uint32 }

// Filter returns the body's filter.
func (b *Body) Filter() Filter {
	b.checkOriginal()
	return Filter{b.filter.layers, b.filter.excludes, b.state&disabled != 0}
}

// SetFilter replaces the body's filter. Contacts that it rules out end in the next Step.
func (b *Body) SetFilter(f Filter) {
	if f == b.Filter() {
		return
	}
	b.filter = packedFilter{f.Layers, f.Excludes}
	if b.state &^= disabled; f.Disabled {
		b.state |= disabled
	}
	b.changed()
}

func (f packedFilter) blocks(g packedFilter) bool {
	return f.layers&g.excludes|g.layers&f.excludes != 0
}

func filtered(a, b *Body) bool { return a.filter.blocks(b.filter) || (a.state|b.state)&disabled != 0 }
