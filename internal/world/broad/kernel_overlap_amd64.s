//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LE $2
#define GE $13

// MASK gathers Y8 and Y9 into eight bits of BX.
#define MASK \
	VMOVMSKPD Y8, BX; \
	VMOVMSKPD Y9, CX; \
	SHLL $4, CX;      \
	ORL CX, BX

// HALF tests the box in Y0 to Y3 against four lanes of the node at DI.
#define HALF(offset, out) \
	VCMPPD LE, (node_maxX+offset)(DI), Y0, out; \
	VCMPPD LE, (node_maxY+offset)(DI), Y1, Y4;  \
	VCMPPD GE, (node_minX+offset)(DI), Y2, Y5;  \
	VCMPPD GE, (node_minY+offset)(DI), Y3, Y6;  \
	VANDPD Y4, out, out;                        \
	VANDPD Y6, Y5, Y5;                          \
	VANDPD Y5, out, out

// OVERLAP tests the box at SI against the node at DI.
#define OVERLAP \
	VBROADCASTSD 0(SI), Y0;  \
	VBROADCASTSD 8(SI), Y1;  \
	VBROADCASTSD 16(SI), Y2; \
	VBROADCASTSD 24(SI), Y3; \
	HALF(0, Y8);             \
	HALF(32, Y9);            \
	MASK

// func overlapBox(n *node, r *geom.Rect) uint64
TEXT ·overlapBox(SB), NOSPLIT, $0-24
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ n+0(FP), DI
	MOVQ r+8(FP), SI
	OVERLAP
	MOVQ BX, ret+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapBoxGo(SB)

// func overlapProbes(nodes []node, boxes []geom.Rect, block []probe, hits *[(probeBlock + 1) * width]hit) int
TEXT ·overlapProbes(SB), NOSPLIT, $0-88
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         nodes_base+0(FP), R8
	MOVQ         boxes_base+24(FP), DX
	MOVQ         block_base+48(FP), R9
	MOVQ         block_len+56(FP), R10
	MOVQ         hits+72(FP), R11
	LEAQ         ·lanesOf(SB), R12
	XORL         AX, AX               // the count of hits
	VPXOR        X13, X13, X13        // the probe's first hit, in every word
	MOVL         $const_width, BX
	VMOVD        BX, X14
	VPBROADCASTW X14, X14
	TESTQ        R10, R10
	JEQ          done

next:
	MOVL         probe_item(R9), SI
	MOVL         probe_target(R9), DI
	SHLQ         $5, SI
	IMUL3Q       $node__size, DI, DI
	ADDQ         DX, SI
	ADDQ         R8, DI
	PREFETCHT0   node_child(DI)
	OVERLAP
	VPMOVZXBW    (R12)(BX*8), X7
	VPADDW       X13, X7, X7
	VMOVDQU      X7, (R11)(AX*2)
	POPCNTL      BX, BX
	ADDQ         BX, AX
	VPADDW       X14, X13, X13
	ADDQ         $probe__size, R9
	DECQ         R10
	JNE          next

done:
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapProbesGo(SB)
