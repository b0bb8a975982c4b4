// Package parallel spreads a few short stages of work over goroutines.
//
// Waking a parked thread takes about as long as a stage, so the helpers start
// once for all the stages of a step, and spin between them.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers are the calling goroutine and its helpers. The zero value has no
// helpers, and nor has nil. Starting them again allocates nothing.
type Workers struct {
	size    int
	stopped atomic.Bool
	helpers sync.WaitGroup
	help    func() // a method value, kept so that it is made only once

	// The current stage. A worker reads it only after it has claimed a task.
	stage stage
	arg   any
	tasks int32

	unclaimed, unfinished atomic.Int32
}

// A stage is a function of any type of argument, which it takes boxed.
type stage interface{ run(arg any, task int) }

type stageOf[T any] func(*T, int)

func (s stageOf[T]) run(arg any, task int) { s(arg.(*T), task) }

// Start makes the workers so many, the caller included. Stop must follow.
func (w *Workers) Start(size int) {
	w.size = size
	if size <= 1 {
		return
	}
	if w.help == nil {
		w.help = w.spin
	}
	w.stopped.Store(false)
	w.helpers.Add(size - 1)
	for range size - 1 {
		go w.help()
	}
}

// Stop returns when every helper has ended.
func (w *Workers) Stop() {
	if w.size > 1 {
		w.stopped.Store(true)
		w.helpers.Wait()
	}
	w.size, w.stage, w.arg = 0, nil, nil
}

// Size returns how many workers there are, which is at least one.
func (w *Workers) Size() int {
	if w == nil {
		return 1
	}
	return max(w.size, 1)
}

func (w *Workers) spin() {
	defer w.helpers.Done()
	for spins := 0; !w.stopped.Load(); spins++ {
		w.work()
		pause(spins)
	}
}

// pause lets other goroutines run now and then, so that spinning cannot starve them.
func pause(spins int) {
	if spins%256 == 255 {
		runtime.Gosched()
	}
}

// work runs tasks until none is left to claim.
func (w *Workers) work() {
	for w.unclaimed.Load() > 0 {
		if left := w.unclaimed.Add(-1); left >= 0 {
			w.stage.run(w.arg, int(w.tasks-1-left))
			w.unfinished.Add(-1)
		}
	}
}

// Do calls run(arg, i) for each i below tasks, and returns when all are done.
// It takes arg apart from run so that no closure has to be allocated.
func Do[T any](w *Workers, tasks int, arg *T, run func(*T, int)) {
	if w.Size() == 1 || tasks <= 1 {
		for i := range tasks {
			run(arg, i)
		}
		return
	}
	w.stage, w.arg, w.tasks = stageOf[T](run), arg, int32(tasks)
	w.unfinished.Store(w.tasks)
	w.unclaimed.Store(w.tasks)
	w.work()
	for spins := 0; w.unfinished.Load() > 0; spins++ {
		pause(spins)
	}
}

// Grain is how many small items make a task worth handing out.
const Grain = 512

// Tasks returns how many tasks cover n items.
func Tasks(n int) int { return (n + Grain - 1) / Grain }

// Span returns the items of task i, out of n.
func Span(i, n int) (lo, hi int) { return i * Grain, min(n, (i+1)*Grain) }
