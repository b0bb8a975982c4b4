package dispatch

import (
	"slices"
	"sync"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
)

// This file is the rule. Everything else caches its answers.

// fits reports whether h applies to a and b in that order.
func (h *handler) fits(a, b *meta.Type) bool { return a.IsA(h.types[0]) && b.IsA(h.types[1]) }

// A rulebook is a table's handlers at one version.
type rulebook struct {
	version  uint64
	handlers []*handler
	// For each type, bit i of element n says that it is parameter i of handler
	// n. With many types, asking anew for every pair would take seconds.
	params sync.Map // *meta.Type to []uint8
}

func (book *rulebook) paramsOf(t *meta.Type) []uint8 {
	if known, ok := book.params.Load(t); ok {
		return known.([]uint8)
	}
	bits := make([]uint8, len(book.handlers))
	for n, h := range book.handlers {
		for i, param := range h.types {
			if t.IsA(param) {
				bits[n] |= 1 << i
			}
		}
	}
	book.params.Store(t, bits)
	return bits
}

// applicable returns the handlers that apply to a and b in either order.
func (book *rulebook) applicable(a, b *meta.Type) (found []*handler) {
	ofA, ofB := book.paramsOf(a), book.paramsOf(b)
	for n, h := range book.handlers {
		if ofA[n]&(ofB[n]>>1)|ofB[n]&(ofA[n]>>1) != 0 {
			found = append(found, h)
		}
	}
	return found
}

// atLeast reports whether h is at least as specific as g on both sides,
// comparing them as unordered pairs.
func (h *handler) atLeast(g *handler) bool {
	if h.samePair(g) {
		return h.depth >= g.depth
	}
	side := func(i, j int) bool { return ancestry.AtLeast(h.types[i].GoType(), g.types[j].GoType()) }
	return side(0, 0) && side(1, 1) || side(0, 1) && side(1, 0)
}

func (h *handler) beats(g *handler) bool { return h.atLeast(g) && !g.atLeast(h) }

// choose returns the candidate that beats every other. If there is none, it
// returns the rivals that stand in each other's way.
func choose(candidates []*handler) (winner *handler, rivals []*handler) {
	for _, h := range candidates {
		if !slices.ContainsFunc(candidates, func(g *handler) bool { return g != h && !h.beats(g) }) {
			return h, nil
		}
	}
	for _, h := range candidates {
		if !slices.ContainsFunc(candidates, func(g *handler) bool { return g.beats(h) }) {
			rivals = append(rivals, h)
		}
	}
	if len(rivals) < 2 {
		// Specificity is not transitive where a struct hides a parent's method.
		return nil, candidates
	}
	return nil, rivals
}
