package pool

import "github.com/carom/carom/dispatch/meta"

// Heap is an [Allocator] that takes each block from the Go heap and leaves a
// freed one to the garbage collector. The zero Heap is ready and has no parent.
type Heap struct{ core }

// NewHeap returns a Heap whose figures also count in parent's, unless parent is nil.
func NewHeap(parent Allocator) *Heap {
	h := &Heap{}
	h.reportTo(parent)
	return h
}

// Alloc implements [Allocator].
func (h *Heap) Alloc(t *meta.Type, n, align int) (Block, error) {
	b, align, err := h.open(t, n, align)
	if err != nil {
		return Block{}, err
	}
	bytes := b.stock.room(n)
	memory := b.stock.make(b.stock.padded(bytes, align))
	b.memory = memory.cut(memory.aligned(0, align), bytes)
	return b.tagged(), nil
}

// Free implements [Allocator].
func (h *Heap) Free(b Block) error { return h.close(b) }
