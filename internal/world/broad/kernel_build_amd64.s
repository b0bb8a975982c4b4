//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// ITEM copies the ID and group of an item to a lane, adds to the groups in R12,
// and leaves the offset of its box in at.
#define ITEM(lane, at) \
	MOVL       (4*lane)(SI), at;            \
	MOVL       (R8)(at*4), CX;              \
	MOVL       CX, (node_child+4*lane)(DI); \
	MOVBLZX    (R10)(at*1), CX;             \
	MOVB       CX, (node_group+lane)(DI);   \
	BTSQ       CX, R12;                     \
	SHLQ       $5, at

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

// func gather(leaf *node, items *[width]uint32, b *Batch)
TEXT ·gather(SB), NOSPLIT, $0-24
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ leaf+0(FP), DI
	MOVQ items+8(FP), SI
	MOVQ b+16(FP), AX
	MOVQ Batch_IDs(AX), R8
	MOVQ Batch_Boxes(AX), R9
	MOVQ Batch_Groups(AX), R10
	XORL R12, R12
	FOUR(0)
	FOUR(4)
	MOVQ R12, node_has(DI)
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

// func enclose(parent *node, children []node, first uint32)
TEXT ·enclose(SB), NOSPLIT, $0-36
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ parent+0(FP), SI
	MOVQ children_base+8(FP), DI
	MOVL first+32(FP), DX
	XORL CX, CX
	XORL R12, R12

next:
	MOVL    DX, node_child(SI)(CX*4)
	ORQ     node_has(DI), R12
	LOAD(DI)
	FOLD(VMINPD, Y0, Y1, Y2, Y3)
	VMOVLPD X8, node_minX(SI)(CX*8)
	VMOVHPD X8, node_minY(SI)(CX*8)
	FOLD(VMAXPD, Y4, Y5, Y6, Y7)
	VMOVLPD X8, node_maxX(SI)(CX*8)
	VMOVHPD X8, node_maxY(SI)(CX*8)
	ADDQ    $node__size, DI
	INCL    DX
	INCQ    CX
	CMPQ    CX, children_len+16(FP)
	JLT     next
	MOVQ    R12, node_has(SI)
	VZEROUPPER
	RET

plain:
	JMP ·encloseGo(SB)
