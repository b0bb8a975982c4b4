package broad

import "slices"

// At the bottom of the trees, what is found is too irregular for a branch
// predictor, and in a large world not in the cache. So the walk does not go
// down there. It queues probes, and those are tested a block at a time, in
// loops that take no branch on a result and whose waits for memory overlap.

// A probe is one lane of a node, to be tested against all lanes of another.
type probe struct {
	lane   uint32 // width times the index of its node, plus the lane
	target uint32
}

func laneOf(node uint32, lane int) uint32 { return node*width + uint32(lane) }

// probeBlock probes are tested at once.
const probeBlock = 64

// A hit is width times the place of a probe in its block, plus a lane of its target.
type hit = uint16

// probes is a stack.
type probes []probe

// pop removes up to a block of probes. They stay readable until more are added.
func (s *probes) pop() []probe {
	all, rest := *s, max(0, len(*s)-probeBlock)
	*s = all[:rest]
	return all[rest:]
}

// test copies some probes to the walker's block, and returns their hits.
func (w *Walker) test(some []probe) (block *[probeBlock]probe, hits []hit) {
	count := copy(w.block[:], some)
	return &w.block, w.hits[:overlapProbes(w.x.nodes, w.block[:count], &w.hits)]
}

// room returns the stack's memory with room for n more, and its height.
func (s *probes) room(n int) ([]probe, int) {
	*s = slices.Grow(*s, n)
	return (*s)[:cap(*s)], len(*s)
}

// work tests the queued probes until fewer than least of each kind are left.
func (w *Walker) work(least int) {
	for !w.stopped {
		switch {
		case len(w.itemToLeaf) >= least:
			w.pairItems()
		case len(w.itemToBranch) >= least:
			w.lowerItems()
		case len(w.leafToLeaf) >= least:
			w.openLeaves()
		default:
			return
		}
	}
}

// openLeaves turns each item that overlaps another leaf into a probe of that leaf.
func (w *Walker) openLeaves() {
	block, hits := w.test(w.leafToLeaf.pop())
	nodes := w.x.nodes
	out, n := w.itemToLeaf.room(len(hits))
	out = out[n:][:len(hits)]
	for i, h := range hits {
		p := block[h/width%probeBlock]
		out[i] = probe{laneOf(p.target, int(h%width)), nodes[p.lane/width].child[p.lane%width]}
	}
	w.itemToLeaf = w.itemToLeaf[:n+len(hits)]
}

// lowerItems takes items one level down, unless nothing there is wanted. It writes
// each new probe to both stacks, and raises only the one that it belongs on.
func (w *Walker) lowerItems() {
	block, hits := w.test(w.followStrips(w.itemToBranch.pop()))
	x := w.x
	high, h := w.itemToBranch.room(len(hits))
	low, l := w.itemToLeaf.room(len(hits))
	for _, hit := range hits {
		p := block[hit/width%probeBlock]
		branch := &x.nodes[p.target]
		wanted, last := bit(x.wantsOf(p.lane)&branch.has != 0), bit(branch.level == 1)
		p.target = branch.child[hit%width]
		high[h], low[l] = p, p
		h, l = h+int(wanted&^last), l+int(wanted&last)
	}
	w.itemToBranch, w.itemToLeaf = high[:h], low[:l]
}

// wantsOf returns the groups that the item of a probe's lane pairs with.
func (x *Index) wantsOf(lane uint32) uint64 {
	return x.Wants[x.nodes[lane/width].group[lane%width]%Groups]
}

// pairItems keeps the wanted, live pairs.
func (w *Walker) pairItems() {
	block, hits := w.test(w.itemToLeaf.pop())
	nodes, home, wants, n := w.x.nodes, w.x.home, &w.x.Wants, w.n
	for _, h := range hits {
		p := block[h/width%probeBlock]
		a, i, b, j := &nodes[p.lane/width], p.lane%width, &nodes[p.target], h%width
		id := b.child[j]
		w.pairs[n] = Pair{A: a.child[i], B: id}
		n += int(wants[a.group[i]%Groups] >> (b.group[j] % Groups) & bit(home[id] == b.tree))
	}
	w.gathered(n)
}
