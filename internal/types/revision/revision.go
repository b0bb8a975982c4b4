// Package revision counts every change in the process to how a pair of types
// may resolve. One load of it tells a hot loop that none of its tables has changed.
package revision

import (
	"sync"
	"sync/atomic"
)

var (
	changing sync.Mutex
	changes  atomic.Uint64 // odd while a change is being counted
)

func init() { changes.Store(2) }

// Now returns the revision, to compare with one from Mark. It is never 0.
func Now() uint64 { return changes.Load() }

// Mark returns a revision to keep, with what is read after it. That holds for as
// long as Now is equal to it. In the middle of a change it is 0, which Now never is.
func Mark() uint64 {
	if count := changes.Load(); count%2 == 0 {
		return count
	}
	return 0
}

// Note counts a change in a counter of its own. The revision moves before and
// after it, so whoever has seen the new count trusts no mark from before.
func Note(own *atomic.Uint64) {
	changing.Lock()
	defer changing.Unlock()
	changes.Add(1)
	own.Add(1)
	changes.Add(1)
}

// Registered counts the types that have been registered or defined, for whoever
// keeps an index of their names. It is no part of the revision.
var Registered atomic.Uint64
