// Package parallel spreads a few short parallel stages over goroutines.
//
// Waking a parked thread takes about as long as a stage, so the helpers start
// once for all the stages of a step, and spin between them.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Team is the calling goroutine and its helpers. A nil Team has no helpers.
type Team struct {
	stage   atomic.Pointer[stage]
	stopped atomic.Bool
	helpers sync.WaitGroup
}

type stage struct {
	run        func(i int)
	tasks      int32
	next, done atomic.Int32
}

// Start returns a team of the given size, the caller included. It is nil for a size of one.
func Start(size int) *Team {
	if size <= 1 {
		return nil
	}
	t := &Team{}
	for range size - 1 {
		t.helpers.Go(t.help)
	}
	return t
}

// Stop returns when every helper has ended.
func (t *Team) Stop() {
	if t != nil {
		t.stopped.Store(true)
		t.helpers.Wait()
	}
}

func (t *Team) help() {
	var last *stage
	for spins := 0; !t.stopped.Load(); spins++ {
		if s := t.stage.Load(); s != last {
			last = s
			s.work()
		}
		pause(spins)
	}
}

// pause lets other goroutines run now and then, so that spinning cannot starve them.
func pause(spins int) {
	if spins%256 == 255 {
		runtime.Gosched()
	}
}

func (s *stage) work() {
	for i := s.next.Add(1) - 1; i < s.tasks; i = s.next.Add(1) - 1 {
		s.run(int(i))
		s.done.Add(1)
	}
}

// Do calls run(arg, i) for each i below tasks, and returns when all are done.
// It takes arg apart from run so that a nil team needs no closure.
func Do[T any](t *Team, tasks int, arg T, run func(T, int)) {
	if t == nil || tasks == 1 {
		for i := range tasks {
			run(arg, i)
		}
		return
	}
	s := &stage{run: func(i int) { run(arg, i) }, tasks: int32(tasks)}
	t.stage.Store(s)
	s.work()
	for spins := 0; s.done.Load() < s.tasks; spins++ {
		pause(spins)
	}
}

// Grain is how many small items make a task worth handing out.
const Grain = 512

// Tasks returns how many tasks cover n items.
func Tasks(n int) int { return (n + Grain - 1) / Grain }

// Span returns the items of task i, out of n.
func Span(i, n int) (lo, hi int) { return i * Grain, min(n, (i+1)*Grain) }
