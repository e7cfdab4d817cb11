//go:build !purego

// AVX2 versions of singlesPortable and intersectionsPortable, where the profile
// spends most of its time. Each macro follows the Go function of the same name.
// A register holds two digits, so Y0 to Y4 hold the board.

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(name, value) \
	DATA name<>+0(SB)/8, $(value*0x100000001); \
	DATA name<>+8(SB)/8, $(value*0x100000001); \
	DATA name<>+16(SB)/8, $(value*0x100000001); \
	DATA name<>+24(SB)/8, $(value*0x100000001); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

SPLAT(topRow, 0x1ff)
SPLAT(rowFirsts, 0x40201) // also downBand
SPLAT(rowLasts, 0x4020100)
SPLAT(rowLows, 0x3fdfeff)
SPLAT(topTriadFirsts, 0x49)
SPLAT(triadFirsts, 0x1249249)
SPLAT(triadLasts, 0x4924924)
SPLAT(triadLows, 0x36db6db)

// Y15 is scratch for the small macros. Their result r may not be their input x.

// WIDEN turns the last bit of a field, top bits above its first, into the whole field.
#define WIDEN(r, top) \
	VPSRLD $top, r, Y15; \
	VPADDD r, r, r; \
	VPSUBD Y15, r, r

#define WHOLE(x, r, lows, lasts, top) \
	VPAND  lows<>(SB), x, r; \
	VPADDD lows<>(SB), r, r; \
	VPOR   x, r, r; \
	VPAND  lasts<>(SB), r, r; \
	WIDEN(r, top)

// Clearing a field's lowest set bit clears its first, so a shift makes room for the carry.
#define CROWDED(x, r, firsts, lows, lasts, top) \
	VPSUBD firsts<>(SB), x, r; \
	VPAND  x, r, r; \
	VPSRLD $1, r, r; \
	VPADDD lows<>(SB), r, r; \
	VPAND  lasts<>(SB), r, r; \
	WIDEN(r, top)

#define WHOLE_ROWS(x, r) WHOLE(x, r, rowLows, rowLasts, 8)
#define WHOLE_TRIADS(x, r) WHOLE(x, r, triadLows, triadLasts, 2)
#define CROWDED_ROWS(x, r) CROWDED(x, r, rowFirsts, rowLows, rowLasts, 8)
#define CROWDED_TRIADS(x, r) CROWDED(x, r, topTriadFirsts, triadLows, triadLasts, 2)
#define DOWN_BAND(r) VPMULLD rowFirsts<>(SB), r, r

#define COLUMNS_ONCE(x, r) \
	VPSRLD $9, x, r; \
	VPSRLD $18, x, Y15; \
	VPOR   x, r, r; \
	VPOR   Y15, r, r; \
	VPAND  topRow<>(SB), r, r

// The bits of twice above the top row are left for the caller to mask.
#define COLUMNS(x, once, twice) \
	VPSRLD $9, x, twice; \
	VPSRLD $18, x, Y14; \
	VPOR   x, twice, once; \
	VPAND  x, twice, twice; \
	VPAND  Y14, once, Y15; \
	VPOR   Y15, twice, twice; \
	VPOR   Y14, once, once; \
	VPAND  topRow<>(SB), once, once

#define OTHER_BANDS(x, r) \
	VPSHUFD $0xc9, x, r; \
	VPSHUFD $0xd2, x, Y15; \
	VPOR    Y15, r, r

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
