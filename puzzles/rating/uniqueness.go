package rating

import "slices"

// A deadly pattern is cells that could be filled in two ways, and so would give the puzzle two solutions. Some
// of its cells have extra candidates, of which one must be true. Such cells are called roofs.
// Unique loops and the bivalue universal grave (BUG) both reason from that.

// maxLoopSteps bounds the search from one cell. Real grids take some hundreds.
const maxLoopSteps = 20_000

// cheapest keeps the step of the lowest price, as the marks that it leaves.
type cheapest struct {
	from  *board
	paid  price
	after marks
}

// try tries a step on a copy of the board.
func (c *cheapest) try(cost price, step func(*board) bool) {
	if c.paid == 0 || cost < c.paid {
		if trial := *c.from; step(&trial) {
			c.paid, c.after = cost, trial.marks
		}
	}
}

func (c *cheapest) take() price {
	if c.paid > 0 {
		c.from.marks = c.after
	}
	return c.paid
}

// loopSearch walks cells that hold a pair of digits, supposing the two in turn.
type loopSearch struct {
	*cheapest
	pair  set
	path  []int
	steps int
}

func (b *board) uniqueLoop() price {
	best := &cheapest{from: b}
	for start := range b.holding(2, 2).all() {
		s := loopSearch{cheapest: best, pair: b.digits[start]}
		s.walk(start, -1, [2]uint32{}, area{}, 0)
	}
	return best.take()
}

// walk adds a cell. In a loop, each house that has one of the digits has the other too: taken holds the houses of each.
func (s *loopSearch) walk(cell, viaHouse int, taken [2]uint32, roofs area, extras set) {
	turn := len(s.path) % 2
	for _, location := range &grid.locations[cell] {
		if taken[turn]>>location.house&1 != 0 {
			return
		}
		taken[turn] |= 1 << location.house
	}
	if extra := s.from.digits[cell] &^ s.pair; extra != 0 {
		roofs, extras = roofs.with(cell), extras|extra
	}
	s.steps++
	if s.steps > maxLoopSteps || roofs.count() > 2 && extras.count() > 1 {
		return
	}
	s.path = append(s.path, cell)
	defer func() { s.path = s.path[:len(s.path)-1] }()
	if taken[0] == taken[1] && roofs.count() > 0 {
		s.conclude(roofs, extras)
		return
	}
	both := s.from.where[s.pair.first()].and(s.from.where[(s.pair &^ only(s.pair.first())).first()])
	for _, location := range &grid.locations[cell] {
		for next := range both.and(grid.areaOf[location.house]).all() {
			if location.house != viaHouse && !slices.Contains(s.path, next) {
				s.walk(next, location.house, taken, roofs, extras)
			}
		}
	}
}

func (s *loopSearch) conclude(roofs area, extras set) {
	cost := []price{45, 46, 47, 50}[min(len(s.path)/2-2, 3)]
	switch {
	case roofs.count() == 1:
		s.try(cost, func(b *board) bool { return b.remove(roofs, s.pair) })
	case extras.count() == 1:
		s.try(cost, func(b *board) bool { return b.remove(seenByAll(roofs), extras) })
	}
	if roofs.count() != 2 {
		return
	}
	for house, places := range housesHolding(roofs) {
		for digit := range s.pair.all() {
			if s.from.places[house][digit] == places {
				s.try(cost, func(b *board) bool { return b.remove(roofs, s.pair&^only(digit)) })
			}
		}
		if extras.count() > 1 {
			s.nakedWith(house, places, extras, cost)
			s.hiddenWith(house, places, extras, cost)
		}
	}
}

// housesHolding yields each house that has all of some cells, with their places in it.
func housesHolding(some area) func(func(int, set) bool) {
	return func(yield func(int, set) bool) {
		for house, whole := range &grid.areaOf {
			var places set
			for cell := range some.and(whole).all() {
				places |= only(grid.locations[cell][house/size].place)
			}
			if places.count() == some.count() && !yield(house, places) {
				return
			}
		}
	}
}

// nakedWith takes the roofs as one cell that holds their extra candidates. Each cell more in the set adds a tenth.
func (c *cheapest) nakedWith(house int, roofs, extras set, cost price) {
	sets := c.from.digitsIn(house)
	for place := range roofs.all() {
		sets[place] = 0
	}
	sets[roofs.first()] = extras
	for n := max(2, extras.count()); n < size-2; n++ {
		for places, digits := range locked(&sets, n, only(roofs.first())) {
			c.try(cost+price(n-1), func(b *board) bool {
				return b.remove(grid.areaOf[house].without(cellsAt(house, places|roofs)), digits)
			})
		}
	}
}

// hiddenWith takes the roofs as one place, since only one of them can have a digit of the pair.
func (s *loopSearch) hiddenWith(house int, roofs, extras set, cost price) {
	sets := s.from.places[house]
	for digit, places := range sets {
		if places&roofs != 0 {
			sets[digit] = places&^roofs | only(roofs.first())
		}
		if extras.has(digit) {
			sets[digit] = 0
		}
	}
	for n := 2; 2*n < s.from.openPlaces(house); n++ {
		for digits, places := range locked(&sets, n, s.pair) {
			s.try(cost+price(n-1), func(b *board) bool {
				return b.remove(cellsAt(house, places&^roofs), allDigits&^digits)
			})
		}
	}
}

// grave finds the extra candidates without which every cell has two, and every digit two places in each house.
func (b *board) grave() price {
	deadly, roofs, extras := b.nearestGrave()
	best := cheapest{from: b}
	switch {
	case roofs.count() == 0:
		return 0
	case roofs.count() == 1:
		best.try(56, func(b *board) bool { return b.remove(roofs, allDigits&^extras) })
	case extras.count() == 1:
		best.try(57, func(b *board) bool { return b.remove(seenByAll(roofs), extras) })
	}
	for house, places := range housesHolding(roofs) {
		shared := ^extras
		for cell := range roofs.all() {
			shared &= deadly.digits[cell]
		}
		if roofs.count() == 2 && shared.count() == 1 {
			best.try(57, func(b *board) (removed bool) {
				for cell := range roofs.all() {
					removed = b.remove(area{}.with(cell), deadly.digits[cell]&^shared) || removed
				}
				return removed
			})
		}
		best.nakedWith(house, places, extras, 57)
	}
	return best.take()
}

// nearestGrave returns no roofs if the board is not so near a grave.
func (b *board) nearestGrave() (deadly board, roofs area, extras set) {
	deadly, large := *b, b.holding(3, size)
	for house := range houses {
		for digit, places := range &b.places[house] {
			if suspects := cellsAt(house, places).and(large); places.count() != 2 && suspects.count() == 1 {
				deadly.remove(suspects, only(digit))
				roofs, extras = roofs.or(suspects), extras|only(digit)
			}
		}
	}
	for house := range houses {
		notTwo := func(places set) bool { return places != 0 && places.count() != 2 }
		if slices.ContainsFunc(deadly.places[house][:], notTwo) {
			return deadly, area{}, 0
		}
	}
	if deadly.holding(2, 2).count() != b.empty {
		return deadly, area{}, 0
	}
	return deadly, roofs, extras
}
