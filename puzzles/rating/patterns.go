package rating

// hiddenSingles takes only the cheapest kind that there is, or any that cannot raise the rating.
func (b *board) hiddenSingles() (paid price) {
	for _, allowed := range []price{max(10, b.rating), 12, 15} {
		for house := range houses {
			for digit, places := range &b.places[house] {
				if places.count() == 1 && b.singlePrice(house) <= allowed {
					paid = max(paid, b.singlePrice(house))
					b.place(grid.cellsOf[house][b.places[house][digit].first()], digit)
				}
			}
		}
		if paid > 0 {
			break
		}
	}
	return paid
}

func (b *board) singlePrice(house int) price {
	switch {
	case b.openPlaces(house) == 1:
		return 10
	case house < firstRow:
		return 12
	}
	return 15
}

func (b *board) openPlaces(house int) int {
	var open set
	for _, places := range &b.places[house] {
		open |= places
	}
	return open.count()
}

func (b *board) nakedSingles() (paid price) {
	for cell, digits := range &b.digits {
		if digits.count() == 1 {
			b.place(cell, digits.first())
			return 23
		}
	}
	return 0
}

// eachLocking calls take for each digit whose places in a house all lie within another, boxes first. It
// returns the price of the one taken.
func (b *board) eachLocking(pointing, claiming price, take func(house, within, digit int) bool) price {
	for house := range houses {
		for digit, places := range &b.places[house] {
			if places.count() < 2 || places.count() > 3 {
				continue
			}
			for _, other := range &grid.locations[grid.cellsOf[house][places.first()]] {
				if other.house == house {
					continue
				}
				outside := cellsAt(house, places).without(grid.areaOf[other.house])
				if outside != (area{}) || !take(house, other.house, digit) {
					continue
				}
				if house < firstRow {
					return pointing
				}
				return claiming
			}
		}
	}
	return 0
}

func (b *board) locking() price {
	return b.eachLocking(26, 28, func(house, within, digit int) bool {
		return b.remove(grid.areaOf[within].without(grid.areaOf[house]), only(digit))
	})
}

// directLocking leaves the digit one place in a house beside the first. It places that, and removes nothing.
func (b *board) directLocking() price {
	return b.eachLocking(17, 19, func(house, within, digit int) bool {
		firstOfKind := house / size * size // the first box, row or column
		for beside := firstOfKind; beside < firstOfKind+size; beside++ {
			left := b.where[digit].and(grid.areaOf[beside]).without(grid.areaOf[within])
			if beside != house && left.count() == 1 {
				for cell := range left.all() {
					b.place(cell, digit)
				}
				return true
			}
		}
		return false
	})
}

// hiddenSet finds n digits with n places. A direct one must leave another digit one place, and only places that.
func hiddenSet(n int, cost price, direct bool) func(*board) price {
	return func(b *board) price {
		for house := range houses {
			for digits, places := range locked(&b.places[house], n, 0) {
				if direct && b.placeBeside(house, digits, places) {
					return cost
				}
				if !direct && b.remove(cellsAt(house, places), allDigits&^digits) {
					return cost
				}
			}
		}
		return 0
	}
}

func (b *board) placeBeside(house int, digits, taken set) bool {
	for digit, places := range &b.places[house] {
		if left := places &^ taken; !digits.has(digit) && left.count() == 1 {
			b.place(grid.cellsOf[house][left.first()], digit)
			return true
		}
	}
	return false
}

func nakedSet(n int, cost price) func(*board) price {
	return func(b *board) price {
		for house := range houses {
			for places, digits := range locked(new(b.digitsIn(house)), n, 0) {
				if b.remove(grid.areaOf[house].without(cellsAt(house, places)), digits) {
					return cost
				}
			}
		}
		return 0
	}
}

func fish(n int, cost price) func(*board) price {
	return func(b *board) price {
		for _, first := range [][2]int{{firstColumn, firstRow}, {firstRow, firstColumn}} {
			for digit := range size {
				var lines [size]set
				for line := range lines {
					lines[line] = b.places[first[0]+line][digit]
				}
				for bases, covers := range locked(&lines, n, 0) {
					if b.remove(areaOfLines(first[1], covers).without(areaOfLines(first[0], bases)), only(digit)) {
						return cost
					}
				}
			}
		}
		return 0
	}
}

func areaOfLines(first int, lines set) (all area) {
	for line := range lines.all() {
		all = all.or(grid.areaOf[first+line])
	}
	return all
}

// holding returns the cells that have from least to most candidates.
func (b *board) holding(least, most int) (found area) {
	for cell, digits := range &b.digits {
		if n := digits.count(); least <= n && n <= most {
			found = found.with(cell)
		}
	}
	return found
}

// wing finds an XY-Wing or, with a pivot of three candidates, an XYZ-Wing.
func wing(pivotSize int, cost price) func(*board) price {
	return func(b *board) price {
		pairs := b.holding(2, 2)
		for pivot := range b.holding(pivotSize, pivotSize).all() {
			for x := range pairs.and(grid.peers[pivot]).all() {
				for y := range pairs.and(grid.peers[pivot]).all() {
					z, three := b.digits[x]&b.digits[y], b.digits[x]|b.digits[y]
					seen := grid.peers[x].and(grid.peers[y])
					if pivotSize == 3 {
						seen = seen.and(grid.peers[pivot])
					}
					if x < y && three.count() == 3 && b.digits[pivot]|z == three && b.remove(seen, z) {
						return cost
					}
				}
			}
		}
		return 0
	}
}
