// Package ledger remembers which pairs of bodies are in contact.
//
// A contact is either awake, and looked at in every step, or asleep in a list
// of each of its bodies, where it costs nothing until one of them changes.
package ledger

import (
	"iter"
	"sync"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/slots"
	"github.com/carom/carom/internal/space"
)

// None is the ID of no contact.
const None = ^uint32(0)

// A Ledger holds contacts by ID and by pair. The zero Ledger is empty.
type Ledger struct {
	awake slots.Set
	mu    sync.Mutex // guards chunks and free between writers
	chunks
	free   []uint32
	byPair table
	sleepers
}

// Find returns the contact of the older body a and the newer b, or None.
func (l *Ledger) Find(a, b uint32) uint32 { return l.byPair.find(a, b, l.chunks) }

// Len returns the number of contacts that are not closed.
func (l *Ledger) Len() int { return l.byPair.used }

// Awake yields the contacts that are not asleep, as they lie in memory. The
// loop may close the one that it is given, or put it to sleep.
func (l *Ledger) Awake() iter.Seq[uint32] { return l.awake.All() }

// Close ends an awake contact. It stays readable until a writer opens another.
func (l *Ledger) Close(id uint32) {
	c := l.At(id)
	c.State = Closed
	l.byPair.remove(hash(c.A, c.B), id)
	l.awake.Remove(id)
	l.free = grow.Append(l.free, id)
}

// Each visits the contacts that are owed an end, in no order.
func (l *Ledger) Each(visit func(*Contact, *space.Meeting)) {
	var m space.Meeting
	for id := range uint32(len(l.chunks) * chunkSize) {
		if c := l.At(id); c.State == Begun {
			l.Load(id, &m)
			visit(c, &m)
		}
	}
}

// Salvage returns a new ledger of only the contacts that are owed an end, all
// awake. It holds whatever state a step was broken off in.
func (l *Ledger) Salvage() *Ledger {
	fresh, w := &Ledger{}, Writer{}
	w.Start(fresh)
	l.Each(func(c *Contact, m *space.Meeting) {
		id := w.Open(Contact{A: c.A, B: c.B, KindA: c.KindA, KindB: c.KindB, State: Begun})
		m.Passed = false
		w.Store(id, m)
	})
	w.Commit()
	return fresh
}

// A Writer finds and opens contacts. Writers of one ledger may run in parallel
// on different pairs, while nothing else uses it.
type Writer struct {
	chunks // as far as this writer knows them
	ledger *Ledger
	spare  []uint32 // IDs that it may open
	opened []uint32

	ids [broad.MaxBatch]uint32 // for Warm
	sum uint32                 // keeps the compiler from dropping its loads
}

// Start readies the writer for a round of work on l.
func (w *Writer) Start(l *Ledger) { w.ledger, w.chunks = l, l.chunks }

// Find returns the committed contact of the older body a and the newer b, or None.
func (w *Writer) Find(a, b uint32) uint32 { return w.ledger.byPair.find(a, b, w.chunks) }

// Warm loads what Find is likely to need for the pairs. Each level of pointers
// has a short loop of its own, so that the waits for memory overlap.
func (w *Writer) Warm(pairs []broad.Pair) {
	const fitInCache = 1024
	t := &w.ledger.byPair
	if t.used < fitInCache {
		return
	}
	cells, mask, ids, sum := t.cells, t.mask(), w.ids[:len(pairs)], uint32(0)
	for i, p := range pairs {
		ids[i] = cells[hash(p.A, p.B)&mask].id
	}
	for _, id := range ids {
		sum += w.At(id).A
	}
	w.sum = sum
}

// Open adds a contact, which can be found after Commit.
func (w *Writer) Open(c Contact) uint32 {
	if len(w.spare) == 0 {
		w.refill()
	}
	id := w.spare[len(w.spare)-1]
	w.spare, w.opened = w.spare[:len(w.spare)-1], grow.Append(w.opened, id)
	*w.At(id) = c
	return id
}

func (w *Writer) refill() {
	l := w.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.free) == 0 {
		l.chunks = append(l.chunks, newChunk())
		for i := range chunkSize {
			l.free = grow.Append(l.free, uint32(len(l.chunks)*chunkSize-1-i))
		}
	}
	kept := max(0, len(l.free)-chunkSize)
	w.spare, l.free = append(w.spare, l.free[kept:]...), l.free[:kept]
	w.chunks = l.chunks
}

// Commit enters the opened contacts as awake. It must run alone.
func (w *Writer) Commit() {
	l := w.ledger
	for _, id := range w.opened {
		c := l.At(id)
		l.byPair.insert(hash(c.A, c.B), id)
		l.awake.Add(id)
	}
	w.opened, w.chunks = w.opened[:0], l.chunks
}
