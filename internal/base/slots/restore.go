package slots

// A Tenancy is what a [Table] knows about one slot. The zero Tenancy is that of a free one.
type Tenancy struct{ gen uint32 }

// Tenancy returns the state of a slot, for Restore.
func (t *Table) Tenancy(index uint32) Tenancy {
	if !t.InUse(index) && t.free.Has(index) {
		return Tenancy{}
	}
	return Tenancy{t.gens[index]}
}

// SameTenant reports whether a slot still has the tenant that it had earlier, expired or not.
func (t *Table) SameTenant(index uint32, earlier Tenancy) bool {
	return expired(t.gens[index]) == expired(earlier.gen)
}

// expired returns the generation that a slot has once its tenant has expired.
func expired(gen uint32) uint32 { return gen + gen%2 }

// Restore gives a slot an earlier state. A reference that was live then is live
// again, and Take still never returns a reference that it has returned before.
func (t *Table) Restore(index uint32, earlier Tenancy) {
	if earlier.gen == t.gens[index] && t.InUse(index) {
		return
	}
	for len(t.spent) <= int(index) {
		t.spent = append(t.spent, 0)
	}
	t.spent[index] = max(t.spent[index], expired(t.gens[index]))
	if earlier == (Tenancy{}) {
		t.Recycle(index)
		return
	}
	t.gens[index] = earlier.gen
	t.free.Remove(index)
}
