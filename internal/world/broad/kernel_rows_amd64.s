//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define EVERY_QWORD(value, x, y) \
	MOVQ         value, AX; \
	VMOVQ        AX, x;     \
	VPBROADCASTQ x, y

// TWO loads the corners of the boxes of two items, side by side.
#define TWO(first, lowX, low, highX, high) \
	MOVL        (4*first)(SI), AX;        \
	MOVL        (4*first+8)(SI), BX;      \
	SHLQ        $5, AX;                   \
	SHLQ        $5, BX;                   \
	VMOVUPD     (R8)(AX*1), lowX;         \
	VMOVUPD     16(R8)(AX*1), highX;      \
	VINSERTF128 $1, (R8)(BX*1), low, low; \
	VINSERTF128 $1, 16(R8)(BX*1), high, high

#define QUANTUM(unpack, a, b, scale, out) \
	unpack b, a, out;       \
	VMULPD scale, out, out; \
	VADDPD Y13, out, out

// PUT writes the entries of an item for its row and the next, and keeps the second if the next bit of BX is set.
#define PUT(half, own, guest) \
	VEXTRACTI128 $half, own, (R10)(R11*8);     \
	VEXTRACTI128 $half, guest, 16(R10)(R11*8); \
	MOVL         BX, AX;                       \
	ANDL         $1, AX;                       \
	SHRL         $1, BX;                       \
	LEAQ         2(R11)(AX*2), R11

// func addSmall(r *rows, boxes []geom.Rect, items []uint32, flags uint64) int
TEXT ·addSmall(SB), NOSPLIT, $0-72
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         r+0(FP), DI
	MOVQ         boxes_base+8(FP), R8
	MOVQ         items_base+32(FP), SI
	MOVQ         items_len+40(FP), R9
	MOVQ         rows_unsorted(DI), R10
	MOVQ         (rows_unsorted+8)(DI), R11  // the length, and then the capacity, in words
	MOVQ         (rows_unsorted+16)(DI), R12
	ADDQ         R11, R11
	LEAQ         -16(R12)(R12*1), R12        // less the room for four items
	VPBROADCASTQ flags+56(FP), Y8
	VPBROADCASTQ rows_stride(DI), Y10
	VPSRLQ       $const_cellShift, Y10, Y9
	EVERY_QWORD($const_isGuest, X0, Y0)
	VPADDQ       Y0, Y10, Y10
	VBROADCASTSD (rows_scale+0)(DI), Y11
	VBROADCASTSD (rows_scale+8)(DI), Y12
	EVERY_QWORD($0x4338000000000000, X13, Y13) // 0x1.8p52
	EVERY_QWORD($-(1<<const_rowBits), X14, Y14)
	VPCMPEQQ     Y15, Y15, Y15

