package logic

import "github.com/gridpress/gridpress/puzzles"

// pointing finds a digit whose places in a box all lie on one line.
// It can go nowhere else on that line.
func pointing(b *board, yield visit) bool {
	return intersections(b, puzzles.Pointing, b.boxes, []HouseKind{Row, Column}, yield)
}

// claiming finds a digit whose places on a line all lie in one box.
// It can go nowhere else in that box.
func claiming(b *board, yield visit) bool {
	return intersections(b, puzzles.Claiming, b.lines, []HouseKind{Box}, yield)
}

func intersections(b *board, technique puzzles.Technique, bases []house, crossing []HouseKind, yield visit) bool {
	for i := range bases {
		base := &bases[i]
		for digit := range b.missing[base.id].all {
			places := b.places(base, digit)
			if n := places.count(); n < 2 || n > 3 {
				continue
			}
			for _, kind := range crossing {
				cover := b.houseOf(base.cells[places.first()], kind)
				if confine(b, technique, digit, places, base, cover) && !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

// confine writes the step for a digit whose places in base all lie in cover, if they do.
func confine(b *board, technique puzzles.Technique, digit int, places set, base, cover *house) bool {
	for position := range places.all {
		if !b.contains(cover, base.cells[position]) {
			return false
		}
	}
	s := b.step.begin(technique)
	s.Houses, s.Digits = append(s.Houses, base.House, cover.House), append(s.Digits, digit)
	for _, cell := range cover.cells {
		switch {
		case !b.marks[cell].has(digit):
		case b.contains(base, cell):
			s.Cells = append(s.Cells, cell)
		default:
			b.eliminate(cell, only(digit))
		}
	}
	return true
}
