//go:build (amd64 || arm64) && !purego

package fetch

import "unsafe"

//go:noescape
func lines(a, b1, b2, c1, c2 unsafe.Pointer, reach uintptr)
