// Package faults gathers the errors of calls that cannot return one, such as
// setters and queries, for the next Step to return.
package faults

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/carom/carom/dispatch"
)

// ErrTooManyContacts is what collide exports under that name.
var ErrTooManyContacts = errors.New("too many contacts")

// kept is how many errors a Report lists. A fault in a game is often shared by
// thousands of objects, so the rest are only counted.
const kept = 16

// A Report is a list of errors. Any number of goroutines may add to it, but
// only one that has the world to itself takes from it. The zero Report is empty.
type Report struct {
	mu   sync.Mutex
	errs []error
	more int
}

// Add notes err, unless it is nil or noted already. The ambiguities between
// one set of rules count as one error.
func (r *Report) Add(err error) {
	if err != nil {
		r.AddDistinct([]error{err})
	}
}

// AddDistinct is Add for errors that differ from each other, which it need not compare.
func (r *Report) AddDistinct(errs []error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	earlier := r.errs
	for _, err := range errs {
		r.add(err, earlier)
	}
}

func (r *Report) add(err error, earlier []error) {
	switch {
	case slices.ContainsFunc(earlier, func(known error) bool { return errors.Is(known, err) }):
	case len(r.errs) < kept || errors.Is(err, dispatch.ErrAmbiguous) || errors.Is(err, ErrTooManyContacts):
		r.errs = append(r.errs, err)
	default:
		r.more++
	}
}

// Forget drops the errors that wrap kind.
func (r *Report) Forget(kind error) {
	r.errs = slices.DeleteFunc(r.errs, func(err error) bool { return errors.Is(err, kind) })
}

// Take returns everything reported, and empties the report.
func (r *Report) Take() error {
	errs := r.errs
	if len(errs) == 0 && r.more == 0 {
		return nil
	}
	if r.more > 0 {
		errs = append(errs, fmt.Errorf("collide: and %d more errors", r.more))
	}
	r.errs, r.more = nil, 0
	if len(errs) == 1 {
		return errs[0]
	}
	return errors.Join(errs...)
}
