// Package contacts remembers which pairs of bodies are in contact.
//
// A contact is either awake, and looked at in every step, or asleep in a list
// of each of its bodies, where it costs nothing until one of them changes.
package contacts

import (
	"iter"
	"sync"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/world/space"
)

// None is the ID of no contact. Its place holds a blank one, which joins no two bodies.
const None = 0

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
	l.byPair.remove(id, c)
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
		id := w.open(c.Pair)
		w.At(id).State, m.Passed = Begun, false
		w.Store(id, m)
	})
	w.Commit()
	return fresh
}

func (l *Ledger) addChunk() {
	l.chunks = append(l.chunks, newChunk())
	for i := range chunkSize {
		l.free = grow.Append(l.free, uint32(len(l.chunks)*chunkSize-1-i))
	}
}
