//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LE $2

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

// OUTSIDE puts in out the squares of how far p lies outside four intervals, given zero in Y4.
#define OUTSIDE(p, low, high, out) \
	VMOVUPD (low)(DI), out;    \
	VSUBPD  p, out, out;       \
	VSUBPD  (high)(DI), p, Y8; \
	VMAXPD  Y8, out, out;      \
	VMAXPD  Y4, out, out;      \
	VMULPD  out, out, out

// SQUARES puts in out the arrivals of four lanes, given the mask in Y9 and never in Y5.
#define SQUARES(offset, out) \
	OUTSIDE(Y6, node_minX+offset, node_maxX+offset, out); \
	OUTSIDE(Y7, node_minY+offset, node_maxY+offset, Y2);  \
	VADDPD Y2, out, out;                                  \
	VANDPD Y9, out, out;                                  \
	VORPD  laneNumbers<>+offset(SB), out, out;            \
	VMINPD Y5, out, out

// func distances(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival)
TEXT ·distances(SB), NOSPLIT, $0-40
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         n+0(FP), DI
	MOVQ         p+8(FP), SI
	MOVQ         lanes+16(FP), DX
	VBROADCASTSD 0(SI), Y6
	VBROADCASTSD 8(SI), Y7
	VXORPD       Y4, Y4, Y4
	VBROADCASTSD timeBits<>(SB), Y9
	VBROADCASTSD never<>(SB), Y5
	SQUARES(0, Y0)
	SQUARES(32, Y1)
	EARLIEST
	MOVQ         AX, first+24(FP)
	MOVQ         BX, second+32(FP)
	VZEROUPPER
	RET

plain:
	JMP ·distancesGo(SB)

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
