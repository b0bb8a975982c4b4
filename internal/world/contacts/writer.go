package contacts

import (
	"iter"
	"math/bits"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Writer finds and opens contacts, and notes which it has come upon. Writers
// of one set may run in parallel on different pairs, while nothing else uses it.
type Writer struct {
	chunks // as far as this writer knows them
	set    *Set
	spare  []uint32 // IDs that it may open
	opened []uint32
	found  []uint64 // a bit for each ID

	// Alone says that no other writer runs with this one, so it commits each contact as it opens it.
	Alone bool
}

// Start readies the writer for a round of work on s.
func (w *Writer) Start(s *Set) {
	w.set = s
	s.ready()
	w.learn()
}

// learn catches up with the chunks that have been added.
func (w *Writer) learn() {
	w.chunks = w.set.chunks
	for len(w.found) < len(w.chunks)*chunkSize/64 {
		w.found = append(w.found, 0)
	}
}

// Find returns the committed contact of the older body a and the newer b, or None.
func (w *Writer) Find(a, b uint32) uint32 { return w.set.byPair.find(a, b, w.chunks) }

// Guess writes a likely contact for each pair, the older body first, to give to Record. It takes no
// branch on what it finds, so its waits for memory overlap, and it leaves the contacts in the cache.
func (w *Writer) Guess(pairs []slots.Pair, into []uint32) []uint32 {
	t, contacts, guesses := w.set.byPair, w.chunks, into[:len(pairs)]
	for i, p := range pairs {
		guesses[i] = *t.chain(p.A, p.B)
	}
	for i, p := range pairs {
		id := guesses[i]
		if c, second := contacts.At(id), t.next[id]; (c.A^p.A)|(c.B^p.B) != 0 {
			id = second
		}
		guesses[i] = id
	}
	return guesses
}

// Record stores how a pair meets, in a new contact if it has none. It returns
// no contact if this writer has recorded the pair already.
func (w *Writer) Record(guess uint32, pair Pair, m *geom.Touch) (id uint32, c *Contact) {
	id, c = guess, w.At(guess)
	if !c.Joins(pair.A, pair.B) {
		id = w.Open(pair)
		c = w.At(id)
	}
	if !w.Mark(id) {
		return None, nil
	}
	if c.set(m) {
		w.setRest(id, c, m)
	}
	return id, c
}

// Mark notes that the writer has come upon a contact, and reports whether that is news.
func (w *Writer) Mark(id uint32) bool {
	word, bit := &w.found[id/64], uint64(1)<<(id%64)
	news := *word&bit == 0
	*word |= bit
	return news
}

// Open returns the contact of a pair, which is new if it had none. A new one can be found after Commit.
func (w *Writer) Open(pair Pair) uint32 {
	if id := w.Find(pair.A, pair.B); id != None {
		return id
	}
	if len(w.spare) == 0 {
		w.refill()
	}
	id := w.spare[len(w.spare)-1]
	w.spare, w.opened = w.spare[:len(w.spare)-1], grow.Append(w.opened, id)
	c := w.At(id)
	c.Pair, c.State = pair, New
	if w.Alone {
		w.Commit()
	}
	return id
}

func (w *Writer) refill() {
	s := w.set
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.free) == 0 {
		s.addChunk()
	}
	kept := max(0, len(s.free)-chunkSize)
	w.spare, s.free = append(w.spare, s.free[kept:]...), s.free[:kept]
	w.learn()
}

// Commit enters the opened contacts as awake. It must run alone.
func (w *Writer) Commit() {
	s := w.set
	for _, id := range w.opened {
		s.byPair.insert(id, s.chunks)
		s.awake.Add(id)
	}
	w.opened = w.opened[:0]
	w.learn()
}

// Join commits the work of another writer, and takes over what it has recorded.
func (w *Writer) Join(other *Writer) {
	other.Commit()
	w.learn()
	for i, word := range other.found {
		w.found[i] |= word
	}
	clear(other.found)
}

// Missed yields the awake contacts that the writer has not recorded, and ends
// its round. The loop must go to the end, and may put the contact to sleep.
func (w *Writer) Missed() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, awake := range w.set.awake.Words() {
			for missed := awake &^ w.found[i]; missed != 0; missed &= missed - 1 {
				yield(64*i + uint32(bits.TrailingZeros64(missed)))
			}
			w.found[i] = 0
		}
	}
}
