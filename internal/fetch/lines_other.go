//go:build !(amd64 || arm64) || purego

package fetch

import "unsafe"

func lines(_, _, _, _, _ unsafe.Pointer, _ uintptr) {}
