//go:build !purego

// The AVX2 version of singlesPortable. Y0 to Y4 hold the board, two digits each.

#include "vector_amd64.h"

// TALLY adds a register to Y8, the cells with a candidate, and Y5, those with two.
#define TALLY(x) \
	VPAND x, Y8, Y15; \
	VPOR  Y15, Y5, Y5; \
	VPOR  x, Y8, Y8

// NAKED leaves in Y8 the places of x that are the only candidate of their cell.
#define NAKED(x) VPANDN x, Y5, Y8

// HIDDEN leaves in Y8 those too that are alone in a house.
#define HIDDEN(x) \
	COLUMNS(x, Y9, Y10); \
	OTHER_BANDS(Y9, Y11); \
	CROWDED_TRIADS(Y9, Y12); \
	VPAND  Y12, Y11, Y11; \
	VPOR   Y11, Y10, Y10; \
	VPANDN Y9, Y10, Y9; \
	DOWN_BAND(Y9); \
	CROWDED_ROWS(x, Y8); \
	VPAND  Y5, Y8, Y8; \
	VPANDN Y8, Y9, Y8; \
	VPANDN x, Y8, Y8

// PLACE saves the singles in Y8, adds them to Y6, and clears their houses in x.
#define PLACE(x, slot) \
	VMOVDQU Y8, slot(SP); \
	VPOR    Y8, Y6, Y6; \
	COLUMNS_ONCE(Y8, Y9); \
	OTHER_BANDS(Y9, Y10); \
	WHOLE_TRIADS(Y9, Y11); \
	VPOR    Y11, Y10, Y10; \
	DOWN_BAND(Y10); \
	WHOLE_ROWS(Y8, Y11); \
	VPANDN  x, Y11, x; \
	VPANDN  x, Y10, x

// CLAIM clears every filled cell in x, and gives back those of its own digits.
#define CLAIM(x, slot) \
	VPANDN x, Y6, x; \
	VPOR   slot(SP), x, x

// func singlesAVX2(b *Board, hidden bool)
TEXT ·singlesAVX2(SB), NOSPLIT, $160-9
	MOVQ           b+0(FP), DI
	MOVBLZX        hidden+8(FP), AX
	VMOVDQU        0(DI), Y0
	VMOVDQU        32(DI), Y1
	VMOVDQU        64(DI), Y2
	VMOVDQU        96(DI), Y3
	VMOVDQU        128(DI), Y4
	VBROADCASTI128 Board_placed(DI), Y7
	VBROADCASTI128 Board_wanted(DI), Y13

round:
	VPAND      Y0, Y1, Y5
	VPOR       Y0, Y1, Y8
	TALLY(Y2)
	TALLY(Y3)
	TALLY(Y4)
	VPERM2I128 $1, Y8, Y8, Y9
	VPERM2I128 $1, Y5, Y5, Y10
	VPAND      Y9, Y8, Y8
	VPOR       Y10, Y5, Y5
	VPOR       Y8, Y5, Y5
	VPXOR      Y6, Y6, Y6
	TESTL      AX, AX
	JZ         nakedOnly
	HIDDEN(Y0); PLACE(Y0, 0)
	HIDDEN(Y1); PLACE(Y1, 32)
	HIDDEN(Y2); PLACE(Y2, 64)
	HIDDEN(Y3); PLACE(Y3, 96)
	HIDDEN(Y4); PLACE(Y4, 128)
	JMP        claim

nakedOnly:
	NAKED(Y0); PLACE(Y0, 0)
	NAKED(Y1); PLACE(Y1, 32)
	NAKED(Y2); PLACE(Y2, 64)
	NAKED(Y3); PLACE(Y3, 96)
	NAKED(Y4); PLACE(Y4, 128)

claim:
	VPERM2I128 $1, Y6, Y6, Y9
	VPOR       Y9, Y6, Y6
	CLAIM(Y0, 0)
	CLAIM(Y1, 32)
	CLAIM(Y2, 64)
	CLAIM(Y3, 96)
	CLAIM(Y4, 128)
	VPTEST     Y6, Y7    // carry: no new cell
	JCS        done
	VPOR       Y6, Y7, Y7
	VPTEST     Y13, Y7   // carry: all wanted cells
	JCC        round

done:
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU X7, Board_placed(DI)
	VZEROUPPER
	RET
