package routing

import (
	"cmp"
	"iter"
	"slices"
)

// A Survey covers every pair of some classes without visiting each.
//
// It lines the classes up so that the descendants of a parameter type lie side
// by side. The partners of one class then make up a few spans of the line, and
// the same handlers compete all along a span, so one pair can speak for it.
// Of observers it says only that some apply, or none: to tell them apart would
// take a span for each pair, where every type has an observer of all others.
type Survey struct {
	Classes []*Class // in line

	classifier *Classifier
	members    [][]Span // for each parameter, the classes that are it
	observed   [][]Span // for each parameter, the classes that some observer pairs it with
	tied       []int    // the places of classes that may fail where their neighbours do not
}

// A Span is the classes from place Lo up to, but not including, place Hi.
type Span struct{ Lo, Hi int }

// Survey lines up the given classes, which are distinct and c's own.
func (c *Classifier) Survey(classes []*Class) *Survey {
	s := &Survey{Classes: c.lineUp(classes), classifier: c, members: make([][]Span, len(c.ids))}
	for place, class := range s.Classes {
		for _, id := range class.params {
			if spans := s.members[id]; len(spans) > 0 && spans[len(spans)-1].Hi == place {
				spans[len(spans)-1].Hi++
			} else {
				s.members[id] = append(spans, Span{place, place + 1})
			}
		}
		if class.tied {
			s.tied = append(s.tied, place)
		}
	}
	for _, others := range c.observed {
		s.observed = append(s.observed, join(s.spansOf(others)))
	}
	return s
}

// spansOf returns the classes of each of some parameters.
func (s *Survey) spansOf(params []paramID) (spans []Span) {
	for _, id := range params {
		spans = append(spans, s.members[id]...)
	}
	return spans
}

// join makes one of the spans that overlap or abut, in place.
func join(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Lo - b.Lo })
	joined := spans[:0]
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.Lo <= joined[last].Hi {
			joined[last].Hi = max(joined[last].Hi, span.Hi)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// lineUp sorts classes like words in a dictionary. The letters of each are its
// parameters, the commonest first, which puts an ancestor before its descendants.
func (c *Classifier) lineUp(classes []*Class) []*Class {
	counts := make([]int, len(c.ids))
	for _, class := range classes {
		for _, id := range class.params {
			counts[id]++
		}
	}
	commoner := func(p, q paramID) int { return cmp.Or(cmp.Compare(counts[q], counts[p]), cmp.Compare(p, q)) }
	type word struct {
		class   *Class
		letters []paramID
	}
	words := make([]word, len(classes))
	for i, class := range classes {
		words[i] = word{class, slices.Clone(class.params)}
		slices.SortFunc(words[i].letters, commoner)
	}
	slices.SortFunc(words, func(a, b word) int {
		return cmp.Or(slices.CompareFunc(a.letters, b.letters, commoner), cmp.Compare(a.class.Number, b.class.Number))
	})
	line := make([]*Class, len(words))
	for i, w := range words {
		line[i] = w.class
	}
	return line
}

// Partners yields, in order, the spans that some handler pairs with the class
// at a place, as the first of the pair.
func (s *Survey) Partners(place int) iter.Seq[Span] {
	// An edge is a place where the classes of some parameters start or stop.
	type edge struct{ place, opens int }
	var edges []edge
	for _, own := range s.Classes[place].params {
		observed := s.observed[own]
		if s.Classes[place].tied { // whether it fails depends on which observer applies
			observed = s.spansOf(s.classifier.observed[own])
		}
		for _, span := range append(s.spansOf(s.classifier.partners[own]), observed...) {
			edges = append(edges, edge{span.Lo, 1}, edge{span.Hi, -1})
		}
	}
	for _, tied := range s.tied {
		edges = append(edges, edge{tied, 0}, edge{tied + 1, 0})
	}
	slices.SortFunc(edges, func(a, b edge) int { return a.place - b.place })
	return func(yield func(Span) bool) {
		open, from := 0, 0
		for _, e := range edges {
			if open > 0 && e.place > from && !yield(Span{from, e.place}) {
				return
			}
			open, from = open+e.opens, e.place
		}
	}
}
