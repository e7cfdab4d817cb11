package logic

// emptyRectangles finds a box in which a digit's places lie on one row and one column, and a line
// outside it with two places, the near one on an arm of that cross. Either the far place has the
// digit, or the near one does and drives it onto the other arm. A cell of that arm that sees the far place is not it.
func emptyRectangles(b *board, yield visit) bool {
	where := b.cellsByDigit()
	for digit := range b.digits.all {
		for _, p := range appendPairs(make([]pair, 0, 4*maxSize), b.lines, where[digit]) {
			far, near := p.from, p.to
			across, along := 0, 1 // among a cell's houses, its row comes before its column
			if p.house.Kind == Row {
				across, along = 1, 0
			}
			nearArm := &b.houses[b.housesOf[near][across]]
			for i := range b.blocks {
				box := &b.blocks[i]
				places := where[digit].and(box.members)
				rest := places.without(nearArm.members)
				if rest.none() || rest == places || places.has(far) || places.has(near) {
					continue
				}
				farArm := &b.houses[b.housesOf[rest.first()][along]]
				if !rest.without(farArm.members).none() {
					continue
				}
				s := b.step.begin()
				s.Cells = append(s.Cells, far, near)
				s.Others = places.appendTo(s.Others)
				s.Digits = append(s.Digits, digit)
				s.Houses = append(s.Houses, p.house.House, box.House, nearArm.House, farArm.House)
				s.Links = append(s.Links, Link{Candidate{far, digit}, Candidate{near, digit}, true})
				for cell := range places.without(rest).all {
					s.Links = append(s.Links, Link{Candidate{near, digit}, Candidate{cell, digit}, false})
				}
				b.eliminateFrom(farArm.members.without(box.members).and(b.sees[far]), digit)
				if !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

func emptyRectangleReason(w wording) string {
	return w.Say("step.empty-rectangle", "digit", w.Digits[0],
		"house", w.house(0), "far", w.cell(0), "near", w.cell(1),
		"box", w.house(1), "arm", w.house(2), "other", w.house(3))
}
