package logic

// finnedFish finds n lines that would be a fish but for some further places, the fins. Either a fin
// has the digit or the fish holds, so of the fish's eliminations those that see every fin stand.
// A line may have only one place beside its fins, which some call sashimi.
func finnedFish(b *board, n int, yield visit) bool {
	where := b.cellsByDigit()
	for digit := range b.digits.all {
		rows := appendLineSets(make([]lineSet, 0, maxLineSets), b.rows, where[digit], n, lineSet{})
		columns := appendLineSets(make([]lineSet, 0, maxLineSets), b.columns, where[digit], n, lineSet{})
		if !finnedFishOn(b, digit, rows, columns, yield) || !finnedFishOn(b, digit, columns, rows, yield) {
			return false
		}
	}
	return true
}

// lineSet is some parallel lines, with a digit's places in them.
type lineSet struct {
	ids    uint32
	places cellSet
}

// maxLineSets is the ways to choose three of nine.
const maxLineSets = 84

// appendLineSets lists each way to add n of the lines that have places to those chosen.
func appendLineSets(sets []lineSet, lines []house, places cellSet, n int, chosen lineSet) []lineSet {
	if n == 0 {
		return append(sets, chosen)
	}
	for i := range lines {
		if here := places.and(lines[i].members); !here.none() {
			withLine := lineSet{chosen.ids | 1<<lines[i].id, chosen.places.or(here)}
			sets = appendLineSets(sets, lines[i+1:], places, n-1, withLine)
		}
	}
	return sets
}

func finnedFishOn(b *board, digit int, bases, covers []lineSet, yield visit) bool {
	for _, base := range bases {
		for _, cover := range covers {
			fins := base.places.without(cover.places)
			if fins.none() {
				continue
			}
			targets := b.seeingAll(cover.places.without(base.places), fins)
			if targets.none() {
				continue
			}
			s := b.step.begin()
			s.Cells = base.places.without(fins).appendTo(s.Cells)
			s.Others = fins.appendTo(s.Others)
			s.Digits = append(s.Digits, digit)
			for _, ids := range [2]uint32{base.ids, cover.ids} {
				for i := range b.lines {
					if ids>>i&1 != 0 {
						s.Houses = append(s.Houses, b.lines[i].House)
					}
				}
			}
			b.eliminateFrom(targets, digit)
			if len(s.Cells) > 0 && !yield(s) {
				return false
			}
		}
	}
	return true
}

func finnedFishReason(w wording) string {
	bases, covers := w.houseHalves()
	fins := w.Or(w.cellNames(w.Others))
	return w.Say("step.finned", "bases", bases, "covers", covers, "digit", w.Digits[0], "fins", fins)
}
