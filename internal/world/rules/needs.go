package rules

import (
	"encoding/binary"
	"slices"
	"sort"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
)

// A Need says when a Step has something to run for a contact.
type Need uint8

// The needs, from the least.
const (
	NeedNothing Need = iota
	NeedEvents       // only when a contact begins or ends
	NeedTouches      // in every step of a contact
)

// needs holds the Need of every pair of kinds under one edition of the rules.
//
// The classes stand in the line of a [routing.Survey]. A class's row lists the
// stretches of that line with which it needs something. Classes with equal rows
// share one, and since needs are symmetric, every other class treats them alike too.
type needs struct {
	edition *edition
	placeOf []uint16 // by kind, where its class stands

	places []uint16 // the same, by class
	rowAt  []uint16 // by place, an index into rows
	rows   [][]stretch

	faulty    []bool // by place, whether the class is one of an ambiguous pair
	anyFaulty bool
}

// A stretch is the places from lo up to, but not including, hi.
type stretch struct {
	lo, hi uint16
	need   Need
}

// extended returns the needs of an edition's kinds. It surveys the classes only
// if n has not, and leaves n as it is.
func (n needs) extended(e *edition) needs {
	if n.edition != e || len(n.places) != len(e.classes) {
		n = survey(e)
	}
	for _, class := range e.classOf[len(n.placeOf):] {
		n.placeOf = append(n.placeOf, n.places[class])
	}
	return n
}

func survey(e *edition) needs {
	line, count := e.classifier.Survey(e.classes), len(e.classes)
	n := needs{edition: e, places: make([]uint16, count), rowAt: make([]uint16, count), faulty: make([]bool, count)}
	rowIndexes := map[string]uint16{}
	var row []stretch
	for place, class := range line.Classes {
		n.places[e.numbers[class]], row = uint16(place), row[:0]
		for span := range line.Partners(place) {
			need, faulty := e.need(class.Example, line.Classes[span.Lo].Example)
			n.faulty[place] = n.faulty[place] || faulty
			row = extendRow(row, stretch{uint16(span.Lo), uint16(span.Hi), need})
		}
		key := rowKey(row)
		if _, known := rowIndexes[key]; !known {
			rowIndexes[key], n.rows = uint16(len(n.rows)), append(n.rows, slices.Clone(row))
		}
		n.rowAt[place] = rowIndexes[key]
	}
	n.anyFaulty = slices.Contains(n.faulty, true)
	return n
}

// extendRow keeps a row in its shortest form, so that equal needs make equal rows.
func extendRow(row []stretch, next stretch) []stretch {
	if next.need == NeedNothing {
		return row
	}
	if last := len(row) - 1; last >= 0 && row[last].hi == next.lo && row[last].need == next.need {
		row[last].hi = next.hi
		return row
	}
	return append(row, next)
}

func rowKey(row []stretch) string {
	var key []byte
	for _, s := range row {
		key = append(binary.BigEndian.AppendUint32(key, uint32(keyOf(s.lo, s.hi))), byte(s.need))
	}
	return string(key)
}

// need sums up the Pair of two types without making it.
func (e *edition) need(a, b *meta.Type) (need Need, faulty bool) {
	var outcomes [len(e.books)]routing.Outcome
	for phase := range Phases {
		outcomes[phase] = e.books[phase].Outcome(a, b)
	}
	if !outcomes[Begin].Ignored || !outcomes[Touch].Ignored || !outcomes[End].Ignored {
		outcomes[observers] = e.books[observers].Outcome(a, b)
	}
	for _, outcome := range outcomes {
		faulty = faulty || outcome.Faulty
		if outcome.Runs {
			need = NeedEvents
		}
	}
	if outcomes[Touch].Runs {
		need = NeedTouches
	}
	return need, faulty
}

// rowOf returns the index of a kind's row.
func (n *needs) rowOf(kind uint16) uint16 { return n.rowAt[n.placeOf[kind]] }

// between returns the need of two kinds. One that is newer than n needs nothing.
func (n *needs) between(first, second uint16) Need {
	if int(max(first, second)) >= len(n.placeOf) {
		return NeedNothing
	}
	row, place := n.rows[n.rowOf(first)], n.placeOf[second]
	i := sort.Search(len(row), func(i int) bool { return row[i].hi > place })
	if i == len(row) || row[i].lo > place {
		return NeedNothing
	}
	return row[i].need
}
