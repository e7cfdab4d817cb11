package count

// Within a band, a digit takes each of the three rows once and each of the three
// boxes once. So in the 3×3 table that says which rows it can still use in which
// boxes, an entry survives only if it is part of a permutation. The same holds in
// a stack, for its columns and boxes. These tables apply that rule by look-up.
type tables struct {
	boxesOfRow [512]uint32 // a row's cells → which of its three boxes they touch
	bandCells  [512]uint32 // a band's table, row by box → the cells that survive
	byStack    [512]uint32 // a row's cells → each stack's three bits, nine bits apart
	stackCols  [512]uint32 // a stack's table, band by column → each band's survivors, nine bits apart
	peers      [81]cells
}

var table = newTables()

func newTables() (t tables) {
	for key := range uint32(512) {
		kept := permutationEntries(key)
		for i := range 3 {
			t.boxesOfRow[key] |= min(key>>(3*i)&7, 1) << i
			t.byStack[key] |= (key >> (3 * i) & 7) << (9 * i)
			t.stackCols[key] |= (kept >> (3 * i) & 7) << (9 * i)
		}
		for entry := range 9 {
			t.bandCells[key] |= (kept >> entry & 1) * (0b111 << (3 * entry))
		}
	}
	for a := range 81 {
		for b := range 81 {
			sameRow, sameColumn := a/9 == b/9, a%9 == b%9
			sameBox := a/27 == b/27 && a%9/3 == b%9/3
			if a != b && (sameRow || sameColumn || sameBox) {
				t.peers[a] = t.peers[a].or(oneCell(b))
			}
		}
	}
	return t
}

// permutationEntries keeps the entries of a 3×3 table of bits that lie on a permutation within it.
// An octal digit is a row of the table, so the six numbers are the six orders of 1, 2 and 4.
func permutationEntries(entries uint32) (kept uint32) {
	for _, p := range [...]uint32{0o124, 0o142, 0o214, 0o241, 0o412, 0o421} {
		if entries&p == p {
			kept |= p
		}
	}
	return kept
}

// narrowBand applies the rule to a digit's cells in one band. It returns 0 if the digit cannot fit.
func narrowBand(x uint64) uint64 {
	entries := table.boxesOfRow[x&row] | table.boxesOfRow[x>>9&row]<<3 | table.boxesOfRow[x>>18&row]<<6
	return x & uint64(table.bandCells[entries&511])
}

// stacksOf returns the columns that a band's cells touch, by stack.
func stacksOf(x uint64) uint32 { return table.byStack[(x|x>>9|x>>18)&row] }
