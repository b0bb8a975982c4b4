//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SECOND puts in DX the offset of a Poly's second block of vertices. If it has
// only one, that serves again, which takes no branch.
#define SECOND(p) \
	XORL    DX, DX;                      \
	MOVL    $(const_block*16), BX;       \
	CMPQ    (Poly_V+8)(p), $const_block; \
	CMOVQGT BX, DX

// TURN rotates two vertices, given the cosine in Y8 and (-sine, sine) in Y9.
#define TURN(from, to) \
	VPERMILPD $5, from, Y7; \
	VMULPD    from, Y8, to; \
	VMULPD    Y7, Y9, Y7;   \
	VADDPD    Y7, to, to

// CORNER folds the vertices in Y0 to Y3 into one point, in X4.
#define CORNER(op) \
	op           Y0, Y1, Y4; \
	op           Y2, Y3, Y5; \
	op           Y4, Y5, Y4; \
	VEXTRACTF128 $1, Y4, X5; \
	op           X4, X5, X4; \
	VADDPD       X10, X4, X4

// func turnedBox(p *Poly, rot geom.Rot) (box geom.Rect)
TEXT ·turnedBox(SB), NOSPLIT, $0-56
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         p+0(FP), DI
	MOVQ         Poly_V(DI), SI
	SECOND(DI)
	VXORPD       Y10, Y10, Y10
	VBROADCASTSD rot_Cos+8(FP), Y8
	VBROADCASTSD rot_Sin+16(FP), Y9
	VADDSUBPD    Y9, Y10, Y9
	TURN(0(SI), Y0)
	TURN(32(SI), Y1)
	TURN(0(SI)(DX*1), Y2)
	TURN(32(SI)(DX*1), Y3)
	CORNER(VMINPD)
	VMOVLPD      X4, box_Min_X+24(FP)
	VMOVHPD      X4, box_Min_Y+32(FP)
	CORNER(VMAXPD)
	VMOVLPD      X4, box_Max_X+40(FP)
	VMOVHPD      X4, box_Max_Y+48(FP)
	VZEROUPPER
	RET

plain:
	JMP ·turnedBoxGo(SB)

// SPLIT loads a block of vectors as four x and four y.
#define SPLIT(from, x, y) \
	VMOVUPD     0(from), X8;          \
	VMOVUPD     16(from), X9;         \
	VINSERTF128 $1, 32(from), Y8, Y8; \
	VINSERTF128 $1, 48(from), Y9, Y9; \
	VUNPCKLPD   Y9, Y8, x;            \
	VUNPCKHPD   Y9, Y8, y

// BEYOND takes the block with corners at SI and normals at DI, and gives how far
// the point in Y14 and Y15 lies beyond each face. It leaves the normals in Y6 and Y7.
#define BEYOND(beyond) \
	SPLIT(DI, Y6, Y7);    \
	SPLIT(SI, Y10, Y11);  \
	VSUBPD Y10, Y14, Y10; \
	VSUBPD Y11, Y15, Y11; \
	VMULPD Y6, Y10, Y10;  \
	VMULPD Y7, Y11, Y11;  \
	VADDPD Y11, Y10, beyond

// GREATEST puts the first greatest of eight numbers in X0, and its lane in AX.
// The padding repeats the first face, so that is a real one. Should there be a
// NaN, which no lane equals, the lane is still in range.
#define GREATEST(low, high) \
	VMAXPD     low, high, Y0;      \
	VPERM2F128 $1, Y0, Y0, Y1;     \
	VMAXPD     Y0, Y1, Y0;         \
	VPERMILPD  $5, Y0, Y1;         \
	VMAXPD     Y0, Y1, Y0;         \
	VCMPPD     $0, Y0, low, low;   \
	VCMPPD     $0, Y0, high, high; \
	VMOVMSKPD  low, AX;            \
	VMOVMSKPD  high, BX;           \
	SHLL       $4, BX;             \
	ORL        BX, AX;             \
	TZCNTL     AX, AX;             \
	ANDL       $7, AX;             \
	VXORPD     X1, X1, X1;         \
	VADDSD     X1, X0, X0

// func faceToward(p *Poly, point geom.Vec) (face int, sep float64)
TEXT ·faceToward(SB), NOSPLIT, $0-40
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         p+0(FP), AX
	MOVQ         Poly_V(AX), SI
	MOVQ         Poly_N(AX), DI
	SECOND(AX)
	VBROADCASTSD point_X+8(FP), Y14
	VBROADCASTSD point_Y+16(FP), Y15
	BEYOND(Y2)
	ADDQ         DX, SI
	ADDQ         DX, DI
	BEYOND(Y3)
	GREATEST(Y2, Y3)
	MOVQ         AX, face+24(FP)
	VMOVSD       X0, sep+32(FP)
	VZEROUPPER
	RET

plain:
	JMP ·faceTowardGo(SB)

// FACES is BEYOND for other's origin. It also gives the normals as other sees
// them, through the rotation in Y12 and Y13.
#define FACES(dx, dy, beyond) \
	BEYOND(beyond);          \
	VMULPD Y6, Y12, Y8;      \
	VMULPD Y7, Y13, Y9;      \
	VADDPD Y9, Y8, dx;       \
	VMULPD Y7, Y12, Y8;      \
	VMULPD Y6, Y13, Y9;      \
	VSUBPD Y9, Y8, dy

// ALONG gives how far vertex j of those at CX lies along each of the eight normals.
#define ALONG(j, first, second) \
	VBROADCASTSD (16*j+0)(CX), Y8; \
	VBROADCASTSD (16*j+8)(CX), Y9; \
	VMULPD       Y8, Y0, Y10;      \
	VMULPD       Y9, Y1, Y11;      \
	VMULPD       Y8, Y3, Y8;       \
	VMULPD       Y9, Y4, Y9;       \
	VADDPD       Y11, Y10, first;  \
	VADDPD       Y9, Y8, second

// LOWER keeps the least of that in Y6 and Y7.
#define LOWER(j) \
	ALONG(j, Y10, Y11); \
	VMINPD Y10, Y6, Y6; \
	VMINPD Y11, Y7, Y7

// func smallFace(p, other *Poly, rot geom.Rot, off geom.Vec) (face int, sep float64)
TEXT ·smallFace(SB), NOSPLIT, $0-64
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         p+0(FP), AX
	MOVQ         other+8(FP), R8
	MOVQ         Poly_V(AX), SI
	MOVQ         Poly_N(AX), DI
	MOVQ         Poly_V(R8), CX
	SECOND(AX)
	VBROADCASTSD rot_Cos+16(FP), Y12
	VBROADCASTSD rot_Sin+24(FP), Y13
	VBROADCASTSD off_X+32(FP), Y14
	VBROADCASTSD off_Y+40(FP), Y15
	FACES(Y0, Y1, Y2)
	ADDQ         DX, SI
	ADDQ         DX, DI
	FACES(Y3, Y4, Y5)
	ALONG(0, Y6, Y7)
	LOWER(1)
	CMPQ         (Poly_V+8)(R8), $2
	JEQ          choose
	LOWER(2)
	LOWER(3)
	CMPQ         (Poly_V+8)(R8), $const_block
	JLE          choose
	LOWER(4)
	LOWER(5)
	LOWER(6)
	LOWER(7)

choose:
	VADDPD     Y2, Y6, Y6
	VADDPD     Y5, Y7, Y7
	GREATEST(Y6, Y7)
	MOVQ       AX, face+48(FP)
	VMOVSD     X0, sep+56(FP)
	VZEROUPPER
	RET

plain:
	JMP ·smallFaceGo(SB)
