//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// CONTACT puts in AX the address of a contact among the chunks at SI.
#define CONTACT(id) \
	MOVL   id, AX;                       \
	MOVL   AX, BX;                       \
	SHRL   $const_chunkBits, BX;         \
	ANDL   $(const_chunkSize-1), AX;     \
	IMUL3Q $chunk__size, BX, BX;         \
	IMUL3Q $Contact__size, AX, AX;       \
	ADDQ   chunk_contacts(SI)(BX*1), AX

// ENTRY fetches an entry of the table at DI, whose entries have the size DX.
#define ENTRY(slot) \
	MOVL       slot, BX; \
	IMULQ      DX, BX;   \
	PREFETCHT0 (DI)(BX*1)

// BODY fetches the bytes of an entry's body from one offset to another.
#define BODY(slot, from, to) \
	MOVL       slot, BX;       \
	IMULQ      DX, BX;         \
	MOVQ       (DI)(BX*1), BX; \
	PREFETCHT0 from(BX);       \
	PREFETCHT0 to(BX)

// SHAPE fetches as much of a body's shape as a small hull has. To ask whether
// it is one would cost more than the needless hints.
#define SHAPE(slot) \
	MOVL       slot, BX;                  \
	IMULQ      DX, BX;                    \
	MOVQ       (DI)(BX*1), BX;            \
	MOVQ       const_ShapeOffset(BX), BX; \
	PREFETCHT0 0(BX);                     \
	PREFETCHT0 64(BX);                    \
	PREFETCHT0 128(BX);                   \
	PREFETCHT0 192(BX);                   \
	PREFETCHT0 256(BX);                   \
	PREFETCHT0 320(BX)

// func fetchPairs(w *Writer, t Table, pairs *broad.Pair, i int)
TEXT ·fetchPairs(SB), NOSPLIT, $0-48
	MOVQ w+0(FP), R8
	MOVQ t_first+8(FP), DI
	MOVQ t_entrySize+16(FP), DX
	MOVQ pairs+32(FP), CX
	MOVQ i+40(FP), R9
	MOVQ Writer_chunks(R8), SI
	LEAQ Writer_guesses(R8)(R9*4), R8
	MOVL $const_Stride, R9

next:
	ENTRY((2*const_ahead*const_pairSize+0)(CX))
	ENTRY((2*const_ahead*const_pairSize+4)(CX))
	BODY((const_ahead*const_pairSize+0)(CX), 0, (const_ShapeOffset+24))
	BODY((const_ahead*const_pairSize+4)(CX), 0, (const_ShapeOffset+24))
	CONTACT((const_ahead*4)(R8))
	PREFETCHT0 (AX)
	CMPB       t_hulls+24(FP), $0
	JEQ        done
	SHAPE((const_ahead/2*const_pairSize+0)(CX))
	SHAPE((const_ahead/2*const_pairSize+4)(CX))

done:
	ADDQ       $const_pairSize, CX
	ADDQ       $4, R8
	DECL       R9
	JNE        next
	RET

// func fetchContacts(l *Ledger, t Table, ids *uint32)
TEXT ·fetchContacts(SB), NOSPLIT, $0-40
	MOVQ l+0(FP), SI
	MOVQ t_first+8(FP), DI
	MOVQ t_entrySize+16(FP), DX
	MOVQ ids+32(FP), CX
	MOVQ Ledger_chunks(SI), SI
	MOVL $const_Stride, R9

next:
	CONTACT((3*const_ahead*const_itemSize)(CX))
	PREFETCHT0 (AX)
	CONTACT((2*const_ahead*const_itemSize)(CX))
	ENTRY((Contact_Pair+Pair_A)(AX))
	ENTRY((Contact_Pair+Pair_B)(AX))
	CONTACT((const_ahead*const_itemSize)(CX))
	BODY((Contact_Pair+Pair_A)(AX), 0, 8)
	BODY((Contact_Pair+Pair_B)(AX), 0, 8)
	ADDQ       $const_itemSize, CX
	DECL       R9
	JNE        next
	RET
