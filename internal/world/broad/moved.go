package broad

import (
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/base/slots"
)

// Most of what moves is never asked for: a game casts rays at its walls, and not
// at its bullets. So a moved item gets a place in a tree only when a query asks
// for its group, or when it comes to rest. Until then it is in the batch of the
// last step or, if it has changed since, parked with no box at all.

// moved holds the items that are in none of Index.trees.
type moved struct {
	generation uint8 // 0 and 1 in turn, so that Settle can tell what has stopped moving
	batch      Batch
	census     census    // of the batch; present has the parked groups too
	updated    bool      // since the step, so that the batch may be out of date
	parked     slots.Set // their entries in the batch, if any, are out of date

	// A query that builds a tree writes only to that and to the index's scratch,
	// so other queries go on meanwhile.
	building sync.Mutex
	asked    atomic.Uint64 // the groups that have been put in trees
	built    atomic.Int32
	lazy     [4]tree
}

// name is the home of all the moved items.
func (m *moved) name() uint8 { return 1 + m.generation }

// Settle starts a step in which the IDs have moved, and packs those that have stopped into
// the trees. It returns the batch to list their boxes in. Those that get none must be dropped.
func (x *Index) Settle(ids []uint32) *Batch {
	m, home := &x.moved, x.home
	old, next, again := m.name(), 2-m.generation, 0
	for _, id := range ids {
		if home[id] == old {
			again++
		} else {
			x.named[home[id]%names].live--
		}
		home[id] = next
	}
	x.merged.Resize(0)
	if x.named[old].live > again {
		x.collect(allGroups)
	}
	x.merge()
	x.named[old].live, x.named[next].live = 0, len(ids)
	m.generation, m.census, m.updated = 1-m.generation, census{}, false
	m.parked.Clear()
	m.asked.Store(0)
	m.built.Store(0)
	m.batch.Resize(0)
	return &m.batch
}

// Renew puts in the batch that Settle returned, which must not change until the next Settle.
func (x *Index) Renew() { x.moved.census.add(x.moved.batch.Groups) }

// park makes an ID a moved item, unless a query has asked for its group since the last step.
func (x *Index) park(id uint32, group uint8) bool {
	m := &x.moved
	if m.asked.Load()>>group&1 != 0 {
		return false
	}
	x.rehome(id, m.name())
	m.parked.Add(id)
	m.census.present |= 1 << group
	return true
}

// collect adds the moved items of some groups to x.merged.
func (x *Index) collect(groups uint64) {
	m, out := &x.moved, &x.merged
	name, n := m.name(), len(out.IDs)
	out.Resize(n + m.census.of(groups))
	for i, id := range m.batch.IDs {
		if group := m.batch.Groups[i]; groups>>(group%Groups)&1 != 0 && x.home[id] == name && !m.parked.Has(id) {
			out.IDs[n], out.Boxes[n], out.Groups[n] = id, m.batch.Boxes[i], group
			n++
		}
	}
	out.Resize(n)
	for id := range m.parked.All() {
		if group, ok := x.Source.Group(id); ok && groups>>group&1 != 0 && x.home[id] == name {
			out.add(id, x.Source.Proxy(id), group)
		}
	}
}

// lazyTrees returns trees that have all the moved items of some groups, and maybe others.
func (x *Index) lazyTrees(groups uint64) []tree {
	if groups&^x.moved.asked.Load() != 0 {
		x.buildLazyTree(groups)
	}
	return x.moved.lazy[:x.moved.built.Load()]
}

func (x *Index) buildLazyTree(groups uint64) {
	m := &x.moved
	m.building.Lock()
	defer m.building.Unlock()
	built := int(m.built.Load())
	if built == len(m.lazy)-1 {
		groups = allGroups
	}
	b := &x.merged
	b.Resize(0)
	switch missing := groups & m.census.present &^ m.asked.Load(); {
	case missing == m.census.present && !m.updated:
		b = &m.batch
	case missing != 0:
		x.collect(missing)
	}
	if len(b.IDs) > 0 {
		m.lazy[built].name = m.name()
		x.builder.build(&m.lazy[built], b)
		m.built.Add(1)
	}
	m.asked.Or(groups)
}

// adoptLazyTrees makes the trees that queries have built ordinary ones, which merge as their items die.
func (x *Index) adoptLazyTrees() {
	m := &x.moved
	for i := range m.lazy[:m.built.Load()] {
		lazy := &m.lazy[i]
		t := x.addTree(lazy.size)
		t.nodes, lazy.nodes = lazy.nodes, t.nodes
		t.size, t.live, t.box, t.survey = lazy.size, lazy.size, lazy.box, survey{}
		x.named[lazy.name].live -= lazy.size
		for j := range t.leaves() {
			leaf := &t.nodes[j]
			leaf.tree = t.name
			for _, id := range leaf.child[:leaf.count] {
				x.home[id] = t.name
			}
		}
		m.built.Add(-1)
	}
}
