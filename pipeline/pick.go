package pipeline

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

// Work is counted in the generator's removals, of which a million take about a second.
const (
	// While a puzzle is cheap, a pool goes on to find more that fit, to choose among for their looks.
	workForLooks = 1000
	// With none that fits, a pool gives up after so many puzzles or so much work.
	maxMade, maxWork = 5000, 4_000_000
	// It also gives up once so many puzzles that it would have picked have turned out to be repeats.
	maxPassedOver = 100
)

// workOf allows for the recipes whose removals are costly, or few for their time.
func workOf(recipe puzzles.Recipe, removals int) int {
	switch {
	case recipe.Variant == puzzles.VariantKiller:
		return 600 * max(removals, 20)
	case recipe.Variant != "" || recipe.Level == puzzles.Evil || recipe.Level.Advanced():
		return 30 * removals
	}
	return removals + 100
}

// pool is the search for one slot's puzzle.
type pool struct {
	slot       store.Slot
	best       candidate
	bestJudged pick.Candidate
	merit      pick.Merit
	// made counts the candidates that could be picked, and repeats those that could not.
	made, repeats int
	fits, work    int
	lastTwin      string
}

// judge returns a candidate's merit, or less if that is sure to be below the best's.
func (p *pool) judge(c pick.Candidate) pick.Merit {
	if p.slot.Candidates == 0 {
		return pick.Merit{}
	}
	if p.made > 0 && pick.MustLose(p.slot, c, p.merit) {
		return pick.Lost()
	}
	return pick.Judge(p.slot, c)
}

func (p *pool) isFull() bool {
	size := p.slot.Candidates
	switch {
	case p.made >= maxMade || p.work >= maxWork || p.repeats >= maxPassedOver:
		return true
	case p.fits == 0:
		return false
	case p.work >= size*workForLooks*10: // a costly recipe takes the first that fits
		return true
	}
	return p.made >= size && (!pick.HasLooks(p.slot.Recipe) || p.fits >= size || p.work >= size*workForLooks)
}

// pickPuzzle picks a slot's puzzle and has it verified. Only the winner of a pool needs that.
func (p *Pipeline) pickPuzzle(ctx context.Context, past pastPuzzles, o *order) (attempted, error) {
	for rejections := 1; ; rejections++ {
		found, err := p.fillPool(ctx, past, o)
		if err != nil {
			return attempted{}, err
		}
		made := p.verify(ctx, found.best)
		if err := ctx.Err(); err != nil {
			return attempted{}, fmt.Errorf("slot %s: %w", o.slot.Name, err)
		}
		if made.rejection != nil {
			o.cost.Rejected++
			if rejections == maxRejections {
				return attempted{}, fmt.Errorf("slot %s: %w", o.slot.Name, tooManyRejections(made.rejection))
			}
			continue
		}
		if !found.merit.OnTarget() {
			p.opts.Logger.WarnContext(ctx, "no candidate is near enough to the target, so the nearest is taken",
				"slot", o.slot.Name, "effort", made.puzzle.Effort(), "target", o.slot.EffortTarget)
		}
		if o.making.Candidates > 0 {
			made.making.Pool = found.made
		}
		return made, nil
	}
}

// fillPool makes candidates, and keeps the best that is no repeat. A slot with no pool takes the first such one.
func (p *Pipeline) fillPool(ctx context.Context, past pastPuzzles, o *order) (pool, error) {
	found := pool{slot: o.making}
	for !found.isFull() {
		next, err := p.nextCandidate(ctx, o)
		if errors.Is(err, generate.ErrExhausted) && found.made > 0 {
			break // a rare recipe: one puzzle is enough to fill the slot
		} else if err != nil {
			return found, fmt.Errorf("slot %s: %w", o.slot.Name, err)
		}
		if err := found.add(ctx, past, o, next); err != nil {
			return found, err
		}
	}
	if found.made == 0 {
		return found, o.onlyRepeats(found.repeats, found.lastTwin)
	}
	return found, nil
}

// nextCandidate takes a spare that has the day's technique, or else makes a puzzle.
func (p *Pipeline) nextCandidate(ctx context.Context, o *order) (candidate, error) {
	if spare, ok := o.spares.take(o.making.Recipe, o.making.Turn); ok {
		return spare, ctx.Err()
	}
	made, err := p.generate(ctx, p.seeded(o.making.Recipe))
	o.cost.Tries += made.making.Grids
	return made, err
}

// add counts a candidate, and keeps it if it is the best so far and no repeat.
func (p *pool) add(ctx context.Context, past pastPuzzles, o *order, next candidate) error {
	p.work += workOf(next.recipe, next.making.Removals)
	judged := next.judged(ctx)
	merit := p.judge(judged)
	if p.made == 0 || merit.Beats(p.merit) {
		repeats, err := o.repeatsOf(ctx, past, next.givens)
		if err != nil {
			return err
		}
		if len(repeats) > 0 {
			p.lastTwin = repeats[0].TwinName()
			p.repeats++
			o.cost.Repeats++
			return nil
		}
		if p.made > 0 {
			o.spares.offer(p.slot, p.best, p.bestJudged)
		}
		p.best, p.bestJudged, p.merit = next, judged, merit
	} else {
		o.spares.offer(p.slot, next, judged)
	}
	p.made++
	if merit.Fits() {
		p.fits++
	}
	return nil
}

// repeatsOf asks only about small grids. A 9×9 repeats so seldom that the database's refusal is check enough.
func (o *order) repeatsOf(ctx context.Context, past pastPuzzles, givens puzzles.Grid) ([]store.Repeat, error) {
	if givens.Shape() != puzzles.Shape6 && givens.Shape() != puzzles.Shape4 {
		return nil, nil
	}
	return past.Repeats(ctx, []store.Puzzle{{
		Day: o.day, Slot: o.slot.Name, Shape: givens.Shape(), Givens: givens.String(),
		Rules: store.Rules(givens.RulesText()), Fingerprint: store.Fingerprint(givens),
	}})
}

// Why says in a few sentences why a puzzle was picked for its slot, or nothing if it was not picked.
func Why(slot store.Slot, puzzle store.Puzzle) (reasons []string) {
	givens, _, err := puzzle.Grids()
	if err != nil || puzzle.Recipe == nil || slot.Candidates == 0 {
		return nil
	}
	if pool := puzzle.Making.Pool; pool > 1 && pick.HasLooks(*puzzle.Recipe) {
		reasons = append(reasons, fmt.Sprintf("Picked from %d, by fit and then by look.", pool))
	} else if pool > 0 {
		reasons = append(reasons, fmt.Sprintf("Picked from %d.", pool))
	}
	return append(reasons, pick.Why(slot, pick.Candidate{
		Givens:     givens,
		Techniques: func() map[puzzles.Technique]int { return puzzle.Techniques },
		Effort:     func() float64 { return puzzle.Effort },
		Rating:     func() float64 { return puzzle.Rating },
	})...)
}
