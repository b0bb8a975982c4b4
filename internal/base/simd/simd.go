// Package simd says whether this processor can run Carom's assembly kernels.
package simd

import "golang.org/x/sys/cpu"

// Usable reports whether the processor has every extension that a kernel uses:
// AVX and AVX2 for the vectors, POPCNT, and BMI1 for TZCNT. Real processors
// with AVX2 have them all, but a virtual machine may hide any one.
func Usable() bool {
	return cpu.X86.HasAVX && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1
}
