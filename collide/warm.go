package collide

import (
	"math"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/order"
)

// A warmer loads the memory that a batch of work is about to need. In a large
// world that lies all over, and a step would be mostly waiting for it. A short
// loop of independent loads waits for ten or more at once, so each level of
// pointers gets a loop of its own.
type warmer struct {
	block  [warmBlock]broad.Pair
	bodies [2 * broad.MaxBatch]*Body
	sum    uint64 // keeps the compiler from dropping the loads
}

const (
	warmBlock  = 64
	fitInCache = 2048 // bodies
)

// contacts prepares for running handlers.
func (m *warmer) contacts(w *World, block []order.Item) {
	if len(w.entries) < fitInCache {
		return
	}
	for i, item := range block {
		c := w.ledger.At(item.ID)
		m.block[i] = broad.Pair{A: c.A, B: c.B}
	}
	sum := uint32(0)
	for _, b := range m.gather(w, m.block[:len(block)]) {
		if b != nil {
			sum += b.slot
		}
	}
	m.sum = uint64(sum)
}

// pairs prepares for testing shapes.
func (m *warmer) pairs(w *World, pairs []broad.Pair) {
	if len(w.entries) < fitInCache {
		return
	}
	sum := uint64(0)
	for _, b := range m.gather(w, pairs) {
		sum += uint64(b.slot) + math.Float64bits(b.at.Pos.Y)
	}
	m.sum = sum
}

func (m *warmer) gather(w *World, pairs []broad.Pair) []*Body {
	entries, bodies := w.entries, m.bodies[:2*len(pairs)]
	for i, p := range pairs {
		bodies[2*i], bodies[2*i+1] = entries[p.A].body, entries[p.B].body
	}
	return bodies
}
