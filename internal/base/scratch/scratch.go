// Package scratch lends working memory to queries, which may run on any goroutine.
package scratch

import (
	"sync/atomic"
	"unsafe"
)

// A Pool stands in for a sync.Pool, which allocates again after each garbage
// collection. The zero Pool is ready.
type Pool[T any] struct {
	contended atomic.Bool // goroutines have lately raced for a loan
	_         [64]byte
	loans     [64]Loan[T]
}

// A Loan is a T that one caller holds at a time. It keeps what the last one left in it.
type Loan[T any] struct {
	taken atomic.Bool
	uses  uint8 // counts those while the pool is contended
	Value T
	_     [64]byte // keeps the next loan, which another core may hold, off this cache line
}

// Borrow returns a free loan, or a new one if all are taken. It takes the first that is free, so a
// program with one goroutine always gets the memory that it has grown already, however deep its stack is.
func (p *Pool[T]) Borrow() *Loan[T] {
	if !p.contended.Load() {
		return p.BorrowFor(0)
	}
	// Goroutines have different stacks, so each tends to return to a loan of its
	// own. The address is only hashed, and has no effect on any result.
	var here byte
	l := p.BorrowFor(uint32(uintptr(unsafe.Pointer(&here)) >> 11))
	if l.uses++; l.uses == 0 {
		p.contended.Store(false) // now and then, to find out whether they still race
	}
	return l
}

// BorrowFor is Borrow for a caller that has a key of its own. It gets the same
// loan whenever that is free, however deep its stack is.
func (p *Pool[T]) BorrowFor(key uint32) *Loan[T] {
	start := key * 0x9E3779B1 >> 26
	for i := range uint32(len(p.loans)) {
		l := &p.loans[(start+i)%uint32(len(p.loans))]
		if l.taken.Load() {
			continue
		}
		if l.taken.CompareAndSwap(false, true) {
			return l
		}
		p.contended.Store(true)
	}
	return new(Loan[T])
}

// Release hands the loan back.
func (l *Loan[T]) Release() { l.taken.Store(false) }
