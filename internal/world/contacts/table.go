package contacts

import "math/bits"

// A table finds a contact's ID by its pair. Unlike a Go map, it reuses what is
// removed at once, so that a steady world never allocates.
type table struct {
	groups []group // the length is a power of two
	used   int
}

// A group holds a few IDs, which are all compared with a hash at once. What
// does not fit goes in the next group.
type group struct {
	// A byte for each ID: zero, or seven bits of its hash under a set bit. The
	// top two bytes count the IDs that have passed over this group.
	tags uint64
	ids  [groupSize]uint32
}

const (
	groupSize = 6
	lowBits   = 0x010101010101
	highBits  = 0x80 * lowBits
	passedOne = 1 << (8 * groupSize)
)

// hash is the same for either order.
func hash(a, b uint32) uint32 {
	const k = 0x9E3779B97F4A7C15
	h := (uint64(a) + k) * (uint64(b) + k)
	return uint32((h ^ h>>32) * 0xBF58476D1CE4E5B9 >> 32)
}

func tag(h uint32) uint64 { return uint64(h>>24 | 0x80) }

func (t *table) group(i uint32) *group { return &t.groups[int(i)&(len(t.groups)-1)] }

// matches sets the high bit of each byte that has the tag, and maybe of some above it.
func (g *group) matches(tag uint64) uint64 {
	x := g.tags ^ tag*lowBits
	return (x - lowBits) &^ x & highBits
}

func lane(mask uint64) int { return bits.TrailingZeros64(mask) / 8 }

// guess returns an ID that is nearly always right if there is one for h, or None. It takes no branch.
func (g *group) guess(h uint32) uint32 {
	mask := g.matches(tag(h))
	return g.ids[lane(mask|1<<(8*groupSize-1))] & uint32(-int64(mask)>>63)
}

func (t *table) find(a, b uint32, contacts chunks) uint32 {
	h := hash(a, b)
	for i := range uint32(len(t.groups)) {
		g := t.group(h + i)
		for mask := g.matches(tag(h)); mask != 0; mask &= mask - 1 {
			if id := g.ids[lane(mask)]; contacts.At(id).Joins(a, b) {
				return id
			}
		}
		if g.tags < passedOne {
			break
		}
	}
	return None
}

func (t *table) insert(id uint32, contacts chunks) {
	t.used++
	if t.used > 3*len(t.groups) {
		t.grow(contacts)
	}
	t.place(id, contacts.At(id))
}

func (t *table) grow(contacts chunks) {
	old := t.groups
	t.groups = make([]group, max(64, 2*len(old)))
	for _, g := range old {
		for mask := g.tags & highBits; mask != 0; mask &= mask - 1 {
			t.place(g.ids[lane(mask)], contacts.At(g.ids[lane(mask)]))
		}
	}
}

func (t *table) place(id uint32, c *Contact) {
	h := hash(c.A, c.B)
	for i := h; ; i++ {
		g := t.group(i)
		if free := ^g.tags & highBits; free != 0 {
			g.tags, g.ids[lane(free)] = g.tags|tag(h)<<(8*lane(free)), id
			return
		}
		g.tags += passedOne
	}
}

func (t *table) remove(id uint32, c *Contact) {
	t.used--
	h := hash(c.A, c.B)
	for i := h; ; i++ {
		g := t.group(i)
		for mask := g.matches(tag(h)); mask != 0; mask &= mask - 1 {
			if g.ids[lane(mask)] == id {
				g.tags &^= 0xff << (8 * lane(mask))
				return
			}
		}
		g.tags -= passedOne
	}
}
