package rules

import (
	"errors"
	"slices"

	"github.com/carom/carom/dispatch/meta"
)

// Check returns every fault in the world's rules, its own and the global ones:
// each rule that can never run, and each set of rival rules.
func (b *Book) Check() error {
	types := make([]*meta.Type, len(b.kinds))
	for i, k := range b.kinds {
		types[i] = k.Type
	}
	var errs []error
	for _, book := range b.current().books {
		errs = append(errs, book.Check(types)...)
	}
	return errors.Join(append(distinct(errs), b.copyErrors()...)...)
}

// distinct drops the errors that repeat another's text, as those of an Ignore do in each phase.
func distinct(errs []error) []error {
	seen := map[string]bool{}
	return slices.DeleteFunc(errs, func(err error) bool {
		text := err.Error()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// liveFaults keeps the errors that a Step reports. An ambiguity counts only
// while there are two objects for it to apply to.
type liveFaults struct {
	edition  *edition
	suspects []*meta.Type // what errs was worked out for
	scratch  []*meta.Type
	errs     []error
}

// among returns the faults of b's settled rules among some objects.
func (f *liveFaults) among(objects Population, b *Book) []error {
	n, suspects := &b.needs, f.scratch[:0]
	if n.anyFaulty {
		for _, kind := range objects.Kinds() {
			if n.faulty[n.placeOf[kind]] {
				for range min(objects.Count(kind), 2) { // Only a type that is given twice pairs with itself.
					suspects = append(suspects, b.kinds[kind].Type)
				}
			}
		}
	}
	f.scratch = suspects
	if f.edition == n.edition && slices.Equal(f.suspects, suspects) {
		return f.errs
	}
	var errs []error
	for _, book := range n.edition.books {
		errs = append(errs, book.Faults(suspects)...)
	}
	f.edition, f.suspects, f.errs = n.edition, slices.Clone(suspects), distinct(errs)
	return f.errs
}
