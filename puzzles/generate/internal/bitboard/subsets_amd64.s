//go:build !purego

// Screens for subsets. Nine searches in ten find none, and a branch on each
// combination of digits is dearer than testing them all, two to a register.
// A screen only says whether the search in Go can be skipped.

#include "vector_amd64.h"

SPLAT(firstTriads, 0x1c0e07)
SPLAT(rowsLessTwo, 0x3f9fcfe)   // 256-2 in each row
SPLAT(rowsLessThree, 0x3f5fafd) // 256-3 in each row
SPLAT(boxesLessTwo, 0x92)       // 4-2 in each triad of the top row

// ADD3 adds three registers bit by bit, leaving the sum in a and the carry in b.
#define ADD3(a, b, c) \
	VPXOR a, b, Y15; \
	VPAND a, b, b; \
	VPXOR c, Y15, a; \
	VPAND c, Y15, Y15; \
	VPOR  Y15, b, b

#define ADD_BANDS(x, carry) \
	VPSHUFD $0xc9, x, carry; \
	VPSHUFD $0xd2, x, Y14; \
	ADD3(x, carry, Y14)

// COUNT finds the houses with n or more cells of Y0, given the constants for n:
// rows in Y1, and boxes on the top row in Y2. Each column's count is left as
// Y3 + 2*Y4 + 2*Y5 + 4*Y6. A box's sum has three bits, so each addition notes a
// four and goes on with the remainder.
#define COUNT(rowsLess, boxesLess) \
	VPSRLD $1, Y0, Y1; \
	VPSRLD $2, Y0, Y2; \
	VPAND  triadFirsts<>(SB), Y0, Y3; \
	VPAND  triadFirsts<>(SB), Y1, Y1; \
	VPAND  triadFirsts<>(SB), Y2, Y2; \
	VPADDD Y1, Y3, Y3; \
	VPADDD Y2, Y3, Y3; \
	VPSRLD $3, Y3, Y1; \
	VPSRLD $6, Y3, Y2; \
	VPADDD Y3, Y1, Y1; \
	VPAND  firstTriads<>(SB), Y1, Y1; \
	VPAND  firstTriads<>(SB), Y2, Y2; \
	VPADDD Y2, Y1, Y1; \
	VPADDD rowsLess<>(SB), Y1, Y1; \
	VPAND  rowLasts<>(SB), Y1, Y1; \
	WIDEN(Y1, 8); \
	VPSRLD $9, Y3, Y2; \
	VPSRLD $18, Y3, Y4; \
	VPADDD Y3, Y2, Y2; \
	VPAND  triadLows<>(SB), Y2, Y3; \
	VPADDD Y4, Y3, Y4; \
	VPOR   Y4, Y2, Y2; \
	VPAND  triadLows<>(SB), Y4, Y4; \
	VPADDD boxesLess<>(SB), Y4, Y4; \
	VPOR   Y4, Y2, Y2; \
	VPAND  triadLasts<>(SB), Y2, Y2; \
	WIDEN(Y2, 2); \
	VPSRLD $9, Y0, Y3; \
	VPSRLD $18, Y0, Y5; \
	ADD3(Y3, Y5, Y0); \
	ADD_BANDS(Y3, Y4); \
	ADD_BANDS(Y5, Y6)

// Both leave the rows in Y1, and on the top row the boxes in Y2 and the columns in Y3.
#define HOUSES_WITH_TWO \
	COUNT(rowsLessTwo, boxesLessTwo); \
	VPOR Y4, Y5, Y3; \
	VPOR Y6, Y3, Y3

#define HOUSES_WITH_THREE \
	COUNT(rowsLessThree, topTriadFirsts); \
	ADD3(Y3, Y4, Y5); \
	VPOR Y6, Y4, Y3

