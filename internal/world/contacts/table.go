package contacts

import (
	"math/bits"

	"github.com/carom/carom/internal/base/grow"
)

// A table finds a contact's ID by its pair, through short chains of IDs. Both bodies
// choose the chain, since that of one alone would be long for a floor or a blast.
type table struct {
	first []uint32 // of each chain; there are at least twice as many chains as contacts
	next  []uint32 // by ID
	shift uint     // leaves of a hash the number of a chain
	used  int
}

func (t *table) chain(a, b uint32) *uint32 {
	return &t.first[(uint64(a)*0x9E3779B97F4A7C15+uint64(b)*0xC2B2AE3D27D4EB4F)>>(t.shift%64)]
}

func (t *table) find(a, b uint32, contacts chunks) uint32 {
	if t.used == 0 {
		return None
	}
	id := *t.chain(a, b)
	for id != None && !contacts.At(id).Joins(a, b) {
		id = t.next[id]
	}
	return id
}

func (t *table) insert(id uint32, contacts chunks) {
	if t.used++; 2*t.used > len(t.first) {
		t.grow(contacts)
	}
	if int(id) >= len(t.next) {
		t.next = grow.To(t.next, len(contacts)*chunkSize)
	}
	t.link(id, contacts.At(id))
}

func (t *table) link(id uint32, c *Contact) {
	first := t.chain(c.A, c.B)
	t.next[id], *first = *first, id
}

func (t *table) grow(contacts chunks) {
	old := t.first
	t.first = make([]uint32, max(256, 2*len(old)))
	t.shift = uint(bits.LeadingZeros64(uint64(len(t.first) - 1)))
	for _, id := range old {
		for id != None {
			next := t.next[id]
			t.link(id, contacts.At(id))
			id = next
		}
	}
}

func (t *table) remove(id uint32, c *Contact) {
	t.used--
	at := t.chain(c.A, c.B)
	for *at != id {
		at = &t.next[*at]
	}
	*at = t.next[id]
}
