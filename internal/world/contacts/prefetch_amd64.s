//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func prefetch(first *chunk, ids *[Stride]uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), SI
	MOVQ ids+8(FP), DI
	XORL CX, CX

next:
	MOVL       (DI)(CX*4), AX
	MOVL       AX, BX
	SHRL       $const_chunkBits, BX
	ANDL       $(const_chunkSize-1), AX
	IMUL3Q     $chunk__size, BX, BX
	IMUL3Q     $Contact__size, AX, AX
	ADDQ       chunk_contacts(SI)(BX*1), AX
	PREFETCHT0 (AX)
	INCL       CX
	CMPL       CX, $const_Stride
	JNE        next
	RET
