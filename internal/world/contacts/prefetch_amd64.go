//go:build !purego

package contacts

// Stride is how many contacts one call of Prefetch is for.
const Stride = 4

// Prefetch prepares for recording contacts. It is called on every Stride'th turn
// with the IDs that are left, and gives the processor hints a few turns ahead.
// Each ID is a contact's or None, which the assembly does not check.
func (s chunks) Prefetch(ids []uint32) {
	if len(ids) >= 3*Stride {
		s.PrefetchEach((*[Stride]uint32)(ids[2*Stride:]))
	}
}

// PrefetchEach gives the hints for just these contacts.
func (s chunks) PrefetchEach(ids *[Stride]uint32) { prefetch(&s[0], ids) }

//go:noescape
func prefetch(first *chunk, ids *[Stride]uint32)
