//go:build !purego

#include "textflag.h"

// func lines(a, b1, b2, c1, c2 unsafe.Pointer, reach uintptr)
TEXT ·lines(SB), NOSPLIT, $0-48
	MOVQ       a+0(FP), AX
	MOVQ       b1+8(FP), BX
	MOVQ       b2+16(FP), CX
	MOVQ       c1+24(FP), SI
	MOVQ       c2+32(FP), DI
	MOVQ       reach+40(FP), DX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	PREFETCHT0 (CX)
	PREFETCHT0 (SI)
	PREFETCHT0 (DI)
	PREFETCHT0 (SI)(DX*1)
	PREFETCHT0 (DI)(DX*1)
	RET
