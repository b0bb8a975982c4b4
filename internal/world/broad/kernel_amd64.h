// What the AVX2 kernels share.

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

// FOLD reduces eight x values and eight y values to one (x, y) in X8.
#define FOLD(op, x0, x1, y0, y1) \
	op x0, x1, Y8;           \
	op y0, y1, Y9;           \
	VUNPCKLPD Y9, Y8, Y10;   \
	VUNPCKHPD Y9, Y8, Y11;   \
	op Y10, Y11, Y8;         \
	VEXTRACTF128 $1, Y8, X9; \
	op X8, X9, X8
