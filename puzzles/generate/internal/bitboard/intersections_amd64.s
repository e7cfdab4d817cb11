//go:build !purego

// The AVX2 version of intersectionsPortable.

#include "vector_amd64.h"

// INTERSECT applies pointing and claiming to two digits, and adds what they lose to Y7.
#define INTERSECT(slot) \
	VMOVDQU slot(DI), Y0; \
	COLUMNS_ONCE(Y0, Y1); \
	CROWDED_TRIADS(Y1, Y2); \
	VPANDN  Y1, Y2, Y2; \
	OTHER_BANDS(Y2, Y3); \
	OTHER_BANDS(Y1, Y2); \
	VPANDN  Y1, Y2, Y2; \
	WHOLE_TRIADS(Y2, Y4); \
	VPANDN  Y4, Y2, Y4; \
	VPOR    Y4, Y3, Y3; \
	DOWN_BAND(Y3); \
	WHOLE_TRIADS(Y0, Y1); \
	COLUMNS(Y1, Y4, Y2); \
	VPAND   topRow<>(SB), Y2, Y2; \
	DOWN_BAND(Y2); \
	VPANDN  Y1, Y2, Y2; \
	WHOLE_ROWS(Y2, Y4); \
	VPANDN  Y4, Y2, Y4; \
	VPOR    Y4, Y3, Y3; \
	VPAND   triadFirsts<>(SB), Y1, Y2; \
	CROWDED_ROWS(Y2, Y4); \
	VPANDN  Y1, Y4, Y2; \
	COLUMNS_ONCE(Y2, Y4); \
	DOWN_BAND(Y4); \
	VPANDN  Y4, Y2, Y4; \
	VPOR    Y4, Y3, Y3; \
	VPAND   Y0, Y3, Y3; \
	VPOR    Y3, Y7, Y7; \
	VPXOR   Y3, Y0, Y0; \
	VMOVDQU Y0, slot(DI)

// func intersectionsAVX2(b *Board) bool
TEXT ·intersectionsAVX2(SB), NOSPLIT, $0-9
	MOVQ   b+0(FP), DI
	VPXOR  Y7, Y7, Y7
	INTERSECT(0)
	INTERSECT(32)
	INTERSECT(64)
	INTERSECT(96)
	INTERSECT(128)
	VPTEST Y7, Y7
	SETNE  ret+8(FP)
	VZEROUPPER
	RET
