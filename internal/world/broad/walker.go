package broad

import (
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Pair is the IDs of two items whose boxes overlap, in no order.
type Pair = slots.Pair

// A Sink receives the pairs of a search.
type Sink interface {
	// Take is given them a batch at a time, so that memory does not grow with
	// their number. It may write over the batch. It returns false to stop the search.
	Take([]Pair) bool
	// Strip returns a strip that holds an item, if it knows of a narrow one. The
	// search may then leave out the pairs whose other box is clear of it. It
	// asks only about items whose boxes cover many others.
	Strip(id uint32, box geom.Rect) (Strip, bool)
}

// batchSize pairs are handed over at once: few enough that their bodies stay in the processor's cache.
const batchSize = 256

// MaxBatch is the most pairs that a Sink is given at once.
const MaxBatch = 4 * batchSize

// A Walker carries out a Search, or its share of one.
type Walker struct {
	search  *Search
	sink    Sink
	stopped bool

	near   [batchSize + 64]Pair // of entries of the rows
	probes [][]probe            // those that wait, by the level of their node
	hits   [(probeBlock + 1) * width]hit

	// The batch that the sink gets next is pairs[:n].
	n     int
	pairs [MaxBatch]Pair
}

// Pairs reports the pairs of a planned search. Walkers that are given the same one divide them, and each comes once.
func (w *Walker) Pairs(s *Search, sink Sink) {
	w.search, w.sink, w.stopped, w.n = s, sink, false, 0
	// Every walker counts through all tasks, and does those that it draws a ticket for.
	task, ticket := int32(0), s.tickets.Add(1)
	share := func(count, each int, do func(lo, hi int)) {
		for lo := 0; lo < count && !w.stopped; lo += each {
			if task++; task == ticket {
				do(lo, min(count, lo+each))
				ticket = s.tickets.Add(1)
			}
		}
	}
	share(len(s.outsized), probeBlock, func(lo, hi int) { w.pairOutsized(s.outsized[lo:hi]) })
	for _, t := range s.probed {
		share(s.moved, 512, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				w.probe(t, uint32(i))
			}
			w.finish(t)
		})
	}
	share(s.rows.count, sweptAtOnce, w.sweep)
	w.flush()
}

// pairOutsized finds the pairs that some items would have had in the rows.
func (w *Walker) pairOutsized(items []uint32) {
	s := w.search
	for _, t := range s.joined {
		for _, i := range items {
			if int(i) < s.moved {
				w.probe(t, i)
			}
		}
		w.finish(t)
	}
	for k := range s.lazy {
		for _, i := range items {
			w.probe(&s.lazy[k], i)
		}
		w.finish(&s.lazy[k])
	}
	if len(s.outsized) > fewOutsized {
		return
	}
	for _, i := range items {
		id, box, wants := s.batch.IDs[i], &s.batch.Boxes[i], s.wants[s.batch.Groups[i]%Groups]
		var strip Strip // the zero Strip holds everything
		if s.moved > 8*fewOutsized {
			strip, _ = w.sink.Strip(id, *box)
		}
		for j := range s.batch.Boxes[:s.moved] {
			if other := &s.batch.Boxes[j]; overlap(box, other)&(wants>>(s.batch.Groups[j]%Groups)) != 0 && strip.crosses(*other) {
				w.add(id, s.batch.IDs[j])
			}
		}
	}
}

func (w *Walker) add(a, b uint32) {
	w.pairs[w.n] = Pair{A: a, B: b}
	w.gathered(w.n + 1)
}

// gathered notes that the batch now has n pairs.
func (w *Walker) gathered(n int) {
	w.n = n
	if n >= batchSize {
		w.flush()
	}
}

func (w *Walker) flush() {
	s, pairs := w.search, w.pairs[:w.n]
	if len(s.outsized) > 0 { // two outsized items find each other, and each finds itself
		kept := pairs[:0]
		for _, p := range pairs {
			if p.A < p.B || !s.isOutsized.Has(p.B) {
				kept = append(kept, p)
			}
		}
		pairs = kept
	}
	w.stopped, w.n = w.stopped || len(pairs) > 0 && !w.sink.Take(pairs), 0
}
