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

// FETCH_LATER asks for a node a little past n. Those of a level mostly lie in order.
#define FETCH_LATER(n) \
	PREFETCHT0 (const_lookAhead*node__size+0)(n);   \
	PREFETCHT0 (const_lookAhead*node__size+64)(n);  \
	PREFETCHT0 (const_lookAhead*node__size+128)(n); \
	PREFETCHT0 (const_lookAhead*node__size+192)(n); \
	PREFETCHT0 (const_lookAhead*node__size+256)(n)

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

// ITEM copies the ID and group of an item to a lane, adds to the groups in R12
// and R13, and leaves the offset of its box in at. It fetches a later box.
#define ITEM(lane, at) \
	MOVL    (4*lane)(SI), at;             \
	MOVL    (R8)(at*4), CX;               \
	MOVL    CX, (node_child+4*lane)(DI);  \
	MOVBLZX (R10)(at*1), CX;              \
	MOVB    CX, (node_group+lane)(DI);    \
	BTSQ    CX, R12;                      \
	ORQ     (R11)(CX*8), R13;             \
	SHLQ    $5, at;                       \
	MOVL    (4*lane)(DX), CX;             \
	SHLQ    $5, CX;                       \
	PREFETCHT0 (R9)(CX*1)

// CORNERS loads the corners of the boxes of two items, side by side.
#define CORNERS(first, second, lowX, low, highX, high) \
	ITEM(first, AX);                            \
	ITEM(second, BX);                           \
	VMOVUPD     (R9)(AX*1), lowX;               \
	VMOVUPD     16(R9)(AX*1), highX;            \
	VINSERTF128 $1, (R9)(BX*1), low, low;       \
	VINSERTF128 $1, 16(R9)(BX*1), high, high

// FOUR fills four lanes.
#define FOUR(lane) \
	CORNERS((lane+0), (lane+2), X0, Y0, X1, Y1); \
	CORNERS((lane+1), (lane+3), X2, Y2, X3, Y3); \
	VUNPCKLPD Y2, Y0, Y4;                        \
	VUNPCKHPD Y2, Y0, Y5;                        \
	VUNPCKLPD Y3, Y1, Y6;                        \
	VUNPCKHPD Y3, Y1, Y7;                        \
	VMOVUPD   Y4, (node_minX+8*lane)(DI);        \
	VMOVUPD   Y5, (node_minY+8*lane)(DI);        \
	VMOVUPD   Y6, (node_maxX+8*lane)(DI);        \
	VMOVUPD   Y7, (node_maxY+8*lane)(DI)

// func gather(leaf *node, items, later *[width]uint32, b *Batch, wants *[Groups]uint64)
TEXT ·gather(SB), NOSPLIT, $0-40
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ leaf+0(FP), DI
	MOVQ items+8(FP), SI
	MOVQ later+16(FP), DX
	MOVQ b+24(FP), AX
	MOVQ wants+32(FP), R11
	MOVQ Batch_IDs(AX), R8
	MOVQ Batch_Boxes(AX), R9
	MOVQ Batch_Groups(AX), R10
	XORL R12, R12
	XORL R13, R13
	FETCH_LATER(DI)
	FOUR(0)
	FOUR(4)
	MOVQ R12, node_has(DI)
	MOVQ R13, node_wants(DI)
	VZEROUPPER
	RET

plain:
	JMP ·gatherGo(SB)

// CENTRES puts the grid points of two items in to, as four integers.
#define CENTRES(lane, to) \
	MOVL        (4*lane+0)(SI), AX;         \
	MOVL        (4*lane+4)(SI), BX;         \
	SHLQ        $5, AX;                     \
	SHLQ        $5, BX;                     \
	VMOVUPD     (R8)(AX*1), X4;             \
	VMOVUPD     16(R8)(AX*1), X5;           \
	VINSERTF128 $1, (R8)(BX*1), Y4, Y4;     \
	VINSERTF128 $1, 16(R8)(BX*1), Y5, Y5;   \
	VADDPD      Y5, Y4, Y4;                 \
	VSUBPD      Y6, Y4, Y4;                 \
	VMULPD      Y7, Y4, Y4;                 \
	VCVTTPD2DQY Y4, to