// SPOILED adds to Y13 the cells of Y7 that are in those houses, but not in Y0.
#define SPOILED \
	VPOR   Y2, Y3, Y2; \
	VPAND  topRow<>(SB), Y2, Y2; \
	DOWN_BAND(Y2); \
	VPOR   Y1, Y2, Y2; \
	VPANDN Y7, Y0, Y7; \
	VPAND  Y7, Y2, Y2; \
	VPOR   Y2, Y13, Y13

// In the loops SI, DI and DX point at a first, second and third digit, and CX at the tenth.
#define START \
	MOVQ  b+0(FP), SI; \
	LEAQ  144(SI), CX; \
	VPXOR Y13, Y13, Y13

#define NEXT(pointer, step, end, loop) \
	ADDQ $step, pointer; \
	CMPQ pointer, end; \
	JLT  loop

#define ANSWER(result) \
	VPTEST Y13, Y13; \
	SETNE  result; \
	VZEROUPPER; \
	RET

// func nakedPairScreenAVX2(b *Board, pairs *Set) bool
TEXT ·nakedPairScreenAVX2(SB), NOSPLIT, $0-17
	START
	MOVQ           pairs+8(FP), AX
	VBROADCASTI128 (AX), Y12
	LEAQ           -16(CX), BX

first:
	VBROADCASTI128 (SI), Y8
	VPAND          Y12, Y8, Y9
	LEAQ           16(SI), DI

second:
	VPAND (DI), Y9, Y0
	VPOR  (DI), Y8, Y7
	HOUSES_WITH_TWO
	SPOILED
	NEXT(DI, 32, CX, second)
	NEXT(SI, 16, BX, first)
	ANSWER(ret+16(FP))

// func nakedTripleScreenAVX2(b *Board, pairs, triples *Set) bool
TEXT ·nakedTripleScreenAVX2(SB), NOSPLIT, $0-25
	START
	MOVQ           pairs+8(FP), AX
	VBROADCASTI128 (AX), Y12
	MOVQ           triples+16(FP), AX
	VBROADCASTI128 (AX), Y11
	LEAQ           -16(CX), BX
	LEAQ           -32(CX), AX

first:
	LEAQ 16(SI), DI

second:
	VBROADCASTI128 (SI), Y0
	VBROADCASTI128 (DI), Y1
	VPOR           Y0, Y1, Y8   // either
	VPAND          Y0, Y1, Y0   // both
	VPAND          Y12, Y0, Y9  // complete
	VPAND          Y11, Y0, Y0
	VPAND          Y12, Y8, Y10
	VPOR           Y0, Y10, Y10 // lackingOne
	LEAQ           16(DI), DX

third:
	VPAND (DX), Y10, Y0
	VPOR  Y9, Y0, Y0
	VPOR  (DX), Y8, Y7
	HOUSES_WITH_THREE
	SPOILED
	NEXT(DX, 32, CX, third)
	NEXT(DI, 16, BX, second)
	NEXT(SI, 16, AX, first)
	ANSWER(ret+24(FP))

// func hiddenPairScreenAVX2(b *Board, rich *Set) bool
TEXT ·hiddenPairScreenAVX2(SB), NOSPLIT, $0-17
	START
	MOVQ           rich+8(FP), AX
	VBROADCASTI128 (AX), Y12
	LEAQ           -16(CX), BX

first:
	VBROADCASTI128 (SI), Y8
	VPAND          Y12, Y8, Y9
	LEAQ           16(SI), DI

second:
	// A rich cell with both digits, in a house where they have under three places in all.
	VPOR   (DI), Y8, Y0
	VPAND  (DI), Y9, Y7
	HOUSES_WITH_THREE
	VPAND  Y2, Y3, Y2
	VPAND  topRow<>(SB), Y2, Y2
	DOWN_BAND(Y2)
	VPAND  Y1, Y2, Y2
	VPANDN Y7, Y2, Y2
	VPOR   Y2, Y13, Y13
	NEXT(DI, 32, CX, second)
	NEXT(SI, 16, BX, first)
	ANSWER(ret+16(FP))
