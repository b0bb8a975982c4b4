//go:build !purego

package contacts

//go:noescape
func prefetch(first *chunk, ids *[Stride]uint32)
