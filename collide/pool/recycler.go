package pool

import (
	"math/bits"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/base/paged"
)

// Recycler is an [Allocator] that pools memory: it carves blocks from shared
// chunks, and reuses a freed one for the next of the same type, alignment and
// length, rounded up to a power of two. The zero Recycler is ready and has no parent.
type Recycler struct{ core }

// NewRecycler returns a Recycler whose figures also count in parent's, unless parent is nil.
func NewRecycler(parent Allocator) *Recycler {
	r := &Recycler{}
	r.reportTo(parent)
	return r
}

// Alloc implements [Allocator].
func (r *Recycler) Alloc(t *meta.Type, n, align int) (Block, error) {
	b, align, err := r.open(t, n, align)
	if err != nil {
		return Block{}, err
	}
	s := b.stock
	order := log2(n)
	b.class = order*(log2(maxAlign)+1) + log2(align)
	for b.class >= len(s.spares) {
		s.spares = append(s.spares, nil)
	}
	if spares := s.spares[b.class]; len(spares) > 0 {
		b.memory, s.spares[b.class] = spares[len(spares)-1], spares[:len(spares)-1]
		s.clear(b.objects())
		return b.tagged(), nil
	}
	b.memory = s.carve(s.room(1<<order), align, int(min(paged.NextChunk(s.carved), maxBlock)))
	s.carved += int64(b.memory.bytes)
	return b.tagged(), nil
}

// Free implements [Allocator]. The next Alloc may reuse the memory.
func (r *Recycler) Free(b Block) error {
	if err := r.close(b); err != nil {
		return err
	}
	b.stock.forget(b.objects())
	b.stock.spares[b.class] = append(b.stock.spares[b.class], b.memory)
	return nil
}

// objects returns the block's memory less what rounding up added.
func (b Block) objects() span { return b.memory.cut(0, b.n*b.stock.size) }

// log2 returns the least k with n <= 1<<k.
func log2(n int) int { return bits.Len(uint(max(n, 1) - 1)) }
