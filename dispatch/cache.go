package dispatch

import (
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/call"
	"github.com/carom/carom/internal/types/revision"
)

// A cache holds a table's routes for one version.
//
// The routes are keyed by pairs of type IDs. In front of them stands an open
// hash table keyed by the type words of the two arguments, because a
// mispredicted call costs more the later its target is known, and one probe
// yields it sooner than two ID lookups and a third for the pair.
type cache struct {
	checked atomic.Uint64 // the revision at which the version was last seen to hold
	slots   []slot
	found   []*Route // beside each slot, which then fits in half a cache line
	shift   uint8
	*routes
}

// routes is the part that a cache passes on when it grows.
type routes struct {
	book *rulebook
	mu   sync.Mutex // also guards writes to the slots
	byID map[[2]meta.ID]*Route
	used int
}

// A slot is written once. Storing a publishes the other fields.
type slot struct {
	a     atomic.Uintptr
	b     uintptr
	plain func(a, b word) // set if the shortcut reaches a handler with no context
	call.Shortcut
}

func newCache(size int, r *routes) *cache {
	return &cache{slots: make([]slot, size), found: make([]*Route, size), shift: uint8(64 - bits.TrailingZeros(uint(size))), routes: r}
}

func (c *cache) home(a, b uintptr) int {
	return int((uint64(a)*0x9E3779B97F4A7C15 + uint64(b)*0xC2B2AE3D27D4EB4F) >> (c.shift & 63))
}

// find returns the slot of two type words, neither nil, and its index; or nil.
func (c *cache) find(a, b word) (*slot, int) {
	for i := c.home(uintptr(a), uintptr(b)); ; i = (i + 1) & (len(c.slots) - 1) {
		s := &c.slots[i]
		if key := s.a.Load(); key == uintptr(a) && s.b == uintptr(b) {
			return s, i
		} else if key == 0 {
			return nil, 0
		}
	}
}

func (c *cache) put(a, b uintptr, r *Route) {
	i := c.home(a, b)
	for c.slots[i].a.Load() != 0 {
		i = (i + 1) & (len(c.slots) - 1)
	}
	s := &c.slots[i]
	s.b, s.Shortcut, c.found[i] = b, r.shortcut, r
	if r.usable && a == uintptr(r.sides[0].pointer) && b == uintptr(r.sides[1].pointer) {
		s.plain = r.handler.plain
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
	bigger := newCache(2*len(c.slots), c.routes)
	for i := range c.slots {
		if s := &c.slots[i]; s.a.Load() != 0 {
			bigger.put(s.a.Load(), s.b, c.found[i])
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
		if c != nil && c.book.version == version { // what changed was another table
			c.checked.Store(mark)
			return c
		}
		// The version was read first, so the book is never newer in name than in fact.
		book := &rulebook{version: version, handlers: t.visible()}
		t.cache.CompareAndSwap(c, newCache(16, &routes{book: book, byID: map[[2]meta.ID]*Route{}}))
	}
}

// Resolve returns the route for objects of the types a and b, in that order.
func (t *Table) Resolve(a, b meta.ID) *Route {
	ta, tb := meta.ByID(a), meta.ByID(b)
	if ta == nil || tb == nil {
		return &Route{err: fmt.Errorf("dispatch: (%d, %d) is not a pair of type IDs", a, b)}
	}
	c, key := t.current(), [2]meta.ID{a, b}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID[key] == nil {
		c.byID[key] = t.newRoute(ta, tb, nil)
	}
	return c.byID[key]
}

// Lookup returns the route for the types of a and b, in that order.
func (t *Table) Lookup(a, b any) *Route {
	if a == nil || b == nil {
		return &Route{err: errNilObject}
	}
	ta, tb := ancestry.WordsOf(a).Type, ancestry.WordsOf(b).Type
	c := t.current()
	if s, i := c.find(ta, tb); s != nil {
		return c.found[i]
	}
	r := t.Resolve(meta.Of(a).ID(), meta.Of(b).ID())
	t.remember(c, ta, tb, r)
	return r
}

func (t *Table) remember(c *cache, a, b word, r *Route) {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := t.cache.Load()
	if s, _ := latest.find(a, b); s != nil || latest.routes != c.routes {
		return // the table has changed, or another goroutine came first
	}
	latest.put(uintptr(a), uintptr(b), r)
	if latest.used++; latest.crowded() {
		t.cache.CompareAndSwap(latest, latest.grown())
	}
}
