package pool

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/types/routing"
)

const (
	maxBlock = 1 << 29 // in bytes and in objects; rounding it up fits a 32-bit int
	maxAlign = 64

	// atomicAlign is what a 64-bit atomic operation needs, even on a 32-bit target.
	// Go promises it for the first word of whatever it allocates, so a block does too.
	atomicAlign = 8
)

// Allocator makes objects of a type that is known only at run time. It is a
// [Heap], a [Recycler] or an [Arena], or a type that embeds one.
type Allocator interface {
	// Alloc returns n objects of type t, zeroed but for the [meta.Tag] of a defined
	// type, side by side, in at most 512 MiB.
	// An align of 0 means the type's own. A power of two up to 64
	// aligns the first object, which is an error if that is more than the
	// type's own and the type holds pointers. As in a new slice, the first
	// word is always fit for a 64-bit atomic operation.
	Alloc(t *meta.Type, n, align int) (Block, error)

	// Free gives a block back. It is an error if the block is already free or
	// came from another allocator.
	Free(b Block) error

	// Usage returns what is live in this allocator and its descendants, by
	// type name. Unlike the other methods, it is safe from any goroutine.
	Usage() []Usage

	figures() *usage
}

// Block is one allocation. Its copies all name the same memory.
type Block struct {
	stock  *stock
	ref    slots.Ref
	memory span
	n      int
	class  int // a Recycler's size class
}

// Type returns the type of the objects, and nil for the zero Block.
func (b Block) Type() *meta.Type {
	if b.stock == nil {
		return nil
	}
	return b.stock.account.of
}

// Len returns the number of objects.
func (b Block) Len() int { return b.n }

// At returns a pointer to object i. It panics if i is out of range or the block is free.
func (b Block) At(i int) any {
	if err := b.checkLive(); err != nil {
		panic(err)
	}
	if i < 0 || i >= b.n {
		panic(fmt.Errorf("pool: index %d is outside a block of %d %v", i, b.n, b.Type()))
	}
	return b.stock.pointer(b.memory, i)
}

// Slice returns the objects of a block, sharing its memory. It is an error if
// their type is not exactly T, or the block is free.
func Slice[T any](b Block) ([]T, error) {
	if err := b.checkLive(); err != nil {
		return nil, err
	}
	if want := reflect.TypeFor[T](); want != b.stock.goType {
		return nil, fmt.Errorf("pool: the block holds %v, not %v", b.Type(), want)
	}
	return sliceOf[T](b.memory, b.n), nil
}

// tagged gives the objects of a new block their type, if that is a defined one.
func (b Block) tagged() Block {
	for i := 0; b.stock.defined && i < b.n; i++ {
		_ = meta.SetType(b.stock.pointer(b.memory, i), b.Type()) // stockOf has tried it
	}
	return b
}

func (b Block) checkLive() error {
	if b.stock == nil {
		return errors.New("pool: the zero Block has no memory; get one from Alloc")
	}
	if !b.stock.owner.blocks.Live(b.ref) {
		return fmt.Errorf("pool: this block of %v has already been freed", b.Type())
	}
	return nil
}

// core is what the allocators share: it checks requests, knows which blocks
// are live and keeps the figures. They differ only in where memory comes from.
type core struct {
	usage
	blocks slots.Table
	stocks []*stock // by type ID
}

// stock is what one allocator keeps for one type.
type stock struct {
	layout
	defined bool // the type comes from meta.Define
	owner   *core
	account *account
	chunk   span     // where a Recycler or an Arena carves new memory
	used    int      // bytes of chunk
	carved  int64    // bytes a Recycler has carved in all
	spares  [][]span // a Recycler's freed memory, by size class
}

// open starts a block, which the caller gives memory of the alignment returned.
func (c *core) open(t *meta.Type, n, align int) (Block, int, error) {
	s, err := c.stockOf(t)
	if err != nil {
		return Block{}, 0, err
	}
	if err := s.checkRequest(n, align); err != nil {
		return Block{}, 0, err
	}
	s.account.add(int64(n))
	align = max(align, int(t.Align()))
	if s.size >= atomicAlign {
		align = max(align, atomicAlign)
	}
	return Block{stock: s, ref: c.blocks.Take(), n: n}, align, nil
}

