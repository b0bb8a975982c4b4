package detect

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/store"
)

// The keys that contacts are sorted by. None comes from an address, a slot or
// a type ID, so the order is the same in every run.
const (
	byFraction = iota
	byDepth
	byOlder
	byNewer
	sortKeys
)

type contactKeys Detector

func (d *contactKeys) Key(id uint32, level int) float64 {
	switch c := d.Contacts.At(id); level {
	case byFraction:
		return c.Fraction
	case byDepth:
		return -c.Depth
	case byOlder:
		return float64(d.Store.Entry(c.A).Added())
	default:
		return float64(d.Store.Entry(c.B).Added())
	}
}

func (d *Detector) sortFrom(level int, items []radix.Item) {
	for i := range items {
		items[i].Key = (*contactKeys)(d).Key(items[i].ID, level)
	}
	d.sorter.Sort(items, (*contactKeys)(d), level, sortKeys)
}

// SortByAge puts contacts in the order in which their ends run.
func (d *Detector) SortByAge(items []radix.Item) { d.sortFrom(byOlder, items) }

// Due returns the contacts that have a handler to run, in their order.
func (d *Detector) Due() []radix.Item {
	if d.anySwept {
		d.sortFrom(byFraction, d.due)
	} else {
		d.sorter.Sort(d.due, (*contactKeys)(d), byDepth, sortKeys) // they were listed with that key
	}
	return d.due
}

// A Prefetcher asks the processor for what a loop over contacts will need in a
// few turns: first a contact, then its entries, and then its bodies. The zero
// Prefetcher is ready.
type Prefetcher struct {
	pairs [2][store.Stride]slots.Pair
}

// Prefetch is called on every store.Stride'th turn, with the contacts from that one on.
func (p *Prefetcher) Prefetch(d *Detector, items []radix.Item, turn int) {
	const stride = store.Stride
	if len(items) < 6*stride {
		return
	}
	var ids [contacts.Stride]uint32
	for i := range ids {
		ids[i] = items[5*stride+i].ID
	}
	d.Contacts.Prefetch(&ids)
	later, sooner := &p.pairs[turn/stride&1], &p.pairs[^(turn/stride)&1]
	for i := range later {
		c := d.Contacts.At(items[3*stride+i].ID)
		later[i] = slots.Pair{A: c.A, B: c.B}
	}
	d.Store.PrefetchStamps(later, sooner)
}
