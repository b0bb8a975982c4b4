//go:build !amd64 || purego

package contacts

import "runtime"

// Stride is how many contacts one call of Prefetch is for.
const Stride = 64

// Prefetch prepares for recording contacts. It is called on every Stride'th turn
// with the IDs that are left, and loads the next in a short loop, where the waits overlap.
func (s chunks) Prefetch(ids []uint32) {
	var sum uint32
	for _, id := range ids[:min(Stride, len(ids))] {
		sum += s.At(id).A
	}
	runtime.KeepAlive(sum)
}
