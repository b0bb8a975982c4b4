package rules

import (
	"errors"
	"slices"

	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/store"
)

// A Need says when a Step has something to run for a contact.
type Need uint8

// The needs, from the least.
const (
	NeedNothing Need = iota
	NeedEvents       // only when a contact begins or ends
	NeedTouches      // in every step of a contact
)

// The matrix is the state of the rules when the last Step started.
type matrix struct {
	version   uint64
	kinds     int
	wants     [broad.Groups]uint64
	ambiguous []*Pair
}

// BeginStep settles which pairs of kinds this Step looks for, has the store
// look again at the bodies that this concerns, and reports each ambiguous pair
// of kinds that has two objects to apply to.
func (b *Book) BeginStep(s *store.Store, report *faults.Report) {
	b.step++
	b.updateMatrix(s)
	for _, p := range b.matrix.ambiguous {
		if n := s.Count(p.a.Index); n > 0 && s.Count(p.b.Index) > 0 && (p.a != p.b || n > 1) {
			for _, err := range p.errs() {
				report.Add(err)
			}
		}
	}
}

func (b *Book) updateMatrix(s *store.Store) {
	version, kinds := b.Version(), s.Kinds()
	if b.matrix.version == version && b.matrix.kinds == len(kinds) {
		return
	}
	b.matrix = matrix{version: version, kinds: len(kinds), ambiguous: b.matrix.ambiguous[:0]}
	for i, first := range kinds {
		for _, second := range kinds[i:] {
			b.updatePair(b.Pair(first, second), s)
		}
	}
}

func (b *Book) updatePair(p *Pair, s *store.Store) {
	first, second, need := p.a.Index, p.b.Index, p.need()
	if need != b.Need(first, second) {
		p.a.needs[second], p.b.needs[first] = need, need
		b.Pair(second, first) // a contact counts on finding them in either order
		// Bodies at rest may now touch, or no longer. Either side will find them all.
		if s.Count(first) < s.Count(second) {
			s.SoilKind(first)
		} else {
			s.SoilKind(second)
		}
	}
	if need != NeedNothing {
		g, h := b.Group(first), b.Group(second)
		b.matrix.wants[g] |= 1 << h
		b.matrix.wants[h] |= 1 << g
	}
	if len(p.errs()) > 0 {
		b.matrix.ambiguous = append(b.matrix.ambiguous, p)
	}
}

func (p *Pair) need() Need {
	switch {
	case p.Runs[Touch]:
		return NeedTouches
	case p.Runs[Begin] || p.Runs[End] || len(p.Watches) > 0:
		return NeedEvents
	}
	return NeedNothing
}

// Need returns what this Step does with a pair of kinds.
func (b *Book) Need(first, second uint16) Need { return b.kinds[first].needs[second%maxKinds] }

// Wants returns the groups that each group pairs with in this Step, and how many groups there are.
func (b *Book) Wants() (wants *[broad.Groups]uint64, groups int) {
	return &b.matrix.wants, min(len(b.kinds), broad.Groups)
}

// Check returns every ambiguity in the world's rules, its own and the global ones.
func (b *Book) Check() error {
	var errs []error
	for _, table := range b.own.tables {
		if joined, ok := table.Check().(interface{ Unwrap() []error }); ok {
			errs = append(errs, joined.Unwrap()...)
		}
	}
	for _, first := range b.kinds {
		for _, second := range b.kinds {
			if first.Type.Name() <= second.Type.Name() { // the order in which a table checks
				errs = append(errs, b.Pair(first.Index, second.Index).errs()...)
			}
		}
	}
	seen := map[string]bool{}
	return errors.Join(slices.DeleteFunc(errs, func(err error) (repeated bool) {
		repeated, seen[err.Error()] = seen[err.Error()], true
		return repeated
	})...)
}
