// Package recorder counts handle resolves by call site, for pools and worlds alike.
package recorder

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/types/callsite"
)

var owners atomic.Uint64

// NewOwner returns a number, never 0, that tells one pool's or world's handles from another's.
func NewOwner() uint64 { return owners.Add(1) }

// Tally is what one line of the user's code has resolved.
type Tally struct {
	callsite.Place
	Hits, Misses, Repeats int64
}

// Log holds the tallies. The zero Log is empty. It is safe for concurrent use,
// since worlds that run in parallel may share one.
type Log struct {
	mu      sync.Mutex
	tallies map[callsite.Place]Tally
	seen    map[uint64]map[slots.Ref]bool // by owner, in its current frame
}

// Note counts one resolve against the user's call site.
func (l *Log) Note(owner uint64, ref slots.Ref, hit bool) {
	place := callsite.Caller()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tallies == nil {
		l.tallies = map[callsite.Place]Tally{}
		l.seen = map[uint64]map[slots.Ref]bool{}
	}
	if l.seen[owner] == nil {
		l.seen[owner] = map[slots.Ref]bool{}
	}
	tally := l.tallies[place]
	tally.Place = place
	if hit {
		tally.Hits++
	} else {
		tally.Misses++
	}
	if l.seen[owner][ref] {
		tally.Repeats++
	}
	l.seen[owner][ref] = true
	l.tallies[place] = tally
}

// EndFrame forgets which of owner's handles have been resolved.
func (l *Log) EndFrame(owner uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.seen, owner)
}

// Reset forgets everything.
func (l *Log) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tallies, l.seen = nil, nil
}

// Tallies returns every call site: most repeats first, then by file and line.
func (l *Log) Tallies() []Tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	tallies := make([]Tally, 0, len(l.tallies))
	for _, tally := range l.tallies {
		tallies = append(tallies, tally)
	}
	slices.SortFunc(tallies, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Repeats, a.Repeats), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return tallies
}
