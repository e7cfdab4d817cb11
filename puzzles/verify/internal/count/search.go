package count

import "context"

// search settles a 9×9, then tries the digits of one cell in turn, each on a copy.
// Which cell it picks changes how long that takes, never the count.
type search struct {
	Result
	guesses  int
	deadEnds [81]uint32 // how often each cell's digits have all failed at once
}

// manyGuesses is more than a puzzle with one solution normally takes.
const manyGuesses = 300

func (s *search) explore(ctx context.Context, n *nine) error {
	pairs, alive := n.settle()
	if !alive {
		return nil
	}
	if n.open.none() {
		s.add(n.text())
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	cell, before := s.branchCell(n, pairs), s.guesses
	at, tried := oneCell(cell), 0
	for d := 0; d < 9 && !s.enough(); d++ {
		if n.possible[d].and(at).none() {
			continue
		}
		guess := *n
		guess.put(d, at)
		s.guesses++
		tried++
		if err := s.explore(ctx, &guess); err != nil {
			return err
		}
	}
	if s.guesses-before == tried {
		s.deadEnds[cell]++
	}
	return nil
}

// branchCell picks, among the cells with two digits if there are any, the one with
// the most open peers, since a guess there tells the most.
//
// A sparse grid can hide a contradiction in a few cells, which that rule would meet
// again under each of billions of guesses elsewhere. So a long search turns to the
// cells where it keeps failing.
func (s *search) branchCell(n *nine, pairs cells) int {
	long := s.guesses > manyGuesses
	if pairs.none() || long {
		pairs = n.open
	}
	var best uint64
	for !pairs.none() {
		var cell int
		cell, pairs = pairs.take()
		score := uint64(table.peers[cell].and(n.open).size())
		if long {
			digits := n.digitsIn(oneCell(cell))
			score += uint64(s.deadEnds[cell]+1) << 16 / (digits * digits)
		}
		best = max(best, score<<7|uint64(cell)) // the cell rides in the low seven bits
	}
	return int(best & 127)
}

func (n *nine) digitsIn(cell cells) (digits uint64) {
	for _, p := range &n.possible {
		digits += uint64(p.and(cell).size())
	}
	return digits
}

func (n *nine) text() []byte {
	text := make([]byte, 81)
	for d, rest := range &n.placed {
		for !rest.none() {
			var cell int
			cell, rest = rest.take()
			text[cell] = '1' + byte(d)
		}
	}
	return text
}
