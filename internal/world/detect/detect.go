// Package detect finds a step's contacts, and the order in which they run.
//
// It walks the index for the pairs that have a changed body, tests each on one
// of its workers, and records it in the contacts. It then says which contacts
// end and which run, and finds those that a bounce leads to. It calls no handler.
package detect

import (
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/proxies"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// bodiesPerWorker changed bodies are enough work to pay for waking a thread.
const bodiesPerWorker = 2048

// Config is what a Detector works on, and its limits.
type Config struct {
	Store    *store.Store
	Rules    *rules.Book
	Index    *proxies.Index
	Contacts *contacts.Set
	Faults   *faults.Report

	Workers     int // the most; 0 for one on each core
	MaxContacts int
}

// A Detector holds the working state of a step. Nothing in it lasts from one
// step to the next but its memory and its Counts.
type Detector struct {
	Config

	// The search.
	pairs   broad.Search
	workers []*worker
	helpers parallel.Workers // the goroutines that run them
	found   atomic.Int64

	// Its result, merged from all workers.
	findings
	ends   []radix.Item
	counts Counts

	serial *worker // for the tests that are made on the caller's goroutine, after the search
	sorter radix.Sorter

	// Scratch for settling an impact.
	surface space.Surface
	nearby  []uint32
	path    space.Path

	// The bounces of this step.
	events
	legs legs
	adds uint64 // how many objects had been added when it started
}

// Counts measures the work of a step.
type Counts struct{ Bodies, Moved, Candidates, Contacts int }

// findings is what a search has come upon.
type findings struct {
	due        []radix.Item // the contacts that have a handler to run
	anySwept   bool         // whether one has a Fraction below 1, or has passed
	candidates int
}

// Counts returns those of the last step.
func (d *Detector) Counts() Counts { return d.counts }

// Reset drops all working state, and the memory for it.
func (d *Detector) Reset() {
	d.workers, d.serial, d.findings, d.ends, d.sorter = nil, nil, findings{}, nil, radix.Sorter{}
	d.events, d.legs = events{}, legs{}
}

// Detect brings the contacts up to date with the bodies that have changed, and
// lists those that end and those that run. It reports false if there are more
// than MaxContacts.
func (d *Detector) Detect() bool { return d.search() && d.classify() }

func (d *Detector) search() bool {
	count := d.workerCount()
	for len(d.workers) < count {
		d.workers = append(d.workers, newWorker(d))
	}
	if d.serial == nil {
		d.serial = newWorker(d)
		d.serial.writer.Alone = true
	}
	helpers := &d.helpers
	helpers.Start(count)
	defer helpers.Stop()
	defer d.Index.EndWalk()

	dirty := d.Store.BeginExamination()
	d.Contacts.Wake(dirty...)
	batch, trees := d.Index.Renew(dirty, helpers, d.Faults)
	d.pairs.Plan(trees, d.Rules.Wants(), d.serial)
	d.found.Store(0)
	if d.due != nil {
		d.workers[0].due = d.due
	}
	d.findings = findings{}
	d.resetBounces()
	for _, k := range d.workers[:count] {
		k.start()
	}
	parallel.Do(helpers, count, d, (*Detector).walk)
	if d.overLimit() {
		return false
	}
	if slices.ContainsFunc(d.workers[:count], func(k *worker) bool { return len(k.postponed) > 0 }) {
		parallel.Do(helpers, count, d, (*Detector).takePostponed)
	}

	d.serial.start()
	for _, k := range d.workers[:count] {
		d.serial.writer.Join(&k.writer)
		d.merge(k)
	}
	if d.Store.Torus().Wraps() {
		d.serial.walker.PairsAcross(&d.pairs, d.Store.Torus().Size, d.serial)
		d.merge(d.serial)
	}
	for _, k := range d.workers[:count] {
		d.settleImpacts(k)
	}
	d.settleImpacts(d.serial)
	d.counts = Counts{Bodies: d.Store.Len(), Moved: len(batch.IDs), Candidates: d.candidates}
	return !d.overLimit()
}

func (d *Detector) walk(i int) {
	k := d.workers[i]
	k.mayPostpone, k.inPile, k.postponed = true, false, k.postponed[:0]
	k.walker.Pairs(&d.pairs, k)
}

// merge takes over what a worker has found.
func (d *Detector) merge(k *worker) {
	if k == d.workers[0] {
		d.due, k.due = k.due, nil // lent and not copied, as there is mostly no other
	} else {
		d.due = append(d.due, k.due...)
	}
	d.anySwept = d.anySwept || k.anySwept
	d.candidates += k.candidates
	d.Store.DropIfOverwritten(k.suspects...)
}

func (d *Detector) overLimit() bool { return d.found.Load() > int64(d.MaxContacts) }

func (d *Detector) workerCount() int {
	changed := d.Store.Changes()
	// A game's own shapes are only ever called on the game's goroutine.
	if changed < 2*bodiesPerWorker || d.Store.HasCustomShapes() || d.Workers == 1 {
		return 1
	}
	count := min(changed/bodiesPerWorker, runtime.GOMAXPROCS(0))
	if d.Workers > 0 {
		return min(count, d.Workers)
	}
	return count
}
