package generate

import "github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"

// largestTrap keeps the list of traps short: a larger one is seldom left without a clue again.
const largestTrap = 16

// grade asks the judge, unless the answer is known. A trap is a set of cells that
// the level leaves open on this grid. Fewer clues never help, so whatever has no
// clue in a trap is too hard.
func (s *search) grade(clues, removed bitboard.Set, from int) int {
	s.verdicts++
	for _, trap := range s.traps {
		if !trap.Meets(clues) {
			return tooHard
		}
	}
	band, open := s.judge.grade(clues, removed, from)
	if band == tooHard && open.Count() <= largestTrap {
		s.traps = append(s.traps, open)
	}
	return band
}

// appendSwaps appends traps that need no solving: the cells in which two digits could change places,
// and give a second solution under the standard rules.
func (l *layout) appendSwaps(traps []bitboard.Set, d *digits) []bitboard.Set {
	var cellsOf [10]bitboard.Set
	for cell := range l.everyCell.All {
		cellsOf[d[cell]] = cellsOf[d[cell]].Or(bitboard.Cell(cell))
	}
	for a := 1; a < l.shape.Size(); a++ {
		for b := a + 1; b <= l.shape.Size(); b++ {
			for rest := cellsOf[a].Or(cellsOf[b]); !rest.Empty(); {
				swap := l.linkedToFirst(rest)
				traps, rest = append(traps, swap), rest.Without(swap)
			}
		}
	}
	return traps
}

// linkedToFirst returns those of some cells that the first reaches from peer to peer.
func (l *layout) linkedToFirst(cells bitboard.Set) bitboard.Set {
	cell, _ := cells.Take()
	linked := bitboard.Cell(cell)
	for unvisited := linked; !unvisited.Empty(); {
		cell, unvisited = unvisited.Take()
		more := l.peers[cell].And(cells).Without(linked)
		linked, unvisited = linked.Or(more), unvisited.Or(more)
	}
	return linked
}
