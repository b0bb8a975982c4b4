package routing

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/carom/carom/dispatch/meta"
)

// Check returns the book's faults among the registered and defined types, those
// that its handlers name, and the extra ones.
func (book *Book) Check(extra []*meta.Type) []error {
	if len(book.handlers) == 0 {
		return book.Faults(nil)
	}
	types := append(meta.Derived[any](), extra...)
	for _, h := range book.handlers {
		types = append(types, h.types[:]...)
	}
	return book.Faults(slices.SortedFunc(slices.Values(slices.Concat(types, types)), compareNames))
}

func compareNames(a, b *meta.Type) int {
	if a.Name() != b.Name() {
		return cmp.Compare(a.Name(), b.Name())
	}
	return cmp.Compare(a.ID(), b.ID())
}

// Faults returns an error for each handler whose types do not fit its
// parameters, and one for each set of rival handlers among the pairs of the
// given types. That one is for the first such pair by name, and unless the table
// is ordered it names the two in the order given. A type pairs with itself only
// if it is given twice.
func (book *Book) Faults(given []*meta.Type) []error {
	types := slices.SortedFunc(slices.Values(given), compareNames)
	// From here on a type is known by its rank, which is its index in that order.
	firstOf := map[rivalry][2]int{}
	for pair := range book.firstPairs(types) {
		if !book.Outcome(types[pair[0]], types[pair[1]]).Faulty {
			continue
		}
		for _, r := range book.failures(types[pair[0]], types[pair[1]]) {
			key := r.rivalry()
			if known, seen := firstOf[key]; !seen || comparePairs(pair, known) < 0 {
				firstOf[key] = pair
			}
		}
	}
	errs := slices.Clone(book.misfits)
	for _, pair := range slices.Compact(slices.SortedFunc(maps.Values(firstOf), comparePairs)) {
		a, b := types[pair[0]], types[pair[1]]
		if book.table.mode != Ordered && slices.Index(given, b) < slices.Index(given, a) {
			a, b = b, a
		}
		for _, r := range book.failures(a, b) {
			if first, owed := firstOf[r.rivalry()]; owed && first == pair {
				errs = append(errs, r.err)
				delete(firstOf, r.rivalry()) // A pair may fail both ways round.
			}
		}
	}
	return errs
}

func comparePairs(p, q [2]int) int { return slices.Compare(p[:], q[:]) }

// firstPairs yields the ranks of the first pair from each block of pairs that
// resolve alike. A block is one class against one span of its partners.
func (book *Book) firstPairs(types []*meta.Type) iter.Seq[[2]int] {
	const none = math.MaxInt
	var classes []*Class
	firstTwo := map[*Class][2]int{}
	for rank, t := range types {
		class := book.classes.Of(t)
		if ranks, seen := firstTwo[class]; seen {
			firstTwo[class] = [2]int{ranks[0], min(ranks[1], rank)}
		} else {
			firstTwo[class], classes = [2]int{rank, none}, append(classes, class)
		}
	}
	survey := book.classes.Survey(classes)
	firsts := make([]int, len(classes))
	for place, class := range survey.Classes {
		firsts[place] = firstTwo[class][0]
	}
	return func(yield func([2]int) bool) {
		for place, class := range survey.Classes {
			own := firstTwo[class]
			firsts[place] = own[1] // Within its own class, the first type's partner is the second.
			for span := range survey.Partners(place) {
				pair := [2]int{own[0], slices.Min(firsts[span.Lo:span.Hi])}
				if pair[1] == none {
					continue
				}
				if book.table.mode != Ordered && pair[1] < pair[0] {
					pair = [2]int{pair[1], pair[0]}
				}
				if !yield(pair) {
					return
				}
			}
			firsts[place] = own[0]
		}
	}
}
