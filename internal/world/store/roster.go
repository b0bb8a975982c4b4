package store

import (
	"slices"

	"github.com/carom/carom/internal/base/digest"
)

// A roster is the order of a store's types, which is that of their first adds.
type roster struct {
	listings []listing
	order    []uint16 // the kinds of the listings that are not vacant
}

// A listing is the place of one type. A loaded state knows a type that has no
// object only by its name, so that place is vacant until such an object is added.
type listing struct {
	name   string
	digest digest.Digest // of the name
	kind   uint16
	vacant bool
}

func digestName(name string) digest.Digest { return digest.Of(0).Text(name) }

// enrol gives a kind the place that is kept for its name, or else the last.
func (r *roster) enrol(kind uint16, name string) {
	at, before := r.vacancy(name)
	if at < 0 {
		r.enrolLast(kind, name)
		return
	}
	r.listings[at].kind, r.listings[at].vacant = kind, false
	r.order = slices.Insert(slices.Clip(r.order), before, kind) // in a new array, as a loop over All may be reading the old
}

// enrolLast gives a kind the last place.
func (r *roster) enrolLast(kind uint16, name string) {
	r.listings, r.order = append(r.listings, listing{name: name, digest: digestName(name), kind: kind}), append(r.order, kind)
}

// vacancy returns the place that is kept for a name, or -1, and how many kinds come before it.
func (r *roster) vacancy(name string) (at, before int) {
	if len(r.listings) == len(r.order) {
		return -1, 0
	}
	for i, l := range r.listings {
		if !l.vacant {
			before++
		} else if l.name == name {
			return i, before
		}
	}
	return -1, 0
}

func (r *roster) copyRoster(other *roster) {
	r.listings, r.order = append(r.listings[:0], other.listings...), append(r.order[:0], other.order...)
}
