// Package queue has a priority queue that, unlike container/heap, allocates nothing for an item.
package queue

// A Queue is a binary heap, with its first item at index 0. The zero Queue is
// empty. Every call on one queue must be given the same order.
type Queue[T any] []T

// Push adds an item.
func (q *Queue[T]) Push(item T, before func(a, b *T) bool) {
	*q = append(*q, item)
	items := *q
	for i := len(items) - 1; i > 0; {
		parent := (i - 1) / 2
		if !before(&items[i], &items[parent]) {
			return
		}
		items[i], items[parent] = items[parent], items[i]
		i = parent
	}
}

// Pop takes out the first item, of which there must be one.
func (q *Queue[T]) Pop(before func(a, b *T) bool) T {
	items, last := *q, len(*q)-1
	first := items[0]
	items[0] = items[last]
	clear(items[last:])
	items = items[:last]
	*q = items
	for i := 0; ; {
		child := 2*i + 1
		if child+1 < last && before(&items[child+1], &items[child]) {
			child++
		}
		if child >= last || !before(&items[child], &items[i]) {
			return first
		}
		items[i], items[child] = items[child], items[i]
		i = child
	}
}
