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

// ledger keeps an allocator's figures. Children on other goroutines write to it.
type ledger struct {
	parent   *ledger
	mu       sync.Mutex
	accounts []*account // in order of first use
}

// account counts the live objects of one type in one ledger.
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

func (l *ledger) books() *ledger { return l }

func (l *ledger) reportTo(parent Allocator) {
	if parent != nil {
		l.parent = parent.books()
	}
}

// accountOf runs once for each allocator and type, so a search is fast enough.
func (l *ledger) accountOf(t *meta.Type) *account {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, a := range l.accounts {
		if a.of == t {
			return a
		}
	}
	a := &account{of: t}
	if l.parent != nil {
		a.parent = l.parent.accountOf(t)
	}
	l.accounts = append(l.accounts, a)
	return a
}

// Usage implements [Allocator].
func (l *ledger) Usage() []Usage {
	l.mu.Lock()
	defer l.mu.Unlock()
	var usage []Usage
	for _, a := range l.accounts {
		if objects := a.objects.Load(); objects > 0 {
			usage = append(usage, Usage{a.of, objects, objects * int64(a.of.Size())})
		}
	}
	slices.SortStableFunc(usage, func(a, b Usage) int { return cmp.Compare(a.Type.Name(), b.Type.Name()) })
	return usage
}
