// Package revision counts every change in the process to how a pair of types
// may resolve. One load of it tells a hot loop that none of its tables has changed.
package revision

import "sync/atomic"

var changes atomic.Uint64

// Now returns the count, which is never 0.
func Now() uint64 { return changes.Load() + 1 }

// Note counts a change in a counter of its own and then here, so that whoever
// sees the new revision sees the new count too.
func Note(own *atomic.Uint64) {
	own.Add(1)
	changes.Add(1)
}
