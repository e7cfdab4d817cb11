package logic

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

func chainReason(w wording) string {
	var follows []string
	for _, link := range w.Links {
		key := "step.wrong"
		if link.Strong {
			key = "step.right"
		}
		follows = append(follows, w.candidate(key, link.To))
	}
	start, end := w.Links[0].From, w.Links[len(w.Links)-1].To
	return w.Say("step.chain",
		"cell", w.cellName(start.Cell), "digit", start.Digit,
		"links", w.Commas(follows),
		"end", w.cellName(end.Cell), "last", end.Digit)
}
