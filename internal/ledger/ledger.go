// Package ledger remembers which pairs of bodies are in contact.
//
// A contact is either awake, and looked at in every step, or asleep in a list
// of each of its bodies, where it costs nothing until one of them changes.
package ledger

import (
	"sync"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/space"
)

// A Contact is a pair of bodies and how they last touched.
type Contact struct {
	space.Meeting        // its normal points from A to B
	A, B          uint32 // the slots of the older and the newer body
	KindA, KindB  uint16 // what the owner calls their types
	Found         bool   // the broad phase has come upon it in this step
	Begun         bool   // it is owed an end
	Closed        bool   // it only waits to leave the awake list
}

const chunkSize = 128

// Contacts lie in chunks, so that one worker may add to them while others write.
type chunks []*[chunkSize]Contact

func (c chunks) at(id uint32) *Contact { return &c[id/chunkSize][id%chunkSize] }

// A Ledger holds contacts by ID and by pair. The zero Ledger is empty.
type Ledger struct {
	// Awake lists the contacts that are not asleep, in no order.
	Awake []uint32

	mu     sync.Mutex // guards chunks and free between writers
	chunks chunks
	free   []uint32
	byPair table
	sleepers
}

// At returns a contact. Its address never changes.
func (l *Ledger) At(id uint32) *Contact { return l.chunks.at(id) }

// Find returns the contact of the older body a and the newer b, or nil.
func (l *Ledger) Find(a, b uint32) *Contact { return l.byPair.find(a, b, l.chunks) }

// Len returns the number of contacts that are not closed.
func (l *Ledger) Len() int { return l.byPair.used }

// Close ends an awake contact. Its ID stays taken until Free.
func (l *Ledger) Close(id uint32) {
	c := l.At(id)
	c.Closed = true
	l.byPair.remove(hash(c.A, c.B), id)
}

// Free lets a closed contact's ID be reused. The caller takes it off the awake list.
func (l *Ledger) Free(id uint32) { l.free = grow.Append(l.free, id) }

// Each visits the contacts that have begun and not closed, in no order.
func (l *Ledger) Each(visit func(*Contact)) {
	for id := range uint32(len(l.chunks) * chunkSize) {
		if c := l.At(id); c.Begun && !c.Closed {
			visit(c)
		}
	}
}

// Salvage returns a new ledger of only the contacts that are owed an end, all
// awake. It holds whatever state a step was broken off in.
func (l *Ledger) Salvage() *Ledger {
	fresh, w := &Ledger{}, Writer{}
	w.Start(fresh)
	l.Each(func(c *Contact) {
		kept := w.Open(c.A, c.B)
		*kept = *c
		kept.Found, kept.Passed = false, false
	})
	w.Commit()
	return fresh
}

// A Writer finds and opens contacts. Writers of one ledger may run in parallel
// on different pairs, while nothing else uses it.
type Writer struct {
	ledger *Ledger
	chunks chunks   // as far as this writer knows them
	spare  []uint32 // IDs that it may open
	opened []uint32
	warmth uint32 // keeps the compiler from dropping the loads of table.warm
}

// Start readies the writer for a round of work on l.
func (w *Writer) Start(l *Ledger) { w.ledger, w.chunks = l, l.chunks }

// FindAll writes to out the committed contact of each pair, older body first, or nil.
func (w *Writer) FindAll(pairs []broad.Pair, out []*Contact) []*Contact {
	t, out := &w.ledger.byPair, out[:len(pairs)]
	w.warmth += t.warm(pairs, w.chunks)
	for i, p := range pairs {
		out[i] = t.find(p.A, p.B, w.chunks)
	}
	return out
}

// Open returns a new contact, which Find sees after Commit.
func (w *Writer) Open(a, b uint32) *Contact {
	if len(w.spare) == 0 {
		w.refill()
	}
	id := w.spare[len(w.spare)-1]
	w.spare, w.opened = w.spare[:len(w.spare)-1], grow.Append(w.opened, id)
	c := w.chunks.at(id)
	*c = Contact{A: a, B: b}
	return c
}

func (w *Writer) refill() {
	l := w.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.free) == 0 {
		l.chunks = append(l.chunks, new([chunkSize]Contact))
		for i := range chunkSize {
			l.Free(uint32(len(l.chunks)*chunkSize - 1 - i))
		}
	}
	rest := max(0, len(l.free)-chunkSize)
	w.spare, l.free = append(w.spare, l.free[rest:]...), l.free[:rest]
	w.chunks = l.chunks
}

// Commit enters the opened contacts as awake. It must run alone.
func (w *Writer) Commit() {
	l := w.ledger
	for _, id := range w.opened {
		c := l.At(id)
		l.byPair.insert(hash(c.A, c.B), id)
		l.Awake = grow.Append(l.Awake, id)
	}
	w.opened, w.chunks = w.opened[:0], l.chunks
}
