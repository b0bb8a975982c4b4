package pool

import (
	"fmt"
	"reflect"
)

// Buckets is a set of pools, one for each type, that are updated together. The
// zero Buckets is empty and ready.
type Buckets struct {
	list   []anyBucket
	byType map[reflect.Type]anyBucket `carom:"ref"`
}

// anyBucket is a bucket of whatever type.
type anyBucket interface {
	beginWalk()
	updateRuns()
	endWalk()
	EndFrame()
}

type bucket[T any] struct {
	Pool[T]
	update func([]T) `carom:"ref"`
}

func (b *bucket[T]) updateRuns() {
	b.walk(func(run []T) bool {
		b.update(run)
		return true
	})
}

// AddBucket gives b a pool for T, whose objects [Buckets.Update] passes to
// update. It panics if update is nil or b has a pool for T already.
func AddBucket[T any](b *Buckets, update func(run []T)) *Pool[T] {
	t := reflect.TypeFor[T]()
	if update == nil {
		panic(fmt.Sprintf("pool: the update function for %v is nil", t))
	}
	if b.byType[t] != nil {
		panic(fmt.Sprintf("pool: %v has a bucket already; pool.Bucket returns it", t))
	}
	if b.byType == nil {
		b.byType = map[reflect.Type]anyBucket{}
	}
	added := &bucket[T]{update: update}
	b.byType[t] = added
	b.list = append(b.list, added)
	return &added.Pool
}

// Bucket returns the pool that [AddBucket] made for T, or nil if there is none.
func Bucket[T any](b *Buckets) *Pool[T] {
	if found, ok := b.byType[reflect.TypeFor[T]()].(*bucket[T]); ok {
		return &found.Pool
	}
	return nil
}

// Update calls each type's function once for each run of its live objects,
// types in the order they were added. The functions may change any bucket: a
// released object is left out of the runs still to come, and a new object or
// bucket waits for the next Update.
func (b *Buckets) Update() {
	list := b.list
	for _, bucket := range list {
		bucket.beginWalk()
	}
	defer func() {
		for _, bucket := range list {
			bucket.endWalk()
		}
	}()
	for _, bucket := range list {
		bucket.updateRuns()
	}
}

// EndFrame calls [Pool.EndFrame] on every pool. It panics during an Update.
func (b *Buckets) EndFrame() {
	for _, bucket := range b.list {
		bucket.EndFrame()
	}
}
