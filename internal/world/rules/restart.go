package rules

import (
	"iter"

	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/contacts"
)

// The rules may change while two objects touch. If that gives them both another
// begin handler and another end handler, the new end would undo what the old
// begin never did. So their meeting restarts: it gets the old end, and the new begin.

// beginnings knows the rules under which each meeting that is owed an end began.
type beginnings struct {
	most    *edition                   // that of all but the others
	others  map[contacts.Pair]*edition // those that began after a change, or whose restart has yet to run
	assumed bool                       // most is only what the rules were at a Restore or a LoadState
}

// Unsettled reports whether some meeting may have begun under other rules than the present ones.
func (b *Book) Unsettled() bool { return b.current() != b.began.most || len(b.began.others) > 0 }

// NoteBegin notes that a meeting begins now.
func (b *Book) NoteBegin(p contacts.Pair) {
	if b.Unsettled() {
		b.began.others[p] = b.latest
	}
}

// ForgetBegin undoes NoteBegin.
func (b *Book) ForgetBegin(p contacts.Pair) { delete(b.began.others, p) }

// AssumeBegun counts every meeting as begun under the present rules.
func (b *Book) AssumeBegun() {
	b.began.most, b.began.assumed = b.current(), true
	clear(b.began.others)
}

// Restarts returns those of the meetings that have to restart. It only reads.
func (b *Book) Restarts(meetings iter.Seq[contacts.Pair]) []contacts.Pair {
	if most := b.began.most; len(b.began.others) == 0 &&
		(most == nil || most.books[Begin] == b.own[Begin].Book() || most.books[End] == b.own[End].Book()) {
		return nil
	}
	type key struct {
		began *edition
		kinds pairKey
	}
	var restarts []contacts.Pair
	known := map[key]bool{}
	for p := range meetings {
		k := key{b.began.of(p), keyOf(p.KindA, p.KindB)}
		if _, ok := known[k]; !ok {
			_, known[k] = b.EndOf(p)
		}
		if known[k] {
			restarts = append(restarts, p)
		}
	}
	return restarts
}

// Settle counts every meeting as begun under the present rules, but for those that have to restart.
func (b *Book) Settle(restarts []contacts.Pair) {
	others := map[contacts.Pair]*edition{}
	for _, p := range restarts {
		others[p] = b.began.of(p)
	}
	b.began = beginnings{most: b.current(), others: others}
}

// EndOf returns the end that a meeting began under, and whether the meeting has to restart. It only reads.
func (b *Book) EndOf(p contacts.Pair) (end *routing.Route, restarts bool) {
	then, first, second := b.began.of(p), b.kinds[p.KindA].Type, b.kinds[p.KindB].Type
	if need, _ := then.need(first, second); need == NeedNothing && b.began.assumed && b.began.others[p] == nil {
		return nil, false // it cannot have begun under those, so the game had yet to set its rules up
	}
	var old, now [Phases]*routing.Route
	for _, phase := range [...]Phase{Begin, End} {
		old[phase], now[phase] = then.books[phase].Resolve(first, second), b.own[phase].Book().Resolve(first, second)
		if old[phase].Handler() == now[phase].Handler() {
			return nil, false
		}
	}
	return old[End], old[End].Runs() && !old[End].Removed() || now[Begin].Runs()
}

func (g *beginnings) of(p contacts.Pair) *edition {
	if e := g.others[p]; e != nil {
		return e
	}
	return g.most
}
