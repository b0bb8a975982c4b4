// Package proxies keeps the broad phase in step with the store. A body's proxy
// is the box that stands for it in the index: around its shape and, if it is
// swept, its whole path.
//
// The index never affects a result, and can always be rebuilt from the store.
package proxies

import (
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// An Index holds the proxies of a store's bodies. [Index.Init] readies it.
type Index struct {
	trees broad.Index
	store *store.Store
	rules *rules.Book

	// The first of several concurrent queries brings the trees up to date, and the others wait.
	mu      sync.Mutex
	walking bool // a Step is searching the trees, so they must not change

	dirty     []uint32     // the slots that Renew is working on
	batch     *broad.Batch // their proxies
	irregular atomic.Bool  // one of them is removed, overwritten, disabled or has a fault
}

// Init readies an empty index.
func (x *Index) Init(s *store.Store, book *rules.Book) { x.store, x.rules = s, book }

// Trees returns the index, up to date and ready for queries. Any number of
// goroutines may call it, while none changes the world.
func (x *Index) Trees() *broad.Index {
	if x.store.Stale() {
		x.update()
	}
	return &x.trees
}

func (x *Index) update() {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.walking || !x.store.Stale() {
		return
	}
	x.reindex(x.store.Dirty())
	x.store.NoteIndexed() // last, as other goroutines then go ahead without the lock
}

// reindex gives some slots new proxies, without making them part of a Step's search.
func (x *Index) reindex(slots []uint32) {
	s := x.store
	x.trees.Reserve(s.Slots())
	x.trees.Update(slots, func(slot uint32) (box geom.Rect, group uint8, ok bool) {
		b := s.Intact(slot)
		if b == nil || b.Disabled() {
			return box, 0, false
		}
		return x.Box(b), x.rules.Group(s.Entry(slot).Kind()), true
	})
}

// regroup moves the bodies at rest whose kinds the rules have put in another group.
func (x *Index) regroup() {
	var resting []uint32
	for _, kind := range x.rules.Regrouped() {
		if x.store.Count(kind) == 0 {
			continue
		}
		for _, ref := range x.store.Bucket(kind) {
			if x.store.Live(ref) && !x.store.Entry(ref.Index).Changed() {
				resting = append(resting, ref.Index)
			}
		}
	}
	if len(resting) > 0 {
		x.reindex(resting)
	}
}

// Renew puts the given bodies, which are all that have changed since the last
// Step, in a new tree. It reports their setters' errors, and returns their
// proxies and the trees, which then stay as they are until EndWalk.
func (x *Index) Renew(dirty []uint32, helpers *parallel.Workers, report *faults.Report) (*broad.Batch, *broad.Index) {
	s, trees := x.store, &x.trees
	x.regroup()
	wants, groups := x.rules.Wants()
	trees.Wants, trees.Used = *wants, groups
	trees.Reserve(s.Slots())

	x.walking = true
	x.dirty, x.batch = dirty, trees.Settle(dirty)
	x.batch.Resize(len(dirty))
	x.irregular.Store(false)
	parallel.Do(helpers, parallel.Tasks(len(dirty)), x, (*Index).boxTask)
	s.EndExamination()
	if x.irregular.Load() {
		x.weed(report)
	}
	trees.Renew(helpers)
	return x.batch, trees
}

// EndWalk lets queries change the trees again.
func (x *Index) EndWalk() { x.walking = false }

// boxTask works out the proxies of one span of the dirty bodies. The tasks go
// from the last span to the first, as the bodies that moved last are still in the cache.
func (x *Index) boxTask(task int) {
	lo, hi := parallel.Span(parallel.Tasks(len(x.dirty))-1-task, len(x.dirty))
	s, batch, torus, groupOf := x.store, x.batch, x.store.Torus(), x.rules.Groups()
	ids := batch.IDs[lo:hi]
	boxes, groups := batch.Boxes[lo:][:len(ids)], batch.Groups[lo:][:len(ids)]
	copy(ids, x.dirty[lo:hi])
	laps := float64(3 * (torus.Size.X + torus.Size.Y)) // no image that a test shifts a body to is farther out
	for i, slot := range ids {
		e := s.Examine(slot)
		groups[i] = groupOf[e.Kind()]
		if !e.Holds(s, slot) {
			x.irregular.Store(true)
			continue
		}
		b := e.Body()
		at := b.At()
		radius, round := at.Circle()
		switch {
		case !b.Plain():
			if from, ok := s.CameFrom(b); ok && round {
				boxes[i] = space.PathBox(from, at.Pos, radius, laps)
			} else {
				boxes[i] = x.boxSlow(b)
			}
		case round:
			boxes[i] = space.CircleBox(at.Pos, radius, laps)
		default:
			box := narrow.Bounds(at)
			boxes[i] = box.Grow(space.Margin(box, laps))
		}
	}
	if torus.Wraps() {
		for i := range boxes {
			if box := &boxes[i]; box.Min.X < 0 || box.Min.Y < 0 || box.Max.X > torus.Size.X || box.Max.Y > torus.Size.Y {
				*box = torus.Cover(*box)
			}
		}
	}
}

func (x *Index) boxSlow(b *store.Body) geom.Rect {
	if b.Disabled() || b.Faulty() {
		x.irregular.Store(true)
	}
	return x.Box(b)
}

// Box returns the proxy of an intact body.
func (x *Index) Box(b *store.Body) geom.Rect {
	box, torus := x.store.SweptBounds(b), x.store.Torus()
	box = torus.Pad(box, geom.Vec{})
	if torus.Wraps() {
		return torus.Cover(box)
	}
	return box
}

// weed reports the faults in the batch, and takes out what does not belong in the index.
func (x *Index) weed(report *faults.Report) {
	x.store.DropIfOverwritten(x.batch.IDs...) // first, as that removes their children too
	batch, kept := x.batch, 0
	for i, slot := range batch.IDs {
		b := x.store.Intact(slot)
		if b == nil {
			continue
		}
		report.Add(b.TakeFault())
		if !b.Disabled() {
			batch.IDs[kept], batch.Boxes[kept], batch.Groups[kept] = slot, batch.Boxes[i], batch.Groups[i]
			kept++
		}
	}
	batch.Resize(kept)
}
