package pipeline

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/rating"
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
	slot  store.Slot
	best  attempted
	merit pick.Merit
	// made counts the candidates that could be picked, and repeats those that could not.
	made, repeats int
	fits, work    int
}

func (p *pool) judge(ctx context.Context, candidate attempted) pick.Merit {
	if p.slot.Candidates == 0 {
		return pick.Merit{}
	}
	givens := candidate.puzzle.Givens()
	return pick.Judge(p.slot, pick.Candidate{
		Givens:     givens,
		Techniques: candidate.puzzle.Techniques(),
		Effort:     candidate.puzzle.EffortUnder(effort.Latest),
		Rating: func() float64 {
			rated, _ := rating.Of(ctx, givens) // only a standard 9×9 is asked for one
			return rated
		},
	})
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

// pickPuzzle makes a pool of verified puzzles, and picks the best that is no repeat.
// A slot with no pool takes the first such puzzle.
func (p *Pipeline) pickPuzzle(ctx context.Context, past pastPuzzles, o *order) (attempted, error) {
	found := pool{slot: o.making}
	var lastTwin store.Place
	for !found.isFull() {
		candidate, err := p.makeCandidate(ctx, o)
		if errors.Is(err, generate.ErrExhausted) && found.made > 0 {
			break // a rare recipe: one puzzle is enough to fill the slot
		} else if err != nil {
			return attempted{}, err
		}
		found.work += workOf(o.making.Recipe, candidate.making.Removals)
		merit := found.judge(ctx, candidate)
		if found.made == 0 || merit.Beats(found.merit) {
			repeats, err := o.repeatsOf(ctx, past, candidate.puzzle.Givens())
			if err != nil {
				return attempted{}, err
			}
			if len(repeats) > 0 {
				lastTwin = repeats[0].Twin
				found.repeats++
				o.cost.Repeats++
				continue
			}
			found.best, found.merit = candidate, merit
		}
		found.made++
		if merit.Fits() {
			found.fits++
		}
	}
	if found.made == 0 {
		return attempted{}, o.onlyRepeats(found.repeats, lastTwin)
	}
	if !found.merit.OnTarget() {
		p.opts.Logger.WarnContext(ctx, "no candidate is near enough to the target, so the nearest is taken",
			"slot", o.slot.Name, "effort", found.best.puzzle.EffortUnder(effort.Latest), "target", o.slot.EffortTarget)
	}
	if o.making.Candidates > 0 {
		found.best.making.Pool = found.made
	}
	return found.best, nil
}

// repeatsOf asks only about small grids. A 9×9 repeats so seldom that the database's refusal is check enough.
func (o *order) repeatsOf(ctx context.Context, past pastPuzzles, givens puzzles.Grid) ([]store.Repeat, error) {
	if givens.Shape() == puzzles.Shape9 {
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
		Techniques: puzzle.Techniques,
		Effort:     puzzle.Effort,
		Rating:     func() float64 { return puzzle.Rating },
	})...)
}
