//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// ENTRY puts in BX the address of the entry of a slot, in the table at DI.
#define ENTRY(slot) \
	MOVL   slot, BX;             \
	IMUL3Q $Entry__size, BX, BX; \
	ADDQ   DI, BX

// func prefetch(first *Entry, entries, bodies, shapes *[Stride]slots.Pair, offset uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ first+0(FP), DI
	MOVQ entries+8(FP), SI
	MOVQ bodies+16(FP), DX
	MOVQ shapes+24(FP), R8
	MOVQ offset+32(FP), R9
	XORL CX, CX

next:
	ENTRY((SI)(CX*4))
	PREFETCHT0 (BX)

	// A prefetch never faults, so a removed body needs no test here.
	ENTRY((DX)(CX*4))
	MOVQ       Entry_body(BX), BX
	PREFETCHT0 (BX)
	PREFETCHT0 (BX)(R9*1)

	TESTQ R8, R8
	JEQ   done
	ENTRY((R8)(CX*4))
	MOVQ  Entry_body(BX), BX
	TESTQ BX, BX
	JEQ   done

	// As much as a small hull has. To ask whether the shape is one would cost more than the needless hints.
	MOVQ       const_shapeData(BX), BX
	PREFETCHT0 0(BX)
	PREFETCHT0 64(BX)
	PREFETCHT0 128(BX)
	PREFETCHT0 192(BX)
	PREFETCHT0 256(BX)
	PREFETCHT0 320(BX)

done:
	INCL CX
	CMPL CX, $(2*const_Stride)
	JNE  next
	RET
