//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// SIDE narrows the masks in Y8 and Y9 by one comparison.
#define SIDE(edge, op, low, high) \
	VBROADCASTSD edge, Y10;    \
	VCMPPD op, Y10, low, Y11;  \
	VCMPPD op, Y10, high, Y12; \
	VANDPD Y11, Y8, Y8;        \
	VANDPD Y12, Y9, Y9

// MASK gathers Y8 and Y9 into eight bits of BX.
#define MASK \
	VMOVMSKPD Y8, BX; \
	VMOVMSKPD Y9, CX; \
	SHLL $4, CX;      \
	ORL CX, BX

// OVERLAP tests one box against the loaded node.
#define OVERLAP(minX, minY, maxX, maxY) \
	VBROADCASTSD maxX, Y10; \
	VCMPPD LE, Y10, Y0, Y8; \
	VCMPPD LE, Y10, Y1, Y9; \
	SIDE(maxY, LE, Y2, Y3); \
	SIDE(minX, GE, Y4, Y5); \
	SIDE(minY, GE, Y6, Y7); \
	MASK

// func overlapBox(n *node, r *geom.Rect) uint64
TEXT ·overlapBox(SB), NOSPLIT, $0-24
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ n+0(FP), DI
	MOVQ r+8(FP), SI
	LOAD(DI)
	OVERLAP(0(SI), 8(SI), 16(SI), 24(SI))
	MOVQ BX, ret+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapBoxGo(SB)

#define ROW(i) \
	OVERLAP((node_minX+8*i)(SI), (node_minY+8*i)(SI), (node_maxX+8*i)(SI), (node_maxY+8*i)(SI)); \
	SHLQ $8, AX; \
	ORQ  BX, AX

// func overlapNodes(a, b *node) uint64
TEXT ·overlapNodes(SB), NOSPLIT, $0-24
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	LOAD(DI)
	XORL AX, AX
	ROW(7)
	ROW(6)
	ROW(5)
	ROW(4)
	ROW(3)
	ROW(2)
	ROW(1)
	ROW(0)
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapNodesGo(SB)

// HIGH_ROW is ROW against only the last four lanes.
#define HIGH_ROW(i) \
	VBROADCASTSD (node_maxX+8*i)(SI), Y8;  \
	VBROADCASTSD (node_maxY+8*i)(SI), Y9;  \
	VBROADCASTSD (node_minX+8*i)(SI), Y10; \
	VBROADCASTSD (node_minY+8*i)(SI), Y11; \
	VCMPPD       LE, Y8, Y1, Y8;           \
	VCMPPD       LE, Y9, Y3, Y9;           \
	VCMPPD       GE, Y10, Y5, Y10;         \
	VCMPPD       GE, Y11, Y7, Y11;         \
	VANDPD       Y9, Y8, Y8;               \
	VANDPD       Y11, Y10, Y10;            \
	VANDPD       Y10, Y8, Y8;              \
	VMOVMSKPD    Y8, BX;                   \
	SHLQ         $8, AX;                   \
	ORQ          BX, AX

// func overlapWithin(n *node) uint64
TEXT ·overlapWithin(SB), NOSPLIT, $0-16
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ n+0(FP), SI
	FETCH_LATER(SI)
	LOAD(SI)
	XORL AX, AX
	HIGH_ROW(6)
	HIGH_ROW(5)
	HIGH_ROW(4)
	HIGH_ROW(3)
	SHLQ $4, AX
	ROW(2)
	ROW(1)
	ROW(0)
	MOVQ $0x0080C0E0F0F8FCFE, BX // bit 8i+j for i < j
	ANDQ BX, AX
	MOVQ AX, ret+8(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapWithinGo(SB)

// HALF tests the box in Y0 to Y3 against four lanes of the node at DI.
#define HALF(offset, out) \
	VCMPPD LE, (node_maxX+offset)(DI), Y0, out; \
	VCMPPD LE, (node_maxY+offset)(DI), Y1, Y4;  \
	VCMPPD GE, (node_minX+offset)(DI), Y2, Y5;  \
	VCMPPD GE, (node_minY+offset)(DI), Y3, Y6;  \
	VANDPD Y4, out, out;                        \
	VANDPD Y6, Y5, Y5;                          \
	VANDPD Y5, out, out

// func overlapProbes(nodes []node, block []probe, hits *[(probeBlock + 1) * width]hit) int
TEXT ·overlapProbes(SB), NOSPLIT, $0-64
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         nodes_base+0(FP), R8
	MOVQ         block_base+24(FP), R9
	MOVQ         block_len+32(FP), R10
	MOVQ         hits+48(FP), R11
	LEAQ         ·lanesOf(SB), R12
	XORL         AX, AX               // the count of hits
	VPXOR        X13, X13, X13        // the probe's first hit, in every word
	MOVL         $const_width, BX
	VMOVD        BX, X14
	VPBROADCASTW X14, X14
	TESTQ        R10, R10
	JEQ          done

next:
	MOVL         probe_lane(R9), SI
	MOVL         probe_target(R9), DI
	MOVL         SI, DX
	SHRL         $3, SI
	ANDL         $7, DX
	IMUL3Q       $node__size, SI, SI
	IMUL3Q       $node__size, DI, DI
	ADDQ         R8, SI
	ADDQ         R8, DI
	PREFETCHT0   node_child(DI)
	VBROADCASTSD node_minX(SI)(DX*8), Y0
	VBROADCASTSD node_minY(SI)(DX*8), Y1
	VBROADCASTSD node_maxX(SI)(DX*8), Y2
	VBROADCASTSD node_maxY(SI)(DX*8), Y3
	HALF(0, Y8)
	HALF(32, Y9)
	MASK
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
	MOVQ AX, ret+56(FP)
	VZEROUPPER
	RET

plain:
	JMP ·overlapProbesGo(SB)

// func bounds(n *node, r *geom.Rect)
TEXT ·bounds(SB), NOSPLIT, $0-16
	CMPB    ·useAVX2(SB), $0
	JEQ     plain
	MOVQ    n+0(FP), DI
	MOVQ    r+8(FP), SI
	LOAD(DI)
	FOLD(VMINPD, Y0, Y1, Y2, Y3)
	VMOVUPD X8, 0(SI)
	FOLD(VMAXPD, Y4, Y5, Y6, Y7)
	VMOVUPD X8, 16(SI)
	VZEROUPPER
	RET

plain:
	JMP ·boundsGo(SB)
