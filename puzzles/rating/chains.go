package rating

// chainKinds are the unbranched chains. A chain leads from a fact to its opposite, and a cycle back to itself.
// The scale knows no chain of links in cells alone: it counts as a mixed one.
var chainKinds = []struct {
	links
	cycle, chain price
}{{links{inHouse: true}, 65, 66}, {links{inCell: true}, 65, 70}, {links{true, true}, 70, 70}}

func (b *board) chains() price {
	s := chainSearch{conclusions: conclusions{board: b}}
	for _, kind := range chainKinds {
		for cell, digits := range &b.digits {
			for digit := range digits.all() {
				if kind.inHouse || digits.count() == 2 {
					s.from(on(cell, digit), kind.links, kind.cycle, kind.chain)
				}
				if kind.inHouse {
					s.from(off(cell, digit), kind.links, kind.cycle, kind.chain)
				}
			}
		}
	}
	return s.take()
}

type chainSearch struct {
	conclusions
	parent [facts]fact
	length [facts]int
	queue  []fact
}

// from searches breadth first, so it meets each fact by a shortest chain.
func (s *chainSearch) from(source fact, l links, cycle, chain price) {
	var met factSet
	met.add(source)
	s.queue = append(s.queue[:0], source)
	s.length[source] = 1
	for i := 0; i < len(s.queue) && s.wants(cycle+lengthPrice(s.length[s.queue[i]])); i++ {
		f := s.queue[i]
		s.follow(f, l, func(next fact, _ int) bool {
			if next == source.not() {
				s.offer(next, chain+lengthPrice(s.length[f]+1))
			} else if source.isOn() && f.isOn() && f != source {
				s.closeCycle(source, f, next, l, cycle)
			}
			if !met.has(next) {
				met.add(next)
				s.queue = append(s.queue, next)
				s.parent[next] = f
				s.length[next] = s.length[f] + 1
			}
			return true
		})
	}
}

// closeCycle looks for a link from last, which follows the chain to tip, back to the source. Either all of a cycle's
// facts hold or all their opposites, so a digit goes from each other cell that sees it both on and off.
func (s *chainSearch) closeCycle(source, tip, last fact, l links, cycle price) {
	sameCell := last.cell() == source.cell()
	sameDigitInPeer := last.digit() == source.digit() && grid.peers[source.cell()].has(last.cell())
	if !sameCell && !sameDigitInPeer {
		return
	}
	missesSource := s.follow(last, l, func(next fact, _ int) bool { return next != source })
	if missesSource {
		return
	}
	var seen [2][size]area // the cells that see each digit off, and on
	seen[0][last.digit()] = grid.peers[last.cell()]
	within := area{}.with(last.cell())
	for f, left := tip, s.length[tip]; left > 0; f, left = s.parent[f], left-1 {
		if f == last {
			return
		}
		seen[f&1][f.digit()] = seen[f&1][f.digit()].or(grid.peers[f.cell()])
		within = within.with(f.cell())
	}
	for digit := range size {
		for cell := range seen[0][digit].and(seen[1][digit]).and(s.where[digit]).without(within).all() {
			s.offer(off(cell, digit), cycle+lengthPrice(s.length[tip]+1))
		}
	}
}
