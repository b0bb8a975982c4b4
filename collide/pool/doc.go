// Package pool stores objects side by side and refers to them safely.
//
//   - A [Pool] holds objects of one type at addresses that never move.
//   - A [Handle] names one of them, and resolves to nothing once it is released.
//   - A [Recorder] shows which lines resolve handles, and which do it needlessly.
//   - [Buckets] updates pools of many types with one call per run of objects.
//   - An [Allocator] makes objects of a type that is known only at run time.
//
// One goroutine uses a pool, a set of buckets or an allocator at a time.
package pool
