// Package slots hands out array indexes with generations, so that a reference
// to a released slot never reaches the slot's next tenant. Pools and worlds
// both build their handles on it.
package slots

import "math"

// retired is the generation of a slot that has used up its count. No Ref has it.
const retired = math.MaxUint32

// Ref names one tenancy of a slot. The zero Ref is never live.
type Ref struct{ Index, Gen uint32 }

// Table tracks which slots are in use. The zero Table is empty.
//
// A release has two parts, because an owner may need the slot's data for a
// while after references to it have gone stale: Expire, then Recycle.
type Table struct {
	gens []uint32
	free []uint32
}

// Take claims a slot: a recycled one, or else the one at index Len.
func (t *Table) Take() Ref {
	if n := len(t.free); n > 0 {
		index := t.free[n-1]
		t.free = t.free[:n-1]
		return t.Ref(index)
	}
	t.gens = append(t.gens, 1)
	return t.Ref(uint32(len(t.gens) - 1))
}

// Ref returns the reference to a slot that is in use.
func (t *Table) Ref(index uint32) Ref { return Ref{index, t.gens[index]} }

// Live reports whether r has not expired.
func (t *Table) Live(r Ref) bool {
	return uint(r.Index) < uint(len(t.gens)) && t.gens[r.Index] == r.Gen
}

// Expire makes every reference to a slot in use stale.
func (t *Table) Expire(index uint32) { t.gens[index]++ }

// Recycle lets Take reuse an expired slot, unless its generation would wrap.
func (t *Table) Recycle(index uint32) {
	if t.gens[index] != retired {
		t.free = append(t.free, index)
	}
}

// Len returns the number of slots ever made.
func (t *Table) Len() int { return len(t.gens) }
