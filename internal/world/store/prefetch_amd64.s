//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The macros take a slot of the table at DI. An offset into it may wrap round at
// 32 bits: that leads to another entry, and only wastes a hint.

#define ENTRY(slot) \
	IMUL3L     $Entry__size, slot, BX; \
	PREFETCHT0 (DI)(BX*1)

// BODY asks for a body from its start to the offset in R9. A prefetch never
// faults, so a removed body needs no test.
#define BODY(slot) \
	IMUL3L     $Entry__size, slot, BX;   \
	MOVQ       Entry_body(DI)(BX*1), BX; \
	PREFETCHT0 (BX);                     \
	PREFETCHT0 (BX)(R9*1)

// func prefetch(first *Entry, entries, bodies *[Stride]slots.Pair, offset uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-32
	MOVQ first+0(FP), DI
	MOVQ entries+8(FP), SI
	MOVQ bodies+16(FP), DX
	MOVQ offset+24(FP), R9
	XORL CX, CX

next:
	ENTRY(0(SI)(CX*8))
	ENTRY(4(SI)(CX*8))
	BODY(0(DX)(CX*8))
	BODY(4(DX)(CX*8))
	INCL CX
	CMPL CX, $const_Stride
	JNE  next
	RET

// func prefetchShapes(first *Entry, pairs *[Stride]slots.Pair)
TEXT ·prefetchShapes(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), DI
	MOVQ pairs+8(FP), SI
	XORL CX, CX

next:
	IMUL3L $Entry__size, (SI)(CX*4), BX
	MOVQ   Entry_body(DI)(BX*1), BX
	TESTQ  BX, BX
	JEQ    done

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
