// Package proxies keeps the broad phase in step with the store. A body's proxy
// is the box that stands for it in the index: around its shape and, if it is
// swept, its whole path.
//
// The index never affects a result, and can always be rebuilt from the store.
package proxies

import (
	"bytes"
	"sync"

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

	dirty []uint32     // the slots that Renew is working on
	batch *broad.Batch // their proxies
}

// Init readies an empty index.
func (x *Index) Init(s *store.Store, book *rules.Book) { x.store, x.rules, x.trees.Source = s, book, x }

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
	x.trees.Reserve(x.store.Slots())
	x.trees.Update(slots)
}

// Group returns the group of the body in a slot, and false if it is gone or disabled.
func (x *Index) Group(slot uint32) (uint8, bool) {
	if b := x.store.Intact(slot); b == nil || b.Disabled() {
		return 0, false
	}
	return x.rules.Group(x.store.Entry(slot).Kind()), true
}

// Proxy is Box for the body in a slot.
func (x *Index) Proxy(slot uint32) geom.Rect { return x.Box(x.store.Entry(slot).Body()) }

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
// Step, in a new batch. It reports their setters' errors, and returns their
// proxies and the trees, which then stay as they are until EndWalk.
func (x *Index) Renew(dirty []uint32, helpers *parallel.Workers, report *faults.Report) (*broad.Batch, *broad.Index) {
	s, trees := x.store, &x.trees
	x.regroup()
	trees.Reserve(s.Slots())

	x.walking = true
	x.dirty, x.batch = dirty, trees.Settle(dirty)
	x.batch.Resize(len(dirty))
	parallel.Do(helpers, parallel.Tasks(len(dirty)), x, (*Index).boxTask)
	s.EndExamination()
	x.removeInvalid(report)
	trees.Renew()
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
	for i := 0; i < len(ids); i++ {
		if s.Entry(ids[i]).Form() == store.Disc {
			i += s.ExamineDiscs(ids[i:], boxes[i:], groups[i:], groupOf, space.Slack(laps)) - 1
			continue
		}
		e := s.Examine(ids[i])
		groups[i] = groupOf[e.Kind()]
		switch b := e.Body(); {
		case !e.Holds(s, ids[i]):
			groups[i] = irregular
		case b.Plain():
			if e.Form() == store.Unknown {
				s.NoteForm(e)
			}
			box := narrow.Bounds(b.At())
			boxes[i] = box.Grow(space.Margin(box, laps))
		case b.Disabled() || b.Faulty():
			groups[i] = irregular
		default:
			if from, ok := s.CameFrom(b); ok && b.At().IsCircle() {
				boxes[i] = space.PathBox(from, b.At().Pos, b.At().CircleRadius(), laps)
			} else {
				boxes[i] = x.Box(b)
			}
		}
	}
	if torus.Wraps() {
		coverAll(boxes, torus)
	}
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

// irregular stands in the batch, in place of a group, for a body that is removed,
// overwritten, disabled or has a fault.
const irregular = broad.Groups

// removeInvalid reports the faults in the batch, and takes out what does not belong in
// the index. Most frames remove something, so it looks only at the irregular bodies.
func (x *Index) removeInvalid(report *faults.Report) {
	s, batch, bodies := x.store, x.batch, x.store.Len()
	x.eachIrregular(func(i int) { s.DropIfOverwritten(batch.IDs[i]) })
	if s.Len() < bodies { // the children of an overwritten body have gone with it
		for i := range batch.Groups {
			batch.Groups[i] = irregular
		}
	}
	x.eachIrregular(func(i int) {
		b := s.Intact(batch.IDs[i])
		if b == nil {
			return
		}
		report.Add(b.TakeFault())
		if !b.Disabled() {
			batch.Boxes[i], batch.Groups[i] = x.Box(b), x.rules.Group(s.Entry(b.Slot()).Kind())
		}
	})
	x.eachIrregular(func(i int) {
		for i < len(batch.IDs) && batch.Groups[i] == irregular {
			x.trees.Drop(batch.IDs[i])
			batch.Remove(i)
		}
	})
}

// eachIrregular visits the places in the batch of the irregular bodies. visit may shorten the batch.
func (x *Index) eachIrregular(visit func(i int)) {
	for i := 0; i < len(x.batch.Groups); i++ {
		skipped := bytes.IndexByte(x.batch.Groups[i:], irregular)
		if skipped < 0 {
			return
		}
		i += skipped
		visit(i)
	}
}
