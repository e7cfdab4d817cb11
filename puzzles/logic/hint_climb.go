package logic

import (
	"slices"
	"sync"

	"github.com/gridpress/gridpress/puzzles"
)

// advancedLevels has the techniques that each adds, lowest level first.
var advancedLevels = sync.OnceValue(func() (levels [][]*technique) {
	for _, level := range puzzles.Extended.Levels() {
		if level.Advanced() {
			others := func(t puzzles.Technique) bool { return puzzles.Extended.LevelOf(t) != level }
			levels = append(levels, lookUp(nil, slices.DeleteFunc(puzzles.Extended.Techniques(level), others)...))
		}
	}
	return levels
})

// maxLooks is how many instances of a technique, shortest first, are tried for one that opens a single.
const maxLooks = 40

// climb is the search of the extended ladder, whose chains are too many to try in every order. It takes
// the basic steps, and an advanced one wherever they run out, until a single opens; then it prunes the way.
func (h *hintSearch) climb() []Step {
	b, taken, climbed := h.start, []Step(nil), false
	for b.next(h.placing) == nil {
		s := b.next(h.eliminating)
		for _, techniques := range advancedLevels() {
			if s == nil && h.ctx.Err() == nil {
				s, climbed = h.maxUseful(&b, techniques), true
			}
		}
		if s == nil || h.ctx.Err() != nil {
			return nil
		}
		taken = append(taken, s.clone())
		b.apply(s)
	}
	if !climbed {
		return h.shortest()
	}
	return h.bestSingle(b, taken)
}

// maxUseful returns the first instance that opens a single, else the first of all, or nil.
func (h *hintSearch) maxUseful(b *board, techniques []*technique) (best *Step) {
	scratch := b.step.clone()
	for _, t := range techniques {
		looks, opens := 0, false
		b.find(t, func(s *Step) bool {
			after := *b
			after.step = &scratch
			after.apply(s)
			opens = after.next(h.placing) != nil
			if opens || best == nil {
				kept := s.clone()
				best = &kept
			}
			looks++
			return !opens && looks < maxLooks
		})
		if opens {
			break
		}
	}
	return best
}
