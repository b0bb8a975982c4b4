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

// boxTask examines one span of the dirty bodies, and works out their proxies.
// Its quick ways stand for [Index.Box], and may pad a little differently.
func (x *Index) boxTask(task int) {
	lo, hi := parallel.Span(task, len(x.dirty))
	s, batch, torus, groupOf := x.store, x.batch, x.store.Torus(), x.rules.Groups()
	ids := batch.IDs[lo:hi]
	boxes, groups := batch.Boxes[lo:][:len(ids)], batch.Groups[lo:][:len(ids)]
	copy(ids, x.dirty[lo:hi])
	laps := float64(3 * (torus.Size.X + torus.Size.Y)) // no image that a test shifts a body to is farther out
	for i := x.boxCircles(ids, boxes, groups, space.Slack(laps)); i < len(ids); i++ {
		e := s.Examine(ids[i])
		groups[i] = groupOf[e.Kind()]
		switch b := e.Body(); {
		case !e.Holds(s, ids[i]):
			x.irregular.Store(true)
		case b.Plain() && b.At().IsCircle():
			boxes[i] = space.CircleBox(b.At().Pos, b.At().CircleRadius(), space.Slack(laps))
		case b.Plain():
			box := narrow.Bounds(b.At())
			boxes[i] = box.Grow(space.Margin(box, laps))
		default:
			if from, ok := s.CameFrom(b); ok && b.At().IsCircle() {
				boxes[i] = space.PathBox(from, b.At().Pos, b.At().CircleRadius(), laps)
			} else {
				boxes[i] = x.boxSlow(b)
			}
		}
	}
	if torus.Wraps() {
		coverAll(boxes, torus)
	}
}

// boxCircles does the work of boxTask for as long as the bodies are plain circles,
// and returns how many it has done. Games move one type at a time, so that is
// often all, and a loop with no call in it gains 3% of such a step.
func (x *Index) boxCircles(ids []uint32, boxes []geom.Rect, groups []uint8, slack float64) int {
	s, groupOf := x.store, x.rules.Groups()
	boxes, groups = boxes[:len(ids)], groups[:len(ids)]
	for i, slot := range ids {
		e := s.Examine(slot)
		b := e.Body()
		if !e.Holds(s, slot) || !b.Plain() || !b.At().IsCircle() {
			return i
		}
		groups[i], boxes[i] = groupOf[e.Kind()], space.CircleBox(b.At().Pos, b.At().CircleRadius(), slack)
	}
	return len(ids)
}

func (x *Index) boxSlow(b *store.Body) geom.Rect {
	if b.Disabled() || b.Faulty() {
		x.irregular.Store(true)
	}
	return x.Box(b)
}

// coverAll makes each box that crosses a seam start within the torus.
func coverAll(boxes []geom.Rect, torus space.Torus) {
	for i := range boxes {
		if box := &boxes[i]; box.Min.X < 0 || box.Min.Y < 0 || box.Max.X > torus.Size.X || box.Max.Y > torus.Size.Y {
			*box = torus.Cover(*box)
		}
	}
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
