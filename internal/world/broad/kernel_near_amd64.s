//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

#define LT $1

// CORNERS loads one corner of four boxes, and leaves their x and their y side by side.
#define CORNERS(corner, x, y) \
	VMOVUPD     (corner+0)(SI), X4;          \
	VMOVUPD     (corner+32)(SI), X5;         \
	VINSERTF128 $1, (corner+64)(SI), Y4, Y4; \
	VINSERTF128 $1, (corner+96)(SI), Y5, Y5; \
	VUNPCKLPD   Y5, Y4, x;                   \
	VUNPCKHPD   Y5, Y4, y

// LOOK shifts into AX the mark of one box's cell, and into R12 whether its group is deferrable.
#define LOOK(box) \
	VPEXTRD $box, X4, BX;    \
	MOVBLZX (R8)(BX*1), BX;  \
	LEAL    (BX)(AX*2), AX;  \
	MOVBLZX box(DX), BX;     \
	BTQ     BX, R9;          \
	ADCL    R12, R12

// func nearBlock(o *occupancy, boxes []geom.Rect, groups []uint8, deferrable uint64) uint64
TEXT ·nearBlock(SB), NOSPLIT, $0-72
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         o+0(FP), DI
	MOVQ         boxes_base+8(FP), SI
	MOVQ         groups_base+32(FP), DX
	MOVQ         deferrable+56(FP), R9
	MOVQ         occupancy_marked(DI), R8
	VBROADCASTSD (occupancy_bounds+0)(DI), Y6
	VBROADCASTSD (occupancy_bounds+8)(DI), Y7
	VBROADCASTSD (occupancy_bounds+16)(DI), Y8
	VBROADCASTSD (occupancy_bounds+24)(DI), Y9
	VBROADCASTSD (occupancy_scale+0)(DI), Y10
	VBROADCASTSD (occupancy_scale+8)(DI), Y11
	VBROADCASTSD (occupancy_small+0)(DI), Y12
	VBROADCASTSD (occupancy_small+8)(DI), Y13
	BSFQ         occupancy_side(DI), AX
	VMOVQ        AX, X14                           // how many bits a column has
	XORL         R10, R10                          // the result
	MOVL         $(const_occupancyBlock/4), CX

next:
	CORNERS(0, Y0, Y1)
	CORNERS(16, Y2, Y3)

	// R11 has the boxes that overlap the bounds.
	VCMPPD    LE, Y8, Y0, Y4
	VCMPPD    LE, Y9, Y1, Y5
	VANDPD    Y5, Y4, Y4
	VCMPPD    GE, Y6, Y2, Y5
	VANDPD    Y5, Y4, Y4
	VCMPPD    GE, Y7, Y3, Y5
	VANDPD    Y5, Y4, Y4
	VMOVMSKPD Y4, R11

	// R13 has those that are small.
	VSUBPD    Y0, Y2, Y2
	VSUBPD    Y1, Y3, Y3
	VCMPPD    LT, Y12, Y2, Y2
	VCMPPD    LT, Y13, Y3, Y3
	VANDPD    Y3, Y2, Y2
	VMOVMSKPD Y2, R13

	// Of those it keeps the ones on the grid. X4 has their cells, and 0 for any off it.
	VSUBPD      Y6, Y0, Y0
	VSUBPD      Y7, Y1, Y1
	VMULPD      Y10, Y0, Y0
	VMULPD      Y11, Y1, Y1
	VCVTTPD2DQY Y0, X0
	VCVTTPD2DQY Y1, X1
	VPOR        X1, X0, X2
	VPSRLD      X14, X2, X2
	VPXOR       X3, X3, X3
	VPCMPEQD    X3, X2, X2
	VMOVMSKPS   X2, AX
	ANDL        AX, R13
	VPSLLD      X14, X1, X4
	VPADDD      X0, X4, X4
	VPAND       X2, X4, X4

	XORL AX, AX
	MOVL $-1, R12
	LOOK(3)
	LOOK(2)
	LOOK(1)
	LOOK(0)

	// Take the mark for the boxes of R13 and the overlap for the others, and add those that are not deferrable.
	XORL R11, AX
	ANDL R13, AX
	XORL R11, AX
	NOTL R12
	ORL  R12, AX
	ORQ  AX, R10
	RORQ $4, R10

	ADDQ $128, SI
	ADDQ $4, DX
	DECL CX
	JNE  next
	MOVQ R10, ret+64(FP)
	VZEROUPPER
	RET

plain:
	JMP ·nearGo(SB)