#define EVERY_DWORD(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTD x, y

// func locate(on *grid, boxes []geom.Rect, items, cells []uint32)
TEXT ·locate(SB), NOSPLIT, $0-80
	CMPB           ·useAVX2(SB), $0
	JEQ            plain
	MOVQ           on+0(FP), DX
	MOVQ           boxes_base+8(FP), R8
	MOVQ           items_base+32(FP), SI
	MOVQ           items_len+40(FP), R9
	MOVQ           cells_base+56(FP), DI
	VBROADCASTF128 grid_origin(DX), Y6
	VBROADCASTSD   grid_scale(DX), Y7
	VBROADCASTI128 ·turn(SB), Y8
	EVERY_DWORD($(((1<<const_axisBits)-1)*0x10001), X9, Y9)
	EVERY_DWORD($0x10002, X10, Y10) // the weights of y and x
	EVERY_DWORD($3, X11, Y11)
	EVERY_DWORD($12, X12, Y12)

	// Each turn yields two bits of the curve. Those within a cell are not worked
	// out, but for one if their count is odd.
	MOVQ  grid_shift(DX), CX
	MOVL  CX, AX
	ANDL  $1, AX
	VMOVD AX, X13
	SHRL  $1, CX
	MOVL  $const_axisBits, R10
	SUBL  CX, R10
	JMP   more

next:
	CENTRES(0, X0)
	CENTRES(2, X1)
	CENTRES(4, X2)
	CENTRES(6, X3)
	PREFETCHT0 1024(R8)(AX*1); PREFETCHT0 1088(R8)(AX*1); PREFETCHT0 1152(R8)(AX*1); PREFETCHT0 1216(R8)(AX*1)
	VPACKUSDW   X1, X0, X0
	VPACKUSDW   X3, X2, X2
	VINSERTI128 $1, X2, Y0, Y0
	VPMINUW     Y9, Y0, Y0
	VPSLLW      $(16-const_axisBits), Y0, Y0
	VPXOR       Y1, Y1, Y1                   // the orientation
	VPXOR       Y2, Y2, Y2                   // the way along the curve
	MOVL        R10, CX

turn:
	VPSRLW   $15, Y0, Y3
	VPADDW   Y0, Y0, Y0
	VPMADDWD Y10, Y3, Y3
	VPOR     Y1, Y3, Y3
	VPSHUFB  Y3, Y8, Y3
	VPAND    Y12, Y3, Y1
	VPAND    Y11, Y3, Y3
	VPSLLD   $2, Y2, Y2
	VPOR     Y3, Y2, Y2
	DECL     CX
	JNE      turn
	VPSRLD   X13, Y2, Y2
	VMOVDQU  Y2, (DI)
	ADDQ     $(4*const_width), SI
	ADDQ     $(4*const_width), DI

more:
	SUBQ $const_width, R9
	JGE  next
	VZEROUPPER
	RET

plain:
	JMP ·locateGo(SB)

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

// func enclose(parent *node, nodes []node, children []uint32)
TEXT ·enclose(SB), NOSPLIT, $0-56
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ parent+0(FP), SI
	MOVQ nodes_base+8(FP), R8
	MOVQ children_base+32(FP), R9
	XORL CX, CX
	XORL R12, R12
	XORL R13, R13

