// Macros for the AVX2 kernels. A register holds two Sets, and each macro follows
// the Go function of the same name.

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
