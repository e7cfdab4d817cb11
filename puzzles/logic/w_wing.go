package logic

// wWings finds two cells with the same candidates xz, and a house with two places for x, each of
// which sees one of the cells. They cannot both be x, so one is z, and a cell that sees both is not.
func wWings(b *board, yield visit) bool {
	where := b.cellsByDigit()
	var twoValued cellSet
	for cell, marks := range b.marks[:b.cells] {
		if marks.count() == 2 {
			twoValued = twoValued.with(cell)
		}
	}
	for x := range b.digits.all {
		for _, p := range appendPairs(make([]pair, 0, 2*maxHouses), b.houses, where[x]) {
			wings := twoValued.and(where[x]).without(p.house.members)
			for first := range wings.and(b.sees[p.from]).all {
				for second := range wings.and(b.sees[p.to]).all {
					if second <= first || b.marks[first] != b.marks[second] {
						continue
					}
					z := (b.marks[first] &^ only(x)).first()
					s := b.writeChain(Candidate{first, z}, Candidate{first, x},
						Candidate{p.from, x}, Candidate{p.to, x}, Candidate{second, x}, Candidate{second, z})
					s.Houses = append(s.Houses, p.house.House)
					s.Digits = append(s.Digits[:0], x, z)
					if !b.offer(yield) {
						return false
					}
				}
			}
		}
	}
	return true
}

func wWingReason(w wording) string {
	return w.Say("step.w-wing", "x", w.Digits[0], "z", w.Digits[1], "a", w.cell(0), "b", w.cell(3),
		"house", w.house(0), "near", w.cell(1), "far", w.cell(2))
}
