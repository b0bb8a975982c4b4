//go:build !purego

#include "textflag.h"

// func lines(a, b1, b2, c1, c2 unsafe.Pointer, reach uintptr)
TEXT ·lines(SB), NOSPLIT, $0-48
	MOVD a+0(FP), R0
	MOVD b1+8(FP), R1
	MOVD b2+16(FP), R2
	MOVD c1+24(FP), R3
	MOVD c2+32(FP), R4
	MOVD reach+40(FP), R5
	PRFM (R0), PLDL1KEEP
	PRFM (R1), PLDL1KEEP
	PRFM (R2), PLDL1KEEP
	PRFM (R3), PLDL1KEEP
	PRFM (R4), PLDL1KEEP
	ADD  R5, R3
	ADD  R5, R4
	PRFM (R3), PLDL1KEEP
	PRFM (R4), PLDL1KEEP
	RET
