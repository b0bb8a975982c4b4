package contacts

// Stride is how many contacts one call prefetches.
const Stride = 4

// Prefetch asks the processor for contacts that will be needed soon. Each ID is
// a contact's or None, which the assembly does not check.
func (s chunks) Prefetch(ids *[Stride]uint32) { prefetch(&s[0], ids) }
