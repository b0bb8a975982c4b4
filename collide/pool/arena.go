package pool

import "github.com/carom/carom/dispatch/meta"

// Arena is an [Allocator] for objects that last one frame: it lays blocks end
// to end, and [Arena.Reset] frees them all. The zero Arena is ready and has no parent.
type Arena struct {
	core
	issued []Block // since the last Reset
}

// NewArena returns an Arena whose figures also count in parent's, unless parent is nil.
func NewArena(parent Allocator) *Arena {
	a := &Arena{}
	a.reportTo(parent)
	return a
}

// Alloc implements [Allocator].
func (a *Arena) Alloc(t *meta.Type, n, align int) (Block, error) {
	b, align, err := a.open(t, n, align)
	if err != nil {
		return Block{}, err
	}
	s := b.stock
	// Only the newest chunk is kept, and doubling soon makes it fit a whole frame.
	b.memory = s.carve(s.room(n), align, 2*min(s.chunk.bytes, maxBlock))
	s.clear(b.memory)
	a.issued = append(a.issued, b)
	return b.tagged(), nil
}

// Free implements [Allocator]. The memory is not reused until the next Reset.
func (a *Arena) Free(b Block) error { return a.close(b) }

// Reset frees every block, and keeps the memory for the next frame.
func (a *Arena) Reset() {
	for _, b := range a.issued {
		if a.blocks.Live(b.ref) {
			a.retire(b)
		}
		if s := b.stock; s.used > 0 {
			s.forget(s.chunk.cut(0, s.used))
			s.used = 0
		}
	}
	clear(a.issued) // they would keep outgrown chunks alive
	a.issued = a.issued[:0]
}
