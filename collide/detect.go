package collide

import (
	"runtime"
	"sync/atomic"

	"github.com/carom/carom/internal/broad"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/ledger"
	"github.com/carom/carom/internal/space"
	"github.com/carom/carom/internal/team"
	"github.com/carom/carom/shapes"
)

// bodiesPerWorker changed bodies are enough work to pay for waking a thread.
const bodiesPerWorker = 2048

// detection is the state of finding a step's contacts.
type detection struct {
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
	helpers := team.Start(count)
	defer helpers.Stop()

	w.renewIndex(helpers)
	s.shared = count > 1
	s.tickets.Store(0)
	s.found.Store(0)
	for _, k := range s.workers[:count] {
		k.writer.Start(w.ledger)
	}
	team.Do(helpers, count, w, (*World).search)
	for _, k := range s.workers[:count] {
		if w.overLimit() {
			return false
		}
		k.writer.Commit()
	}
	if w.torus.Wraps() {
		s.workers[0].searchSeam()
	}
	s.stats = Stats{Bodies: w.Len(), Moved: len(w.batch.IDs)}
	for _, k := range s.workers[:count] {
		w.dropIfOverwritten(k.suspects...)
		s.stats.Candidates += k.candidates
		k.suspects, k.candidates = k.suspects[:0], 0
	}
	return !w.overLimit()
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

// A worker turns candidate pairs into contacts. Workers write only to their
// own pairs' contacts, and the order of handlers comes from sorting, so it
// makes no difference which of them finds what.
type worker struct {
	world  *World
	walker broad.Walker
	writer ledger.Writer
	tester space.Tester
	result space.Meeting

	candidates int
	suspects   []uint32 // slots that seem to be overwritten
}

// Take is the narrow phase for a batch of candidates.
func (k *worker) Take(pairs []broad.Pair) bool {
	found := 0
	for _, p := range pairs {
		if k.examine(p.A, p.B) {
			found++
		}
	}
	k.candidates += len(pairs)
	return k.world.step.found.Add(int64(found)) <= int64(k.world.maxContacts)
}

// examine records a contact if two bodies touch and it is not recorded yet.
func (k *worker) examine(a, b uint32) bool {
	w := k.world
	if w.entries[a].added > w.entries[b].added {
		a, b = b, a
	}
	if len(w.buckets) > broad.Groups && w.need(&w.entries[a], &w.entries[b]) == needNothing {
		return false
	}
	if w.intact(a) == nil || w.intact(b) == nil {
		k.suspects = append(k.suspects, a, b)
		return false
	}
	c := k.writer.Find(a, b)
	if c != nil && c.Found || !k.measure(a, b, c != nil) {
		return false
	}
	if c == nil {
		c = k.writer.Open(a, b)
	}
	c.Meeting, c.Found = k.result, true
	return true
}

// measure tests two intact bodies, the older first, into k.result. open says
// that they are in contact already.
func (k *worker) measure(slotA, slotB uint32, open bool) bool {
	w := k.world
	a, b := w.entries[slotA].body, w.entries[slotB].body
	if filtered(a, b) {
		return false
	}
	if a.swept || b.swept {
		return k.tester.Sweep(&a.at, &b.at, [2]space.Path{w.path(slotA), w.path(slotB)}, open, &k.result)
	}
	k.result.Fraction, k.result.Passed = 1, false
	// The commonest pair goes straight to the kernel that the table would choose.
	if ca, ok := a.at.Shape.(shapes.Circle); ok && !w.torus.Wraps() {
		if cb, ok := b.at.Shape.(shapes.Circle); ok {
			return geom.Circles(a.at.Pos, ca.Radius, b.at.Pos, cb.Radius, &k.result.Manifold)
		}
	}
	manifold, touching := k.tester.Contact(&a.at, &b.at)
	if touching {
		k.result.Manifold = *manifold
	}
	return touching
}

// searchSeam finds the pairs whose boxes meet only across the edge of the torus.
func (k *worker) searchSeam() {
	w := k.world
	all, _ := w.index.Bounds()
	for i, slot := range w.batch.IDs {
		box := w.batch.Boxes[i]
		for shift := range w.torus.Images(box, geom.Vec{}, all) {
			if shift == (geom.Vec{}) || w.overLimit() {
				continue
			}
			w.index.Overlap(box.Shift(shift.Neg()), w.index.Wants[w.batch.Groups[i]], func(other uint32) {
				if other != slot {
					k.Take([]broad.Pair{{A: slot, B: other}})
				}
			})
			k.writer.Commit() // the same pair may come again, from another side
		}
	}
}
