package logic

// pointing finds a digit whose places in a box, or any house that is not a line,
// all lie in one other house. It can go nowhere else in that house.
func pointing(b *board, yield visit) bool { return intersections(b, b.blocks, 0, yield) }

// claiming finds a digit whose places on a line all lie in one box, or other such house.
// It can go nowhere else in that house.
func claiming(b *board, yield visit) bool { return intersections(b, b.lines, 2, yield) }

// intersections looks for a second house that covers all of a digit's places in a base. It must be a house of the
// first place. Those are listed with the row and the column first, and skipped is how many to pass over.
func intersections(b *board, bases []house, skipped int, yield visit) bool {
	for i := range bases {
		base := &bases[i]
		for digit := range b.missing[base.id].all {
			places := b.places(base, digit)
			if n := places.count(); n < 2 || n > b.overlap {
				continue
			}
			for _, cover := range b.within[base.cells[places.first()]][skipped:] {
				if int(cover) != base.id && confine(b, digit, places, base, &b.houses[cover]) && !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

// confine writes the step for a digit whose places in base all lie in cover, if they do.
func confine(b *board, digit int, places set, base, cover *house) bool {
	for position := range places.all {
		if !cover.members.has(base.cells[position]) {
			return false
		}
	}
	s := b.step.begin()
	s.Houses = append(s.Houses, base.House, cover.House)
	s.Digits = append(s.Digits, digit)
	for _, cell := range cover.cells {
		switch {
		case !b.marks[cell].has(digit):
		case base.members.has(cell):
			s.Cells = append(s.Cells, cell)
		default:
			b.eliminate(cell, only(digit))
		}
	}
	return true
}

func intersectionReason(w wording) string {
	return w.Say("step.locked", "house", w.house(0), "other", w.house(1), "digit", w.Digits[0], "cells", w.cells())
}
