package logic

// xyWings finds a pivot with the candidates xy that sees two pincers, xz and yz.
// Either way one pincer is z, so a cell that sees both is not.
func xyWings(b *board, yield visit) bool { return wings(b, 2, yield) }

// xyzWings finds a pivot with the candidates xyz that sees two pincers, xz and yz.
// One of the three is z, so a cell that sees them all is not.
func xyzWings(b *board, yield visit) bool { return wings(b, 3, yield) }

func wings(b *board, pivotCandidates int, yield visit) bool {
	for pivot, marks := range b.marks[:b.cells] {
		if marks.count() != pivotCandidates {
			continue
		}
		for i, first := range b.peers[pivot] {
			if b.marks[first].count() != 2 {
				continue
			}
			for _, second := range b.peers[pivot][i+1:] {
				xz, yz := b.marks[first], b.marks[second]
				z := xz & yz
				if yz.count() != 2 || !z.single() || marks&^z != xz^yz {
					continue
				}
				writeWing(b, pivot, int(first), int(second), z)
				if !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

func writeWing(b *board, pivot, first, second int, z set) {
	s := b.step.begin()
	s.Cells = append(s.Cells, pivot, first, second)
	s.Digits = append(s.Digits, (b.marks[first] &^ z).first(), (b.marks[second] &^ z).first(), z.first())
	for _, cell := range b.peers[first] {
		if b.sees[second].has(int(cell)) && (b.marks[pivot]&z == 0 || b.sees[pivot].has(int(cell))) {
			b.eliminate(int(cell), z)
		}
	}
}

// wingReason words an XY-Wing or an XYZ-Wing, each under its own key.
func wingReason(w wording) string {
	return w.Say("step."+string(w.Technique), "pivot", w.cell(0), "a", w.cell(1), "b", w.cell(2),
		"x", w.Digits[0], "y", w.Digits[1], "z", w.Digits[2])
}
