// Package slots hands out array indexes with generations, so that a reference
// to a released slot never reaches the slot's next tenant. Pools and worlds
// both build their handles on it.
package slots

import "math"

// Max is the most slots a Table holds, so that an index is an int everywhere.
const Max = math.MaxInt32

// retired is the generation of a slot that has used up its count. No Ref has it.
const retired = math.MaxUint32 - 1

// Ref names one tenancy of a slot. The zero Ref is never live.
type Ref struct{ Index, Gen uint32 }

// Table tracks which slots are in use. The zero Table is empty.
//
// A release has two parts, because an owner may need the slot's data for a
// while after references to it have gone stale: Expire, then Recycle.
type Table struct {
	// A generation is odd while its slot is in use, so that not even a Ref
	// from another table matches a vacant slot.
	gens   []uint32
	free   Set
	lowest uint32 // no free slot is below it
	// spent has, for each slot that Restore has turned back, the generation
	// that it had reached. Its next tenant starts from there.
	spent []uint32
}

// Take claims a slot: the lowest recycled one, or else the one at index Len.
// Filling from the front closes the gaps that releases leave. Take panics
// past Max slots.
func (t *Table) Take() Ref {
	if index, ok := t.free.Next(t.lowest); ok {
		t.free.Remove(index)
		t.lowest = index
		t.gens[index]++
		return t.Ref(index)
	}
	if len(t.gens) == Max {
		panic("carom: a pool, allocator or world holds at most 2147483647 objects")
	}
	t.lowest = uint32(len(t.gens))
	t.gens = append(t.gens, 1)
	return t.Ref(t.lowest)
}

// Ref returns the reference to a slot that is in use.
func (t *Table) Ref(index uint32) Ref { return Ref{index, t.gens[index]} }

// Live reports whether r has not expired.
func (t *Table) Live(r Ref) bool {
	return uint(r.Index) < uint(len(t.gens)) && t.gens[r.Index] == r.Gen
}

// InUse reports whether a slot has been taken and has not expired.
func (t *Table) InUse(index uint32) bool { return int(index) < len(t.gens) && t.gens[index]%2 == 1 }

// Expire makes every reference to a slot in use stale.
func (t *Table) Expire(index uint32) { t.gens[index]++ }

// Recycle lets Take reuse an expired slot, unless its generation would wrap.
func (t *Table) Recycle(index uint32) {
	if int(index) < len(t.spent) {
		t.gens[index] = max(t.gens[index], t.spent[index])
	}
	if t.gens[index] != retired {
		t.free.Add(index)
		t.lowest = min(t.lowest, index)
	}
}

// Len returns the number of slots ever made.
func (t *Table) Len() int { return len(t.gens) }

// A Pair is the indexes of two slots.
type Pair struct{ A, B uint32 }
