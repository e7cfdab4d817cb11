package logic

import (
	"fmt"
	"strings"
)

// xChains finds chains on one digit: its strong links are houses with two places for it.
func xChains(b *board, yield visit) bool {
	return chains(b, linkKinds{strongInHouse: true, sameEnds: true}, yield)
}

// xyChains finds chains of cells with two candidates each, which begin and end on one digit.
func xyChains(b *board, yield visit) bool {
	return chains(b, linkKinds{strongInCell: true, sameEnds: true}, yield)
}

// alternatingChains finds chains with links of every kind.
func alternatingChains(b *board, yield visit) bool {
	return chains(b, linkKinds{strongInHouse: true, strongInCell: true, weakInCell: true}, yield)
}

func chainReason(s Step) string {
	say := func(c Candidate, right bool) string {
		if right {
			return fmt.Sprintf("%s is %d", s.shape.CellName(c.Cell), c.Digit)
		}
		return fmt.Sprintf("%s is not %d", s.shape.CellName(c.Cell), c.Digit)
	}
	follows := make([]string, len(s.Links))
	for i, link := range s.Links {
		follows[i] = say(link.To, link.Strong)
	}
	start, end := s.Links[0].From, s.Links[len(s.Links)-1].To
	return fmt.Sprintf("if %s then %s; hence %s or %s",
		say(start, false), strings.Join(follows, ", "), say(start, true), say(end, true))
}
