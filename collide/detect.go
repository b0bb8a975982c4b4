package collide

import (
	"runtime"
	"sync/atomic"

	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/space"
)

// bodiesPerWorker changed bodies are enough work to pay for waking a thread.
const bodiesPerWorker = 2048

// detection is the state of finding a step's contacts.
type detection struct {
	batch   *broad.Batch // the changed bodies
	workers []*worker
	shared  bool // whether more than one is at work
	tickets atomic.Int32
	found   atomic.Int64

	irregular atomic.Bool // a changed body is removed, overwritten, disabled or has a fault
}

// detect brings the ledger up to date with the bodies that have changed. It
// reports false if it gave up at the contact limit.
func (w *World) detect() bool {
	s := &w.step
	count := w.workerCount(len(w.loose) + len(w.indexed))
	for len(s.workers) < count {
		s.workers = append(s.workers, &worker{world: w, tester: space.Tester{Torus: w.torus}})
	}
	helpers := parallel.Start(count)
	defer helpers.Stop()

	w.renewIndex(helpers)
	s.shared = count > 1
	s.tickets.Store(0)
	s.found.Store(0)
	for _, k := range s.workers[:count] {
		k.writer.Start(w.ledger)
		k.contacts, k.anySwept, k.candidates = k.contacts[:0], false, 0
	}
	parallel.Do(helpers, count, w, (*World).search)
	if w.overLimit() {
		return false
	}
	first := s.workers[0] // it goes on alone
	first.writer.Commit()
	for _, k := range s.workers[1:count] {
		first.join(k)
	}
	if w.torus.Wraps() {
		first.searchSeam()
	}
	s.stats = Stats{Bodies: w.Len(), Moved: len(s.batch.IDs), Candidates: first.candidates}
	w.dropIfOverwritten(first.suspects...)
	first.suspects = first.suspects[:0]
	return !w.overLimit()
}

// join takes over what another worker has found.
func (k *worker) join(other *worker) {
	k.writer.Join(&other.writer)
	k.contacts, k.suspects = append(k.contacts, other.contacts...), append(k.suspects, other.suspects...)
	k.anySwept, k.candidates = k.anySwept || other.anySwept, k.candidates+other.candidates
	other.suspects = other.suspects[:0]
}

func (w *World) overLimit() bool { return w.step.found.Load() > int64(w.maxContacts) }

func (w *World) workerCount(changed int) int {
	// A game's own shapes are only ever called on the game's goroutine.
	if changed < 2*bodiesPerWorker || w.census.foreign > 0 || w.workers == 1 {
		return 1
	}
	count := min(changed/bodiesPerWorker, runtime.GOMAXPROCS(0))
	if w.workers > 0 {
		return min(count, w.workers)
	}
	return count
}

func (w *World) search(i int) {
	k, tickets := w.step.workers[i], &w.step.tickets
	if !w.step.shared {
		tickets = nil
	}
	k.walker.Pairs(&w.index, tickets, k)
}
