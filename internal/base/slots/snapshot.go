package slots

// A Snapshot is a copy of a [Table]. One that is saved into again reuses its memory.
type Snapshot struct {
	gens []uint32
	free Set
}

// Save copies the table.
func (t *Table) Save(into *Snapshot) {
	into.gens = append(into.gens[:0], t.gens...)
	into.free.words = append(into.free.words[:0], t.free.words...)
}

// SameTenant reports whether a slot that was not free in a snapshot still has
// the tenant that it had then, expired or not.
func (t *Table) SameTenant(from *Snapshot, index uint32) bool {
	return expired(t.gens[index]) == expired(from.gens[index])
}

// expired returns the generation that a slot has once its tenant has expired.
func expired(gen uint32) uint32 { return gen + gen%2 }

// Restore makes live the references that were live when t was saved, and no
// others. Take never again returns a reference that it has returned before.
func (t *Table) Restore(from *Snapshot) {
	t.spent = append(t.spent, make([]uint32, len(t.gens)-len(t.spent))...)
	for i, gen := range t.gens {
		index, existed := uint32(i), i < len(from.gens)
		if existed && gen == from.gens[i] && t.InUse(index) {
			continue
		}
		t.spent[i] = max(t.spent[i], expired(gen))
		if existed && !from.free.Has(index) {
			t.gens[i] = from.gens[i]
			t.free.Remove(index)
		} else {
			t.Recycle(index)
		}
	}
}
