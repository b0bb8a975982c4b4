package routing

import (
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
)

// This file is the rule, for Go types and defined types alike. Everything else
// finds its candidates quickly, or caches its answers.

// fits reports whether h applies to a and b in that order. Unless its table is
// ordered, h also applies to b and a.
func (h *Handler) fits(a, b *meta.Type) bool { return a.IsA(h.types[0]) && b.IsA(h.types[1]) }

// asSpecific reports whether x is at least as specific as y. That is so if x is
// a y, and also if y is a root and x is not. A defined type is never a root.
func asSpecific(x, y *meta.Type) bool {
	switch {
	case IsDefined(y):
		return x.IsA(y)
	case IsDefined(x):
		return x.IsA(y) || ancestry.IsRoot(y.GoType())
	}
	return ancestry.AtLeast(x.GoType(), y.GoType())
}

// atLeast reports whether h is at least as specific as g on both sides. Unless
// their table is ordered, it compares them as unordered pairs.
func (h *Handler) atLeast(g *Handler) bool {
	if h.samePair(g) {
		return h.depth >= g.depth
	}
	side := func(i, j int) bool { return asSpecific(h.types[i], g.types[j]) }
	return side(0, 0) && side(1, 1) || !h.ordered && side(0, 1) && side(1, 0)
}

func (h *Handler) beats(g *Handler) bool { return h.atLeast(g) && !g.atLeast(h) }

// choose returns the candidate that beats every other. If there is none, it
// returns the rivals that stand in each other's way.
func choose(candidates []*Handler) (winner *Handler, rivals []*Handler) {
	// If there is a winner, it takes the lead at its turn and nothing beats it after.
	for _, h := range candidates {
		if winner == nil || h.beats(winner) {
			winner = h
		}
	}
	if !slices.ContainsFunc(candidates, func(g *Handler) bool { return g != winner && !winner.beats(g) }) {
		return winner, nil
	}
	for _, h := range candidates {
		if !slices.ContainsFunc(candidates, func(g *Handler) bool { return g.beats(h) }) {
			rivals = append(rivals, h)
		}
	}
	if len(rivals) < 2 {
		// Specificity is not transitive where a struct hides a parent's method.
		return nil, candidates
	}
	return nil, rivals
}
