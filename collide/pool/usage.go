package pool

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
)

// Usage is how much of one type is live. Bytes leaves out padding and spare memory.
type Usage struct {
	Type           *meta.Type
	Objects, Bytes int64
}

// usage keeps an allocator's figures. Children on other goroutines write to it.
type usage struct {
	parent   *usage
	mu       sync.Mutex
	accounts []*account // in order of first use
}

// account counts the live objects of one type in one allocator.
type account struct {
	of      *meta.Type
	parent  *account
	objects atomic.Int64
}

func (a *account) add(objects int64) {
	for ; a != nil; a = a.parent {
		a.objects.Add(objects)
	}
}

func (u *usage) figures() *usage { return u }

func (u *usage) reportTo(parent Allocator) {
	if parent != nil {
		u.parent = parent.figures()
	}
}

// accountOf runs once for each allocator and type, so a search is fast enough.
func (u *usage) accountOf(t *meta.Type) *account {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, a := range u.accounts {
		if a.of == t {
			return a
		}
	}
	a := &account{of: t}
	if u.parent != nil {
		a.parent = u.parent.accountOf(t)
	}
	u.accounts = append(u.accounts, a)
	return a
}

// Usage implements [Allocator].
func (u *usage) Usage() []Usage {
	u.mu.Lock()
	defer u.mu.Unlock()
	var live []Usage
	for _, a := range u.accounts {
		if objects := a.objects.Load(); objects > 0 {
			live = append(live, Usage{a.of, objects, objects * int64(a.of.Size())})
		}
	}
	slices.SortStableFunc(live, func(a, b Usage) int { return cmp.Compare(a.Type.Name(), b.Type.Name()) })
	return live
}
