package ledger

// A table finds a contact's ID by its pair. Unlike a Go map, it reuses what is
// removed at once, so that a steady world never allocates.
type table struct {
	cells []cell // open addressing with linear probing; the length is a power of two
	used  int
}

type cell struct{ hash, id uint32 } // a hash is never 0, which marks an empty cell

func hash(a, b uint32) uint32 {
	h := (uint64(a)<<32 | uint64(b)) * 0x9E3779B97F4A7C15
	return uint32((h^h>>29)*0xBF58476D1CE4E5B9>>32) | 1<<31
}

func (t *table) mask() uint32 { return uint32(len(t.cells) - 1) }

func (t *table) find(a, b uint32, contacts chunks) uint32 {
	if t.used == 0 {
		return None
	}
	h, mask := hash(a, b), t.mask()
	for i := h & mask; t.cells[i].hash != 0; i = (i + 1) & mask {
		if t.cells[i].hash == h {
			if c := contacts.At(t.cells[i].id); c.A == a && c.B == b {
				return t.cells[i].id
			}
		}
	}
	return None
}

func (t *table) insert(h, id uint32) {
	if t.used++; 8*t.used > 5*len(t.cells) {
		old := t.cells
		t.cells = make([]cell, max(1024, 2*len(old)))
		for _, c := range old {
			if c.hash != 0 {
				t.place(c)
			}
		}
	}
	t.place(cell{h, id})
}

func (t *table) place(c cell) {
	i := c.hash & t.mask()
	for t.cells[i].hash != 0 {
		i = (i + 1) & t.mask()
	}
	t.cells[i] = c
}

func (t *table) remove(h, id uint32) {
	mask := t.mask()
	hole := h & mask
	for t.cells[hole] != (cell{h, id}) {
		hole = (hole + 1) & mask
	}
	// Pull back each later cell whose probe passes over the hole.
	for i := (hole + 1) & mask; t.cells[i].hash != 0; i = (i + 1) & mask {
		if (i-t.cells[i].hash)&mask >= (i-hole)&mask {
			t.cells[hole], hole = t.cells[i], i
		}
	}
	t.cells[hole] = cell{}
	t.used--
}