next:
	MOVL      (R9)(CX*4), DI
	MOVL      DI, node_child(SI)(CX*4)
	IMUL3Q    $node__size, DI, DI
	ADDQ      R8, DI
	ORQ       node_has(DI), R12
	ORQ       node_wants(DI), R13
	LOAD(DI)
	FOLD(VMINPD, Y0, Y1, Y2, Y3)
	VMOVAPD   X8, X0
	FOLD(VMAXPD, Y4, Y5, Y6, Y7)
	VMOVLPD   X0, node_minX(SI)(CX*8)
	VMOVHPD   X0, node_minY(SI)(CX*8)
	VMOVLPD   X8, node_maxX(SI)(CX*8)
	VMOVHPD   X8, node_maxY(SI)(CX*8)
	VSUBPD    X0, X8, X8
	VHADDPD   X8, X8, X8
	VMINSD    ·sizeLimit(SB), X8, X8
	VCVTSD2SS X8, X8, X8
	VMOVSS    X8, node_size(DI)
	INCQ      CX
	CMPQ      CX, children_len+40(FP)
	JLT       next
	MOVQ      R12, node_has(SI)
	MOVQ      R13, node_wants(SI)
	VZEROUPPER
	RET

plain:
	JMP ·encloseGo(SB)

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

DATA  laneNumbers<>+0(SB)/8, $0
DATA  laneNumbers<>+8(SB)/8, $1
DATA  laneNumbers<>+16(SB)/8, $2
DATA  laneNumbers<>+24(SB)/8, $3
DATA  laneNumbers<>+32(SB)/8, $4
DATA  laneNumbers<>+40(SB)/8, $5
DATA  laneNumbers<>+48(SB)/8, $6
DATA  laneNumbers<>+56(SB)/8, $7
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $64

DATA  timeBits<>(SB)/8, $0x7ffffffffffffff8
GLOBL timeBits<>(SB), RODATA|NOPTR, $8

DATA  never<>(SB)/8, $const_never
GLOBL never<>(SB), RODATA|NOPTR, $8

// ARRIVALS turns four times of entry into arrivals, given the mask in Y4 and never in Y5.
#define ARRIVALS(offset, enter, leave) \
	VCMPPD    LE, leave, enter, leave;                \
	VANDPD    Y4, enter, enter;                       \
	VORPD     laneNumbers<>+offset(SB), enter, enter; \
	VBLENDVPD leave, enter, Y5, enter

// LEAST puts the least arrival of Y0 and Y1 in every lane of Y2.
#define LEAST \
	VMINPD     Y0, Y1, Y2;     \
	VPERM2F128 $1, Y2, Y2, Y3; \
	VMINPD     Y2, Y3, Y2;     \
	VPERMILPD  $5, Y2, Y3;     \
	VMINPD     Y2, Y3, Y2

// EARLIEST puts the two least in AX and BX, and writes all but the first to DX.
#define EARLIEST \
	LEAST;                    \
	VMOVQ     X2, AX;         \
	VPCMPEQQ  Y2, Y0, Y3;     \
	VPCMPEQQ  Y2, Y1, Y4;     \
	VBLENDVPD Y3, Y5, Y0, Y0; \
	VBLENDVPD Y4, Y5, Y1, Y1; \
	VMOVUPD   Y0, 0(DX);      \
	VMOVUPD   Y1, 32(DX);     \
	LEAST;                    \
	VMOVQ     X2, BX

// func sweep(n *node, s *slab, lanes *arrivals) (first, second arrival)
TEXT ·sweep(SB), NOSPLIT, $0-40
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         n+0(FP), DI
	MOVQ         s+8(FP), SI
	MOVQ         lanes+16(FP), DX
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
	VBROADCASTSD timeBits<>(SB), Y4
	VBROADCASTSD never<>(SB), Y5
	ARRIVALS(0, Y0, Y2)
	ARRIVALS(32, Y1, Y3)
	EARLIEST
	MOVQ         AX, first+24(FP)
	MOVQ         BX, second+32(FP)
	VZEROUPPER
	RET

plain:
	JMP ·sweepGo(SB)

// func earliest(lanes *arrivals) (first, second arrival)
TEXT ·earliest(SB), NOSPLIT, $0-24
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         lanes+0(FP), DX
	VMOVUPD      0(DX), Y0
	VMOVUPD      32(DX), Y1
	VBROADCASTSD never<>(SB), Y5
	EARLIEST
	MOVQ         AX, first+8(FP)
	MOVQ         BX, second+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·earliestGo(SB)
