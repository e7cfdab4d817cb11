package logic

import (
	"context"
	"math"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// hintSearch looks for the fewest eliminating steps that open a single.
//
// Most positions need one or two, so every sequence of up to exhaustiveSteps is
// tried, shortest and cheapest first. Past that, all open steps are applied in
// rounds until singles appear, and each single's way is pruned to what it needs.
// A trial is the last resort: it is used only when a round finds nothing else.
type hintSearch struct {
	ctx                  context.Context
	start                board
	placing, eliminating []*technique
	// tries is how many more sequences may be tried.
	tries int
}

const (
	exhaustiveSteps = 3
	// variantTries bounds the sequences under a variant's rules, where a bare grid can have a hundred open steps.
	variantTries = 3000
)

func (h *hintSearch) shortest() []Step {
	patterns := slices.DeleteFunc(slices.Clone(h.eliminating), func(t *technique) bool {
		return t.name == puzzles.Trial
	})
	h.tries = math.MaxInt
	if h.start.rules != "" {
		h.tries = variantTries
	}
	for depth := 1; depth <= exhaustiveSteps; depth++ {
		if way := h.within(h.start, patterns, depth); way != nil {
			return h.prune(way)
		}
	}
	b, taken := h.start, []Step(nil)
	for b.next(h.placing) == nil {
		round := b.instances(patterns)
		if len(round) == 0 && len(patterns) < len(h.eliminating) {
			round = h.bestTrial(b)
		}
		if len(round) == 0 || h.ctx.Err() != nil {
			return nil
		}
		for _, s := range round {
			// Instances overlap, so one may have nothing left to do when its turn comes.
			s.Eliminations = slices.DeleteFunc(s.Eliminations, func(c Candidate) bool {
				return !b.marks[c.Cell].has(c.Digit)
			})
			if len(s.Eliminations) > 0 && b.holds(&s) {
				b.apply(&s)
				taken = append(taken, s)
			}
		}
	}
	return h.bestSingle(b, taken)
}

// bestSingle returns the shortest way, out of the steps taken, to any single on the board that they leave.
func (h *hintSearch) bestSingle(b board, taken []Step) (best []Step) {
	for _, single := range b.instances(h.placing) {
		if way := h.prune(append(slices.Clone(taken), single)); best == nil || len(way) < len(best) {
			best = way
		}
	}
	return best
}

// instances collects all that some techniques find.
func (b *board) instances(techniques []*technique) []Step {
	var steps []Step
	for _, t := range techniques {
		b.find(t, func(s *Step) bool {
			steps = append(steps, s.clone())
			return true
		})
	}
	return steps
}

// within returns the first way to a single through exactly depth eliminating steps.
func (h *hintSearch) within(b board, techniques []*technique, depth int) []Step {
	if depth == 0 {
		if s := b.next(h.placing); s != nil {
			return []Step{s.clone()}
		}
		return nil
	}
	for _, s := range b.instances(techniques) {
		h.tries--
		if h.tries < 0 || h.ctx.Err() != nil {
			break
		}
		after := b
		after.apply(&s)
		if rest := h.within(after, techniques, depth-1); rest != nil {
			return append([]Step{s}, rest...)
		}
	}
	return nil
}

// bestTrial returns the shortest trial that opens a single, else the shortest of all.
func (h *hintSearch) bestTrial(b board) []Step {
	all := b.instances(lookUp(nil, puzzles.Trial))
	slices.SortStableFunc(all, func(x, y Step) int { return len(x.Chain) - len(y.Chain) })
	for i := range all {
		after := b
		after.apply(&all[i])
		if after.next(h.placing) != nil {
			return all[i : i+1]
		}
	}
	return all[:min(len(all), 1)]
}

// prune drops every step, then every elimination, that the way can do without.
func (h *hintSearch) prune(way []Step) []Step {
	for shrunk := true; shrunk && h.ctx.Err() == nil; {
		shrunk = false
		for i := len(way) - 2; i >= 0; i-- {
			if shorter := slices.Delete(slices.Clone(way), i, i+1); h.leadsToPlacement(shorter) {
				way, shrunk = shorter, true
			}
		}
		for i := range way {
			for j := len(way[i].Eliminations) - 1; j >= 0; j-- {
				all := way[i].Eliminations
				way[i].Eliminations = slices.Delete(slices.Clone(all), j, j+1)
				if h.leadsToPlacement(way) {
					shrunk = true
				} else {
					way[i].Eliminations = all
				}
			}
		}
	}
	return h.restate(way)
}

// leadsToPlacement replays a way, and reports whether each step still holds in its turn.
// Once the context has ended none does, so that pruning stops.
func (h *hintSearch) leadsToPlacement(way []Step) bool {
	b := h.start
	for i := range way {
		if h.ctx.Err() != nil || !b.holds(&way[i]) {
			return false
		}
		b.apply(&way[i])
	}
	return true
}

// restate words each step for the board on which the pruned way meets it, where
// a pattern may have other cells than it had, or a chain other reasons.
func (h *hintSearch) restate(way []Step) []Step {
	b := h.start
	for i := range way {
		s := &way[i]
		if s.Technique == puzzles.Trial {
			s.Contradiction, _ = followChain(b, s.Chain)
		} else if now := b.rediscover(s); now != nil {
			needed := s.Eliminations
			*s = now.clone()
			s.Eliminations = needed
		}
		b.apply(s)
	}
	return way
}

// holds reports whether a step's pattern is on the board, and justifies all that the step does.
func (b *board) holds(s *Step) bool {
	if len(s.Chain) > 0 {
		_, ok := followChain(*b, slices.Clone(s.Chain))
		return ok
	}
	return b.rediscover(s) != nil
}

// rediscover finds an instance of the step's technique, in the same houses, that does all that it does.
func (b *board) rediscover(s *Step) *Step {
	differs := func(found *Step) bool {
		spared := func(c Candidate) bool { return !slices.Contains(found.Eliminations, c) }
		return !slices.Equal(found.Houses, s.Houses) || !slices.Equal(found.Placements, s.Placements) ||
			slices.ContainsFunc(s.Eliminations, spared)
	}
	if found, known := b.retrace(s); known {
		if found == nil || differs(found) {
			return nil
		}
		return found
	}
	b.focus = s.source
	missed := b.find(byName[s.Technique], differs)
	b.focus = 0
	if missed {
		return nil
	}
	return b.step
}

// retrace writes a step anew from its own pattern, or gives nil if that is not on the board.
// It knows the techniques whose instances are too many to search again.
func (b *board) retrace(s *Step) (found *Step, known bool) {
	switch s.Technique {
	case puzzles.XChain, puzzles.XYChain, puzzles.AIC:
		chain := []Candidate{s.Links[0].From}
		for _, link := range s.Links {
			chain = append(chain, link.To)
			if link.Strong && !b.isStrong(link.From, link.To) {
				return nil, true
			}
		}
		b.step.Technique = s.Technique
		return b.writeChain(chain...), true
	case puzzles.ALSXZ:
		return b.sameSets(s), true
	case puzzles.ForcingChain:
		chain := slices.Clone(s.Chain)
		if end, ok := followChain(*b, chain); ok {
			return b.writeForcing(chain, end), true
		}
		return nil, true
	default:
		return nil, false
	}
}
