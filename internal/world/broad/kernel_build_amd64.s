//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// ITEM copies the ID and group of an item to a lane, adds to the groups in R12
// and R13, and leaves the offset of its box in at. It fetches a later box.
#define ITEM(lane, at) \
	MOVL       (4*lane)(SI), at;            \
	MOVL       (R8)(at*4), CX;              \
	MOVL       CX, (node_child+4*lane)(DI); \
	MOVBLZX    (R10)(at*1), CX;             \
	MOVB       CX, (node_group+lane)(DI);   \
	BTSQ       CX, R12;                     \
	ORQ        (R11)(CX*8), R13;            \
	SHLQ       $5, at;                      \
	MOVL       (4*lane)(DX), CX;            \
	SHLQ       $5, CX;                      \
	PREFETCHT0 (R9)(CX*1)

// CORNERS loads the corners of the boxes at the offsets AX and BX, side by side.
#define CORNERS(boxes, lowX, low, highX, high) \
	VMOVUPD     (boxes)(AX*1), lowX;         \
	VMOVUPD     16(boxes)(AX*1), highX;      \
	VINSERTF128 $1, (boxes)(BX*1), low, low; \
	VINSERTF128 $1, 16(boxes)(BX*1), high, high

// FOUR fills four lanes.
#define FOUR(lane) \
	ITEM((lane+0), AX);                          \
	ITEM((lane+2), BX);                          \
	CORNERS(R9, X0, Y0, X1, Y1);                 \
	ITEM((lane+1), AX);                          \
	ITEM((lane+3), BX);                          \
	CORNERS(R9, X2, Y2, X3, Y3);                 \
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
	CORNERS(R8, X4, Y4, X5, Y5);            \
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
	PREFETCHT0  (const_lookAhead*const_width*32+0)(R8)(AX*1) // in the first pass, boxes come in order
	PREFETCHT0  (const_lookAhead*const_width*32+64)(R8)(AX*1)
	PREFETCHT0  (const_lookAhead*const_width*32+128)(R8)(AX*1)
	PREFETCHT0  (const_lookAhead*const_width*32+192)(R8)(AX*1)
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
