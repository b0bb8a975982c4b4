//go:build !amd64 || purego

package contacts

func prefetch(*chunk, *[Stride]uint32) {}
