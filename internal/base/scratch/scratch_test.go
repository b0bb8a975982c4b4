package scratch

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

// borrowAt borrows and releases a loan so many large stack frames down.
func borrowAt(p *Pool[int], depth int) *Loan[int] {
	var frame [4096]byte
	if frame[depth] = 1; depth > 0 {
		return borrowAt(p, depth-int(frame[depth]))
	}
	l := p.Borrow()
	l.Release()
	return l
}

func TestOneGoroutineGetsTheSameLoanAtAnyDepth(t *testing.T) {
	var p Pool[int]
	for depth := range 20 {
		assert.Same(t, borrowAt(&p, 0), borrowAt(&p, depth))
	}
}

func TestGoroutinesNeverShareALoan(t *testing.T) {
	var p Pool[int]
	var all sync.WaitGroup
	for id := range 4 {
		all.Go(func() {
			for range 10_000 {
				l := p.Borrow()
				l.Value = id
				inner := p.Borrow()
				inner.Value = -1
				inner.Release()
				assert.Equal(t, id, l.Value)
				l.Release()
			}
		})
	}
	all.Wait()
	for range 256 {
		borrowAt(&p, 0)
	}
	assert.Same(t, borrowAt(&p, 0), borrowAt(&p, 9), "it has not noticed that the race is over")
}
