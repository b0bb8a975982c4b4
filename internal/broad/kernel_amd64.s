//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LE $2
#define GE $13

// LOAD puts the boxes of a node in Y0 to Y7, four lanes a register.
#define LOAD(n) \
	VMOVUPD (node_minX+0)(n), Y0;  \
	VMOVUPD (node_minX+32)(n), Y1; \
	VMOVUPD (node_minY+0)(n), Y2;  \
	VMOVUPD (node_minY+32)(n), Y3; \
	VMOVUPD (node_maxX+0)(n), Y4;  \
	VMOVUPD (node_maxX+32)(n), Y5; \
	VMOVUPD (node_maxY+0)(n), Y6;  \
	VMOVUPD (node_maxY+32)(n), Y7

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

// FOLD reduces eight x values and eight y values to one (x, y) in X8.
#define FOLD(op, x0, x1, y0, y1) \
	op x0, x1, Y8;           \
	op y0, y1, Y9;           \
	VUNPCKLPD Y9, Y8, Y10;   \
	VUNPCKHPD Y9, Y8, Y11;   \
	op Y10, Y11, Y8;         \
	VEXTRACTF128 $1, Y8, X9; \
	op X8, X9, X8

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

// TIMES folds into low and high, by op, when a corner reaches each lane's plane.
#define TIMES(plane, corner, inverse, op, low, high) \
	VBROADCASTSD corner, Y10;       \
	VMOVUPD 0(DI)(plane*1), Y11;    \
	VMOVUPD 32(DI)(plane*1), Y12;   \
	VSUBPD  Y10, Y11, Y11;          \
	VSUBPD  Y10, Y12, Y12;          \
	VMULPD  inverse, Y11, Y11;      \
	VMULPD  inverse, Y12, Y12;      \
	op      Y11, low, low;          \
	op      Y12, high, high

// func sweep(n *node, s *slab, when *[width]float64) uint64
TEXT ·sweep(SB), NOSPLIT, $0-32
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         n+0(FP), DI
	MOVQ         s+8(FP), SI
	MOVQ         when+16(FP), DX
	MOVQ         slab_nearX(SI), R8
	MOVQ         slab_nearY(SI), R9
	VBROADCASTSD (slab_inverse+0)(SI), Y4
	VBROADCASTSD (slab_inverse+8)(SI), Y5
	VXORPD       Y0, Y0, Y0
	VXORPD       Y1, Y1, Y1
	VBROADCASTSD slab_limit(SI), Y2
	VMOVAPD      Y2, Y3
	TIMES(R8, (slab_lead+0)(SI), Y4, VMAXPD, Y0, Y1)
	TIMES(R9, (slab_lead+8)(SI), Y5, VMAXPD, Y0, Y1)
	XORQ         $128, R8
	XORQ         $128, R9
	TIMES(R8, (slab_trail+0)(SI), Y4, VMINPD, Y2, Y3)
	TIMES(R9, (slab_trail+8)(SI), Y5, VMINPD, Y2, Y3)
	VMOVUPD      Y0, 0(DX)
	VMOVUPD      Y1, 32(DX)
	VCMPPD       LE, Y2, Y0, Y8
	VCMPPD       LE, Y3, Y1, Y9
	MASK
	MOVQ         BX, ret+24(FP)
	VZEROUPPER
	RET

plain:
	JMP ·sweepGo(SB)
