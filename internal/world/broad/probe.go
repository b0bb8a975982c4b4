package broad

// What a box finds in a tree is too irregular for a branch predictor, and in a
// large world not in the cache. So the boxes do not walk down one by one. Each level has
// a queue of probes, which are tested a block at a time, in loops that take no
// branch on a result and whose waits for memory overlap.

// A probe is an item of the batch, to be tested against all lanes of a node.
type probe struct{ item, target uint32 }

// probeBlock probes are tested at once.
const probeBlock = 64

// A hit is width times the place of a probe in its block, plus a lane of its target.
type hit = uint16

// probe finds the pairs of an item of the batch in a tree, by the next call of finish.
func (w *Walker) probe(t *tree, item uint32) {
	s, root := w.search, t.root()
	box, wants := &s.batch.Boxes[item], s.wants[s.batch.Groups[item]%Groups]
	if wants&root.has == 0 {
		return
	}
	if root.level > 0 && isLarge(box, t.survey.grain) {
		id := s.batch.IDs[item]
		if strip, ok := w.sink.Strip(id, *box); ok {
			s.x.overlapStrip(t.nodes, root, box, &strip, wants, func(leaf *node, lane int) { w.add(id, leaf.child[lane]) })
			return
		}
	}
	for len(w.probes) <= int(root.level) {
		w.probes = append(w.probes, make([]probe, 0, (width+1)*probeBlock))
	}
	queue := &w.probes[root.level]
	if *queue = append(*queue, probe{item, uint32(len(t.nodes) - 1)}); len(*queue) == probeBlock {
		w.descend(t, int(root.level), probeBlock)
	}
}

// finish tests all the probes that wait.
func (w *Walker) finish(t *tree) {
	for level := len(w.probes) - 1; level >= 0; level-- {
		w.descend(t, level, 1)
	}
}

// descend tests the probes of a level until fewer than least are left.
func (w *Walker) descend(t *tree, level, least int) {
	s, nodes := w.search, t.nodes
	groups, home := s.batch.Groups, s.x.home
	for queue := &w.probes[level]; len(*queue) >= least; {
		rest := max(0, len(*queue)-probeBlock)
		block := (*queue)[rest:]
		if *queue = (*queue)[:rest]; w.stopped {
			continue
		}
		hits := w.hits[:overlapProbes(nodes, s.batch.Boxes, block, &w.hits)]
		if level == 0 {
			n := w.n
			for _, h := range hits {
				p := block[h/width]
				leaf := &nodes[p.target]
				id := leaf.child[h%width]
				w.pairs[n] = Pair{A: s.batch.IDs[p.item], B: id}
				n += int(s.wants[groups[p.item]%Groups] >> (leaf.group[h%width] % Groups) & bit(home[id] == t.name))
			}
			w.gathered(n)
			continue
		}
		below, n := w.probes[level-1][:(width+1)*probeBlock], len(w.probes[level-1])
		for _, h := range hits {
			p := block[h/width]
			branch := &nodes[p.target]
			below[n] = probe{p.item, branch.child[h%width]}
			n += int(bit(s.wants[groups[p.item]%Groups]&branch.has != 0))
		}
		w.probes[level-1] = below[:n]
		w.descend(t, level-1, probeBlock)
	}
}
