package dispatch

import (
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/ancestry"
)

// This file is the rule, as pure functions. Everything else caches its answers.

// fits reports whether h applies to a and b in that order.
func (h *handler) fits(a, b *meta.Type) bool { return a.IsA(h.types[0]) && b.IsA(h.types[1]) }

// applicable returns the handlers that apply to a and b in either order.
func applicable(handlers []*handler, a, b *meta.Type) []*handler {
	var found []*handler
	for _, h := range handlers {
		if h.fits(a, b) || h.fits(b, a) {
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