next:
	CMPQ R9, $4
	JLT  done
	CMPQ R11, R12
	JGT  done
	TWO(0, X4, Y4, X5, Y5)
	TWO(1, X6, Y6, X7, Y7)
	QUANTUM(VUNPCKLPD, Y4, Y6, Y11, Y0) // x0
	QUANTUM(VUNPCKHPD, Y4, Y6, Y12, Y1) // y0
	QUANTUM(VUNPCKLPD, Y5, Y7, Y11, Y2) // x1
	QUANTUM(VUNPCKHPD, Y5, Y7, Y12, Y3) // y1

	VPSUBQ Y0, Y2, Y4
	VPSUBQ Y1, Y3, Y5
	VPSRLQ $1, Y4, Y4
	VPOR   Y5, Y4, Y4
	VPTEST Y14, Y4
	JNE    done

	// Which boxes reach into the next row.
	VPXOR     Y1, Y3, Y4
	VPSLLQ    $(63-const_rowBits), Y4, Y4
	VMOVMSKPD Y4, BX

	// The boxes, in Y2.
	VPSLLQ   $16, Y3, Y3
	VPADDQ   Y3, Y2, Y2
	VPSUBQ   Y15, Y2, Y2
	VPXOR    Y15, Y2, Y2
	VPSLLQ   $32, Y2, Y2
	VPSLLQ   $16, Y1, Y3
	VPADDQ   Y0, Y3, Y3
	VPBLENDD $0x55, Y3, Y2, Y2

	// The keys, in Y0, and those for the next row, in Y1.
	VPSRLQ    $const_rowBits, Y1, Y1
	VPMULUDQ  Y9, Y1, Y1
	VPSLLQ    $const_cellShift, Y1, Y1
	VPSLLQ    $const_quantumShift, Y0, Y0
	VPMOVZXDQ (SI), Y3
	VPSLLQ    $const_flagBits, Y3, Y3
	VPADDQ    Y1, Y0, Y0
	VPADDQ    Y8, Y3, Y3
	VPADDQ    Y3, Y0, Y0
	VPADDQ    Y10, Y0, Y1

	VPUNPCKLQDQ Y0, Y2, Y4
	VPUNPCKLQDQ Y1, Y2, Y5
	VPUNPCKHQDQ Y0, Y2, Y6
	VPUNPCKHQDQ Y1, Y2, Y7
	PUT(0, Y4, Y5)
	PUT(0, Y6, Y7)
	PUT(1, Y4, Y5)
	PUT(1, Y6, Y7)
	ADDQ        $16, SI
	SUBQ        $4, R9
	JMP         next

done:
	SHRQ $1, R11
	MOVQ R11, (rows_unsorted+8)(DI)
	MOVQ items_len+40(FP), AX
	SUBQ R9, AX
	MOVQ AX, ret+64(FP)
	VZEROUPPER
	RET

plain:
	JMP ·addSmallGo(SB)

// HITS shifts into AX the overlaps of one entry. A sum is the complement of the difference that scanGo takes.
#define HITS(i) \
	VPBROADCASTQ (8*i)(SI)(CX*8), Y0;       \
	VPSHUFD      $0xb1, Y0, Y0;             \
	VPADDQ       (8*i+8)(SI)(CX*8), Y0, Y0; \
	VPAND        Y8, Y0, Y0;                \
	VPCMPEQQ     Y8, Y0, Y0;                \
	VMOVMSKPD    Y0, BX;                    \
	SHLQ         $const_lookahead, AX;      \
	ORQ          BX, AX

// func scan(boxes, keys *window, lap uint64) (hits, more uint64)
TEXT ·scan(SB), NOSPLIT, $0-40
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         boxes+0(FP), SI
	MOVQ         keys+8(FP), DI
	VPBROADCASTQ lap+16(FP), Y9
	EVERY_QWORD($0x8000800080008000, X8, Y8)
	VPCMPEQQ     Y10, Y10, Y10
	VPSRLQ       $(64-const_cellBits), Y10, Y11
	VPSRLQ       $48, Y10, Y10
	XORL         DX, DX
	MOVL         $(const_block-4), CX

next:
	HITS(3)
	HITS(2)
	HITS(1)
	HITS(0)
	VPSHUFD   $0xb1, (SI)(CX*8), Y0
	VPADDQ    (SI)(CX*8), Y0, Y0
	VPANDN    Y10, Y0, Y0                             // the widths
	VMOVDQU   (DI)(CX*8), Y1
	VMOVDQU   (8*const_lookahead+8)(DI)(CX*8), Y2
	VPSRLQ    $const_quantumShift, Y1, Y1
	VPSRLQ    $const_quantumShift, Y2, Y2
	VPAND     Y9, Y1, Y1
	VPAND     Y9, Y2, Y2
	VPADDQ    Y1, Y0, Y0
	VPOR      Y11, Y0, Y0
	VPSUBQ    Y2, Y0, Y0
	VMOVMSKPD Y0, BX
	SHLL      $4, DX
	ORL       BX, DX
	SUBQ      $4, CX
	JGE       next
	XORL      $((1<<const_block)-1), DX
	MOVQ      AX, hits+24(FP)
	MOVQ      DX, more+32(FP)
	VZEROUPPER
	RET

plain:
	JMP ·scanGo(SB)
