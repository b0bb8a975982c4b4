// Package undo is what lies under a dispatch.Registration. It lets collide hand
// out several table entries as one rule, without public API for that.
package undo

import "sync"

// A Once takes something back, the first time that it is asked to.
type Once struct {
	once sync.Once
	undo func()
}

// New returns a Once that calls undo.
func New(undo func()) *Once { return &Once{undo: undo} }

// Do does nothing for a nil or zero Once.
func (o *Once) Do() {
	if o != nil && o.undo != nil {
		o.once.Do(o.undo)
	}
}
