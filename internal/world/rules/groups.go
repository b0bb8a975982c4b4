package rules

import (
	"reflect"

	"github.com/carom/carom/internal/world/broad"
)

// A grouping shares the few groups of the broad phase among the kinds. The
// broad phase skips two groups that have no rule, and a query skips the groups
// that hold nothing of its type.
type grouping struct {
	of      []uint8  // by kind
	moved   []uint16 // the kinds that the last BeginStep put in another group
	changes uint64   // counts new kinds and moves, either of which outdates a Selection

	wants [broad.Groups]uint64
	needs [broad.Groups][broad.Groups]Need
	mixed bool // the kinds of one group differ in their needs, so that table is not filled
}

// admit gives the next kind a group for queries to find it in, until a Step settles it.
func (g *grouping) admit() {
	g.of = append(g.of, uint8(len(g.of)%broad.Groups))
	g.changes++
}

// Group returns the group of a kind in the broad phase.
func (b *Book) Group(kind uint16) uint8 { return b.groups.of[kind] }

// Groups returns the Group of each kind. It is good until the next new kind or Step.
func (b *Book) Groups() []uint8 { return b.groups.of }

// Regrouped returns the kinds whose Group the last BeginStep changed.
func (b *Book) Regrouped() []uint16 { return b.groups.moved }

// Wants returns the groups that each group pairs with in this Step.
func (b *Book) Wants() *[broad.Groups]uint64 { return &b.groups.wants }

// GroupsAreMixed reports whether two groups that want each other may hold kinds that need nothing.
func (b *Book) GroupsAreMixed() bool { return b.groups.mixed }

// Need returns what this Step does with a pair of kinds.
func (b *Book) Need(first, second uint16) Need {
	g := &b.groups
	if g.mixed {
		return b.needs.between(first, second)
	}
	return g.needs[g.of[first]%broad.Groups][g.of[second]%broad.Groups]
}

// A groupKey is what the kinds of one group have in common.
type groupKey struct {
	kind, row uint16
	goType    reflect.Type
}

// settle groups the kinds as finely as there are groups for. Kinds with equal
// rows can share a group at no cost to a Step, though at some to queries.
func (g *grouping) settle(kinds []*Kind, n *needs) {
	next := make([]uint8, len(kinds))
	g.wants, g.needs = [broad.Groups]uint64{}, [broad.Groups][broad.Groups]Need{}
	byKind := func(k *Kind) groupKey { return groupKey{kind: k.Index} }
	byGoType := func(k *Kind) groupKey { return groupKey{row: n.rowOf(k.Index), goType: k.GoType} }
	byRow := func(k *Kind) groupKey { return groupKey{row: n.rowOf(k.Index)} }
	g.mixed = !g.groupBy(byKind, kinds, n, next) && !g.groupBy(byGoType, kinds, n, next) && !g.groupBy(byRow, kinds, n, next)
	if g.mixed {
		g.groupByPlace(n, next)
	}
	for kind, group := range next {
		if group != g.of[kind] {
			g.moved = append(g.moved, uint16(kind))
			g.changes++
		}
	}
	g.of = next
}

// groupBy gives each key a group in next, and reports false if there are too many.
func (g *grouping) groupBy(keyOf func(*Kind) groupKey, kinds []*Kind, n *needs, next []uint8) bool {
	groups := map[groupKey]uint8{}
	var examples []uint16 // a kind from each group
	for _, k := range kinds {
		key := keyOf(k)
		if _, known := groups[key]; !known {
			if len(examples) == broad.Groups {
				return false
			}
			groups[key], examples = uint8(len(examples)), append(examples, k.Index)
		}
		next[k.Index] = groups[key]
	}
	for i, first := range examples {
		for j, second := range examples {
			g.needs[i][j] = n.between(first, second)
			if g.needs[i][j] != NeedNothing {
				g.wants[i] |= 1 << j
			}
		}
	}
	return true
}

// groupByPlace is for more rows than groups. It cuts the line of classes into
// equal parts, as neighbours there have ancestors, and so rules, in common. The
// last group is for the kinds that have no rule.
func (g *grouping) groupByPlace(n *needs, next []uint8) {
	const idle = broad.Groups - 1
	partAt := func(place uint16) int { return int(place) * idle / len(n.rowAt) }
	for kind, place := range n.placeOf {
		next[kind] = uint8(partAt(place))
		if len(n.rows[n.rowAt[place]]) == 0 {
			next[kind] = idle
		}
	}
	for place, row := range n.rowAt {
		for _, s := range n.rows[row] {
			g.wants[partAt(uint16(place))] |= 2<<partAt(s.hi-1) - 1<<partAt(s.lo)
		}
	}
}
