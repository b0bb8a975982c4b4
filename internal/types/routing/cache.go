package routing

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
)

// A cache finds the routes of one book with no lock.
//
// It is an open hash table keyed by the type words of the two arguments. A
// mispredicted call costs more the later its target is known, and one probe
// yields the target sooner than looking up each type and then the pair.
//
// The type word of an object with a [meta.Tag] does not say what it is. Such a
// pair has a slot with no route, and a second one keyed by its two *meta.Types.
type cache struct {
	checked atomic.Uint64 // the revision at which the book was last seen to be current
	slots   []slot
	found   []*Route // beside each slot, which then fits in half a cache line
	mask    uintptr  // the number of slots, less one
	*filling
}

// filling is the part that a cache passes on when it grows.
type filling struct {
	book *Book
	mu   sync.Mutex // held to write a slot
	used int
}

// A slot is written once. Storing a publishes the other fields.
type slot struct {
	a     atomic.Uintptr
	b     uintptr
	plain func(a, b word) // set if the shortcut reaches a handler with no context
	Shortcut
}

// notPlain is added to the key a of a slot with no plain handler, so that
// [Table.Call] needs no test for that. An address of a type is even.
const notPlain = 1

func newCache(size int, f *filling) *cache {
	return &cache{slots: make([]slot, size), found: make([]*Route, size), mask: uintptr(size - 1), filling: f}
}

// homeIndex returns the first slot to try for two keys.
func (c *cache) homeIndex(a, b uintptr) uintptr {
	return uintptr((uint64(a)*0x61C88647+uint64(b)*0x3D4D51CB)>>24) & c.mask
}

// home returns that slot with no check of the index, which the mask keeps in range.
func (c *cache) home(a, b uintptr) *slot {
	return (*slot)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.slots)), c.homeIndex(a, b)*unsafe.Sizeof(slot{})))
}

// find returns the index of the slot for two keys, or -1.
func (c *cache) find(a, b uintptr) int {
	for i := c.homeIndex(a, b); ; i = (i + 1) & c.mask {
		switch s := &c.slots[i]; s.a.Load() &^ notPlain {
		case 0:
			return -1
		case a:
			if s.b == b {
				return int(i)
			}
		}
	}
}

func (c *cache) put(a, b uintptr, r *Route) {
	i := c.homeIndex(a, b)
	for c.slots[i].a.Load() != 0 {
		i = (i + 1) & c.mask
	}
	s := &c.slots[i]
	s.b, c.found[i] = b, r
	if r != nil && r.usable && a == uintptr(r.sides[0].pointer) && b == uintptr(r.sides[1].pointer) {
		s.plain, s.Shortcut = r.handler.plain, r.shortcut
	}
	if s.plain == nil {
		a += notPlain
	}
	s.a.Store(a)
}

// crowded keeps small caches sparse, since a second probe is a mispredicted
// branch, and large ones dense enough to stay in the processor's cache.
func (c *cache) crowded() bool {
	if len(c.slots) < 1<<13 {
		return c.used*16 >= len(c.slots)
	}
	return c.used*4 >= len(c.slots)
}

func (c *cache) grown() *cache {
	bigger := newCache(2*len(c.slots), c.filling)
	for i := range c.slots {
		if s := &c.slots[i]; s.a.Load() != 0 {
			bigger.put(s.a.Load()&^notPlain, s.b, c.found[i])
		}
	}
	return bigger
}

// current returns a cache that reflects every change made before the call.
func (t *Table) current() *cache {
	for {
		c := t.cache.Load()
		if c != nil && c.checked.Load() == revision.Now() {
			return c
		}
		mark, version := revision.Mark(), t.Version()
		if c != nil && c.book.version == version { // What changed was another table.
			c.checked.Store(mark)
			return c
		}
		t.cache.CompareAndSwap(c, newCache(16, &filling{book: t.newBook(version)}))
	}
}

// Resolve returns the route for objects of the types a and b, in that order.
func (t *Table) Resolve(a, b meta.ID) *Route {
	ta, tb := meta.ByID(a), meta.ByID(b)
	if ta == nil || tb == nil {
		return &Route{err: fmt.Errorf("dispatch: (%d, %d) is not a pair of type IDs", a, b)}
	}
	return t.Book().Resolve(ta, tb)
}

// Lookup returns the route for the types of a and b, in that order.
func (t *Table) Lookup(a, b any) *Route {
	if a == nil || b == nil {
		return &Route{err: errNilObject}
	}
	c := t.current()
	wa, _ := ancestry.Split(a)
	wb, _ := ancestry.Split(b)
	i := c.find(wa, wb)
	if i >= 0 && c.found[i] != nil {
		return c.found[i]
	}
	ta, tb := meta.Of(a), meta.Of(b)
	if i < 0 {
		if !hasTag(ta) && !hasTag(tb) {
			return t.remember(c, wa, wb, c.book.Resolve(ta, tb))
		}
		t.remember(c, wa, wb, nil)
	}
	ka, kb := uintptr(unsafe.Pointer(ta)), uintptr(unsafe.Pointer(tb))
	if i := c.find(ka, kb); i >= 0 {
		return c.found[i]
	}
	return t.remember(c, ka, kb, c.book.Resolve(ta, tb))
}

// hasTag reports whether objects of t's Go type may be of several types.
func hasTag(t *meta.Type) bool { return ancestry.IsA(t.GoType(), reflect.TypeFor[meta.Tag]()) }

// remember puts a route of c's book in the cache, and returns it.
func (t *Table) remember(c *cache, a, b uintptr, r *Route) *Route {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := t.cache.Load()
	if latest.filling != c.filling || latest.find(a, b) >= 0 {
		return r // The table has changed, or another goroutine came first.
	}
	latest.put(a, b, r)
	latest.used++
	if latest.crowded() {
		t.cache.CompareAndSwap(latest, latest.grown())
	}
	return r
}
