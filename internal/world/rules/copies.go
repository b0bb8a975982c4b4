package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/carom/carom/internal/types/routing"
)

// copies has the global rules that take a struct by value. A plain table may
// have those, but given an object of a world, one would change only a copy of it.
type copies struct {
	handlers []*routing.Handler
	errs     []error // for those that apply to the first kinds
	kinds    int     // how many that is
}

func (c *copies) find(book *routing.Book) {
	for _, h := range book.Handlers() {
		if h.ValueParam() != nil {
			c.handlers = append(c.handlers, h)
		}
	}
}

// among returns an error for each of the rules that applies to one of the first kinds and one of the second.
func (c *copies) among(first, second []*Kind) (errs []error) {
	for _, h := range c.handlers {
		fits := func(param int, kinds []*Kind) bool {
			return slices.ContainsFunc(kinds, func(k *Kind) bool { return k.Type.IsA(h.Types()[param]) })
		}
		if fits(0, first) && fits(1, second) || fits(1, first) && fits(0, second) {
			errs = append(errs, fmt.Errorf("collide: the rule %v takes a %v by value, so it gets a copy of the object; take the pointer *%[2]v", h, h.ValueParam()))
		}
	}
	return errs
}

// copyErrors returns an error for each rule that would copy an object of the world's kinds.
func (b *Book) copyErrors() []error {
	c := &b.current().copies
	if c.kinds != len(b.kinds) {
		c.errs, c.kinds = c.among(b.kinds, b.kinds), len(b.kinds)
	}
	return c.errs
}

// CheckCopies is the error of the rules that would copy an object of one of two kinds.
func (b *Book) CheckCopies(first, second uint16) error {
	c := &b.current().copies
	if len(c.handlers) == 0 {
		return nil
	}
	return errors.Join(c.among(b.kinds[first:first+1], b.kinds[second:second+1])...)
}
