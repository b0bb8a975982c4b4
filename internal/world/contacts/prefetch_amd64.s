//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// CONTACT puts in AX the address of a contact, among the chunks at SI.
#define CONTACT(id) \
	MOVL   id, AX;                   \
	MOVL   AX, BX;                   \
	SHRL   $const_chunkBits, BX;     \
	ANDL   $(const_chunkSize-1), AX; \
	IMUL3Q $chunk__size, BX, BX;     \
	IMUL3Q $Contact__size, AX, AX;   \
	ADDQ   chunk_contacts(SI)(BX*1), AX

// func prefetch(first *chunk, ids *[Stride]uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), SI
	MOVQ ids+8(FP), DI
	XORL CX, CX

next:
	CONTACT((DI)(CX*4))
	PREFETCHT0 (AX)
	INCL       CX
	CMPL       CX, $const_Stride
	JNE        next
	RET

// PAIR copies the two slots of a contact, which lie side by side, to place CX of a list.
#define PAIR(id, list) \
	CONTACT(id);                        \
	MOVQ (Contact_Pair+Pair_A)(AX), AX; \
	MOVQ AX, (list)(CX*8)

// func lookAhead(first *chunk, firstID *uint32, near, far *[Stride]slots.Pair)
TEXT ·lookAhead(SB), NOSPLIT, $0-32
	MOVQ first+0(FP), SI
	MOVQ firstID+8(FP), DI
	MOVQ near+16(FP), R8
	MOVQ far+24(FP), R9
	XORL CX, CX

next:
	CONTACT((3*const_ahead*const_itemSize)(DI))
	PREFETCHT0 (AX)
	PAIR((2*const_ahead*const_itemSize)(DI), R9)
	PAIR((const_ahead*const_itemSize)(DI), R8)
	ADDQ       $const_itemSize, DI
	INCL       CX
	CMPL       CX, $const_Stride
	JNE        next
	RET
