package store

import "hash/maphash"

// An addressBook finds the slot of an added Body by its address, for when the
// Body itself has been zeroed. It is an open hash table of slots. A Go map would
// take four times the memory. No result depends on the order within it.
type addressBook struct {
	places []uint32 // a slot plus one, or 0; the length is a power of two
	used   int
}

var addressSeed = maphash.MakeSeed()

func (a *addressBook) home(b *Body) int {
	return int(maphash.Comparable(addressSeed, b) & uint64(len(a.places)-1))
}

func (a *addressBook) next(i int) int { return (i + 1) & (len(a.places) - 1) }

// placeOf returns the place that holds b's slot, or else the empty one where it would go.
func (a *addressBook) placeOf(b *Body, entries []Entry) int {
	i := a.home(b)
	for a.places[i] != 0 && entries[a.places[i]-1].body != b {
		i = a.next(i)
	}
	return i
}

func (a *addressBook) find(b *Body, entries []Entry) (slot uint32, ok bool) {
	if a.used == 0 {
		return 0, false
	}
	place := a.places[a.placeOf(b, entries)]
	return place - 1, place != 0
}

func (a *addressBook) add(slot uint32, entries []Entry) {
	a.used++
	if 5*a.used > 4*len(a.places) {
		old := a.places
		a.places = make([]uint32, max(16, 2*len(old)))
		for _, place := range old {
			if place != 0 {
				a.places[a.placeOf(entries[place-1].body, entries)] = place
			}
		}
	}
	a.places[a.placeOf(entries[slot].body, entries)] = slot + 1
}

// remove must run while the entry still has its body.
func (a *addressBook) remove(slot uint32, entries []Entry) {
	a.used--
	gap := a.placeOf(entries[slot].body, entries)
	// Move up each later slot that a search would otherwise give up on at the gap.
	mask := len(a.places) - 1
	for i := a.next(gap); a.places[i] != 0; i = a.next(i) {
		if home := a.home(entries[a.places[i]-1].body); (i-home)&mask >= (i-gap)&mask {
			a.places[gap], gap = a.places[i], i
		}
	}
	a.places[gap] = 0
}
