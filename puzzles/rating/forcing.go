package rating

// forcing is a kind of branched chain. A dynamic one remembers what it has turned off, and so finds new last places.
type forcing struct {
	base              price
	dynamic, oneDigit bool
}

// branch is all that follows from one supposition, up to any contradiction.
type branch struct {
	supposed fact
	holds    factSet
	// reason is the fact that turned another off, or the cause that turned it on.
	reason [facts]int16
	// contradiction is a fact that follows though its opposite holds, or else -1.
	contradiction fact
}

type forcingSearch struct {
	forcing
	conclusions
	branches [facts]*branch
}

func (kind forcing) find(b *board) price {
	s := forcingSearch{forcing: kind, conclusions: conclusions{board: b}}
	for cell, digits := range &b.digits {
		var ways []fact
		for digit := range digits.all() {
			ways = append(ways, on(cell, digit))
			if kind.dynamic {
				s.refute(on(cell, digit))
				s.refute(off(cell, digit))
			}
			if kind.dynamic && digits.count() > 2 {
				s.agree(on(cell, digit), off(cell, digit))
			}
		}
		s.agree(ways...)
	}
	for house := range houses {
		for digit, places := range &b.places[house] {
			var ways []fact
			for place := range places.all() {
				ways = append(ways, on(grid.cellsOf[house][place], digit))
			}
			s.agree(ways...)
		}
	}
	return s.take()
}

func (s *forcingSearch) refute(supposed fact) {
	if b := s.suppose(supposed); b.contradiction >= 0 {
		s.offer(supposed.not(), s.base+lengthPrice(s.support(b, b.contradiction)+s.support(b, b.contradiction.not())))
	}
}

// agree concludes what follows from each of some facts, of which one must hold.
func (s *forcingSearch) agree(ways ...fact) {
	if len(ways) < 2 || s.oneDigit {
		return
	}
	common := s.suppose(ways[0]).holds
	for _, way := range ways[1:] {
		common.keep(&s.suppose(way).holds)
	}
	for conclusion := range common.all {
		support := 0
		for _, way := range ways {
			if s.wants(s.base + lengthPrice(support)) {
				support += s.support(s.branches[way], conclusion)
			}
		}
		s.offer(conclusion, s.base+lengthPrice(support))
	}
}

// suppose follows what is on before what is off, each in the order met.
func (s *forcingSearch) suppose(supposed fact) *branch {
	if s.branches[supposed] != nil {
		return s.branches[supposed]
	}
	b, left := &branch{supposed: supposed, contradiction: -1}, s.marks
	s.branches[supposed] = b
	var queues [2][]fact // of the facts that are off, and on
	b.holds.add(supposed)
	queues[supposed&1] = append(queues[supposed&1], supposed)
	for b.contradiction < 0 && len(queues[0])+len(queues[1]) > 0 {
		queue := &queues[1]
		if len(*queue) == 0 {
			queue = &queues[0]
		}
		f := (*queue)[0]
		*queue = (*queue)[1:]
		left.follow(f, links{inCell: !s.oneDigit, inHouse: true}, func(next fact, cause int) bool {
			if b.holds.has(next) {
				return true
			}
			b.reason[next] = int16(f)
			if next.isOn() {
				b.reason[next] = int16(cause)
			}
			if b.holds.has(next.not()) {
				b.contradiction = next
				return false
			}
			b.holds.add(next)
			queues[next&1] = append(queues[next&1], next)
			return true
		})
		if s.dynamic && !f.isOn() {
			left.drop(f.cell(), f.digit())
		}
	}
	return b
}

// support counts a fact and all that it rests on in a branch.
func (s *forcingSearch) support(b *branch, conclusion fact) int {
	return s.countUnseen(b, conclusion, new(factSet))
}

func (s *forcingSearch) countUnseen(b *branch, f fact, seen *factSet) int {
	if seen.has(f) {
		return 0
	}
	seen.add(f)
	count, reason := 1, int(b.reason[f])
	switch {
	case f == b.supposed:
	case !f.isOn():
		count += s.countUnseen(b, fact(reason), seen)
	case reason == byCell:
		for digit := range (s.digits[f.cell()] &^ only(f.digit())).all() {
			count += s.countUnseen(b, off(f.cell(), digit), seen)
		}
	default:
		for place := range s.places[reason][f.digit()].all() {
			if cell := grid.cellsOf[reason][place]; cell != f.cell() {
				count += s.countUnseen(b, off(cell, f.digit()), seen)
			}
		}
	}
	return count
}