// close makes a block stale if it is live and c's own, and leaves its memory to the caller.
func (c *core) close(b Block) error {
	if b.stock != nil && b.stock.owner != c {
		return fmt.Errorf("pool: this block of %v came from another allocator; free it there", b.Type())
	}
	if err := b.checkLive(); err != nil {
		return err
	}
	c.retire(b)
	return nil
}

func (c *core) retire(b Block) {
	c.blocks.Expire(b.ref.Index)
	c.blocks.Recycle(b.ref.Index)
	b.stock.account.add(-int64(b.n))
}

func (c *core) stockOf(t *meta.Type) (*stock, error) {
	if t == nil || t.ID() == 0 {
		return nil, errors.New("pool: Alloc needs a type from package meta, such as meta.For[T]()")
	}
	id := int(t.ID())
	if id < len(c.stocks) && c.stocks[id] != nil {
		return c.stocks[id], nil
	}
	if t.GoType().Kind() == reflect.Interface {
		return nil, fmt.Errorf("pool: %v is an interface; allocate a type that implements it", t)
	}
	if t.Size() > maxBlock {
		return nil, fmt.Errorf("pool: one %v takes %d bytes, over the limit of %d for a block", t, t.Size(), maxBlock)
	}
	defined := routing.IsDefined(t)
	if defined {
		if err := meta.SetType(reflect.New(t.GoType()).Interface(), t); err != nil {
			return nil, fmt.Errorf("pool: cannot allocate a %v: %w", t, err)
		}
	}
	for id >= len(c.stocks) {
		c.stocks = append(c.stocks, nil)
	}
	c.stocks[id] = &stock{layout: layoutOf(t.GoType()), defined: defined, owner: c, account: c.accountOf(t)}
	return c.stocks[id], nil
}

func (s *stock) checkRequest(n, align int) error {
	t := s.account.of
	switch {
	case n < 0:
		return fmt.Errorf("pool: cannot allocate %d of %v; the count is negative", n, t)
	case n > maxBlock || int64(n)*int64(s.size) > maxBlock:
		return fmt.Errorf("pool: %d of %v is over the limit of %d bytes or objects for a block", n, t, maxBlock)
	case align < 0 || align > maxAlign || align&(align-1) != 0:
		return fmt.Errorf("pool: cannot align %v to %d bytes; use 0 or a power of two up to %d", t, align, maxAlign)
	case s.pointers && align > int(t.Align()):
		return fmt.Errorf("pool: cannot align %v to %d bytes, because it holds pointers and only "+
			"the Go runtime may place those; use 0, or move them to another type", t, align)
	}
	return nil
}

// carve cuts memory from the stock's chunk. If that is full it starts another,
// of at least grow bytes; the old one lasts as long as anything points into it.
func (s *stock) carve(bytes, align, grow int) span {
	offset := s.chunk.aligned(s.used, align)
	if s.pointers && offset != s.used {
		// Memory with pointers is cut only between objects. It can be misaligned only by
		// half of atomicAlign, after an odd number of objects, and one more object mends that.
		offset = s.used + s.size
	}
	if bytes > s.chunk.bytes-offset {
		s.chunk = s.make(max(s.padded(bytes, align), grow))
		offset = s.chunk.aligned(0, align)
	}
	s.used = offset + bytes
	return s.chunk.cut(offset, bytes)
}

// padded returns the size of an allocation that is sure to have aligned room for bytes.
func (s *stock) padded(bytes, align int) int {
	if s.pointers {
		return bytes // the runtime has aligned it
	}
	return bytes + align - 1
}

// forget lets the garbage collector have what memory points to.
func (s *stock) forget(memory span) {
	if s.pointers {
		s.clear(memory)
	}
}
