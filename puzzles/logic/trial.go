package logic

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// trials finds a candidate from which singles alone lead to a contradiction.
func trials(b *board, yield visit) bool {
	supposed := new(board)
	for cell, marks := range b.marks[:b.cells] {
		for digit := range marks.all {
			supposition := Candidate{cell, digit}
			*supposed = *b
			supposed.place(supposition)
			supposed.advance(singles)
			if _, broken := supposed.contradiction(); !broken {
				continue
			}
			chain, end := chainFrom(b, supposition)
			s := b.step.begin()
			s.Technique = puzzles.Trial // the singles have used the step since
			s.Cells = append(s.Cells, cell)
			s.Digits = append(s.Digits, digit)
			s.Chain = append(s.Chain, chain...)
			s.Contradiction = end
			b.eliminate(cell, only(digit))
			if !yield(s) {
				return false
			}
		}
	}
	return true
}

// chainFrom follows a supposition that is known to fail as far as its first contradiction.
func chainFrom(b *board, supposition Candidate) ([]Move, Contradiction) {
	chain := []Move{{Candidate: supposition, Technique: puzzles.Trial}}
	supposed := *b
	supposed.place(supposition)
	end, broken := supposed.contradiction()
	for !broken {
		s := supposed.next(singles)
		move := Move{Candidate: s.Placements[0], Technique: s.Technique}
		if len(s.Houses) > 0 {
			move.House = s.Houses[0]
		}
		chain = append(chain, move)
		supposed.place(move.Candidate)
		end, broken = supposed.contradiction()
	}
	return shorten(b, chain, end)
}

// shorten drops each move that a chain's contradiction can do without.
func shorten(b *board, chain []Move, end Contradiction) ([]Move, Contradiction) {
	for i := len(chain) - 1; i > 0; i-- {
		shorter := slices.Delete(slices.Clone(chain), i, i+1)
		if sameEnd, ok := followChain(*b, shorter); ok {
			chain, end = shorter, sameEnd
		}
	}
	return chain, end
}

// followChain plays a chain on a copy of the board, naming again the single that
// forces each move. It fails unless all are forced and they end in a contradiction.
func followChain(b board, chain []Move) (Contradiction, bool) {
	b.place(chain[0].Candidate)
	for i := 1; i < len(chain); i++ {
		if !b.explainMove(&chain[i]) {
			return Contradiction{}, false
		}
		b.place(chain[i].Candidate)
	}
	return b.contradiction()
}

func (b *board) explainMove(m *Move) bool {
	if b.marks[m.Cell] == only(m.Digit) {
		m.Technique, m.House = puzzles.NakedSingle, House{}
		return true
	}
	within := b.within[m.Cell]
	for i := range within {
		// Boxes come before rows and columns, as for any hidden single.
		if h := &b.houses[within[(i+2)%len(within)]]; b.marks[m.Cell].has(m.Digit) && b.places(h, m.Digit).single() {
			m.Technique, m.House = puzzles.HiddenSingle, h.House
			return true
		}
	}
	return false
}

func trialReason(w wording) string {
	sentences := []string{w.candidate("step.suppose", w.Chain[0].Candidate)}
	var forced []string
	for _, move := range w.Chain[1:] {
		forced = append(forced, w.candidate("step.move", move.Candidate))
	}
	if len(forced) > 0 {
		sentences = append(sentences, w.Say("step.forces", "moves", w.Commas(forced)))
	}
	if end := w.Contradiction; end.Digit != 0 {
		sentences = append(sentences, w.Say("step.no-place", "digit", end.Digit, "house", w.houseName(end.House)))
	} else {
		sentences = append(sentences, w.Say("step.no-candidate", "cell", w.cellName(end.Cell)))
	}
	return w.Sentences(sentences...)
}
