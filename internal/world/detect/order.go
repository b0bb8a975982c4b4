package detect

import "github.com/carom/carom/internal/base/radix"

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

// PrefetchStride is how many contacts one call of Prefetch is for.
const PrefetchStride = 128

// Prefetch brings into the cache the first few of some contacts that are about to run, and their bodies.
func (d *Detector) Prefetch(items []radix.Item) {
	items, bodies := items[:min(len(items), PrefetchStride)], &d.serial.slots
	for i, item := range items {
		c := d.Contacts.At(item.ID)
		bodies[2*i], bodies[2*i+1] = c.A, c.B
	}
	d.Store.LoadStamps(bodies[:2*len(items)])
}
