package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// MaxCandidates is the most puzzles that Candidates makes in one call.
const MaxCandidates = 50

// reroll is the making of a new puzzle for one slot of a stored day.
type reroll struct {
	day   store.Day
	order *order
	entry store.Entry
	err   error
}

// newReroll goes by the slot and the effort target that the day was made for, never by the settings.
func newReroll(day store.Day, slot store.Slot) *reroll {
	return &reroll{day: day, order: newOrder(day.Number, slot, new(runMemory))}
}

// newChoice is newReroll for a puzzle that an editor will choose by its seed, so its recipe must be known beforehand.
// That is the slot's, unless the slot's present puzzle has fallen back on another.
func newChoice(day store.Day, slot store.Slot) *reroll {
	r := newReroll(day, slot)
	r.order.looser = nil
	if present, _ := day.Puzzle(slot.Name); present.Fallback != "" && present.Recipe != nil {
		r.order.loosen(series.Unseeded(*present.Recipe), present.Fallback)
	}
	return r
}

func (r *reroll) place() store.Place { return store.Place{Day: r.day.Number, Slot: r.order.slot.Name} }

// puzzle returns the new puzzle as it would be stored.
func (r *reroll) puzzle() (store.Puzzle, error) {
	if r.err != nil {
		return store.Puzzle{}, fmt.Errorf("day %d: %w", r.day.Number, r.err)
	}
	puzzle, err := r.entry.In(r.order.slot)
	puzzle.Day = r.day.Number
	return puzzle, err
}

// Reroll makes a new puzzle for the slot, or for every slot if that is "", on each day of a span,
// all or none, and returns those days. It passes over days that lack the slot, unless all do.
func (p *Pipeline) Reroll(ctx context.Context, span calendar.Span, slot string, edit Edit) ([]store.Day, error) {
	read := p.wholeSpan
	if edit.SkipAbsent {
		read = p.storedDays
	}
	days, err := read(ctx, span)
	if err != nil {
		return nil, err
	}
	if err := edit.CheckSeen(days); err != nil {
		return nil, err
	}
	var rerolls []*reroll
	var touched []store.Day
	for _, day := range days {
		before := len(rerolls)
		for _, candidate := range day.Slots {
			if (slot == "" || slot == candidate.Name) && !edit.spares(day, candidate.Name) {
				rerolls = append(rerolls, newReroll(day, candidate))
			}
		}
		if len(rerolls) > before {
			touched = append(touched, day)
		}
	}
	if len(touched) == 0 {
		return nil, whyNoReroll(days, slot)
	}
	c, err := begin("reroll", edit, touched...)
	if err != nil {
		return nil, err
	}
	if err := p.makeFresh(ctx, rerolls); err != nil {
		return nil, err
	}
	var changed []store.Day
	err = p.commitRerolls(ctx, c, rerolls, func() (err error) {
		changed, err = p.apply(ctx, c)
		return err
	})
	return changed, err
}

func (e Edit) spares(day store.Day, slot string) bool {
	return e.SpareSealed && day.Seal() != "" || e.SpareBroughtIn && day.BroughtIn(slot)
}

func whyNoReroll(days []store.Day, slot string) (err error) {
	for _, day := range days {
		_, err = slotOf(day, slot)
		if err == nil || slot == "" {
			return errors.New(
				"there is nothing to reroll: each such puzzle was brought in, or its day is locked or released",
			)
		}
	}
	return err
}

// commitRerolls puts the rerolls' puzzles into a change and calls commit. It makes again each puzzle that turns out
// to repeat another.
func (p *Pipeline) commitRerolls(ctx context.Context, c *change, rerolls []*reroll, commit func() error) error {
	for {
		c.placements = nil
		for _, r := range rerolls {
			if _, err := r.puzzle(); err != nil {
				return err
			}
			c.placements = append(c.placements, store.Placement{Place: r.place(), Entry: r.entry})
		}
		err := commit()
		refused, isRepeat := errors.AsType[*store.RepeatError](err)
		if !isRepeat {
			return err
		}
		for _, repeat := range refused.Repeats {
			r := rerolls[slices.IndexFunc(rerolls, func(r *reroll) bool { return r.place() == repeat.Place })]
			r.entry, r.err = p.makeAnother(ctx, p.store, r.order, repeat.TwinName())
		}
	}
}

// makeFresh gives each reroll a puzzle that is neither the slot's present one nor a repeat of any stored.
func (p *Pipeline) makeFresh(ctx context.Context, rerolls []*reroll) error {
	work := func(ctx context.Context, r *reroll) error {
		present, _ := r.day.Puzzle(r.order.slot.Name)
		r.entry, r.err = p.makePuzzle(ctx, p.store, r.order)
		for {
			puzzle, err := r.puzzle()
			if err != nil {
				return err
			}
			twin := r.place().String()
			if puzzle.Fingerprint != present.Fingerprint {
				repeats, err := p.store.Repeats(ctx, []store.Puzzle{puzzle})
				if err != nil || len(repeats) == 0 {
					return err
				}
				twin = repeats[0].TwinName()
			}
			r.entry, r.err = p.makeAnother(ctx, p.store, r.order, twin)
		}
	}
	for err := range ordered.Map(ctx, p.opts.Workers, slices.Values(rerolls), work) {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Candidates makes count puzzles that a reroll of the place could give, and stores nothing.
// Pass the Recipe of one to Choose.
func (p *Pipeline) Candidates(ctx context.Context, place store.Place, count int) ([]store.Puzzle, error) {
	if count < 1 || count > MaxCandidates {
		return nil, fmt.Errorf("%d candidates: want 1 to %d", count, MaxCandidates)
	}
	day, slot, err := p.slotAt(ctx, place)
	if err != nil {
		return nil, err
	}
	rerolls := make([]*reroll, count)
	for i := range rerolls {
		rerolls[i] = newChoice(day, slot)
	}
	if err := p.makeFresh(ctx, rerolls); err != nil {
		return nil, err
	}
	candidates := make([]store.Puzzle, count)
	for i, r := range rerolls {
		candidates[i], err = r.puzzle()
		if err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

// Choose rerolls a place to the candidate with that recipe, which it makes and verifies again, and
// returns the day. The recipe must be the slot's, with a seed that no code leads to. One that holds
// nothing but a seed is taken to be the slot's.
func (p *Pipeline) Choose(ctx context.Context, place store.Place, recipe puzzles.Recipe, edit Edit) (store.Day, error) {
	c, slot, err := p.beginAt(ctx, "reroll", place, edit)
	if err != nil {
		return store.Day{}, err
	}
	entry, err := p.remakeChosen(ctx, newChoice(c.basis[0], slot).order, recipe)
	if err != nil {
		return store.Day{}, fmt.Errorf("%v: %w", place, err)
	}
	c.place(place.Day, place.Slot, entry, nil)
	return only(p.apply(ctx, c))
}

// slotRecipe returns the slot's recipe with the chosen one's seed, if they agree in all else.
func slotRecipe(slot store.Slot, chosen puzzles.Recipe) (puzzles.Recipe, error) {
	if chosen.Seed < puzzles.CodeSeeds {
		return chosen, fmt.Errorf(
			"seed %d has a code, by which anyone could make the puzzle early: choose a candidate's seed", chosen.Seed,
		)
	}
	recipe := slot.Recipe
	recipe.Version, recipe.Seed = chosen.Version, chosen.Seed
	recipe, err := recipe.Normalize()
	if err != nil || series.Unseeded(chosen) == (puzzles.Recipe{}) {
		return recipe, err
	}
	chosen, err = chosen.Normalize()
	if err != nil || chosen != recipe {
		return chosen, fmt.Errorf("the recipe is not one of slot %s: choose among its candidates", slot.Name)
	}
	return recipe, nil
}

// Candidate returns again the candidate of a place that has that seed, and stores nothing.
func (p *Pipeline) Candidate(ctx context.Context, place store.Place, seed uint64) (store.Puzzle, error) {
	day, slot, err := p.slotAt(ctx, place)
	if err != nil {
		return store.Puzzle{}, err
	}
	r := newChoice(day, slot)
	r.entry, r.err = p.remakeChosen(ctx, r.order, puzzles.Recipe{Seed: seed})
	return r.puzzle()
}

func (p *Pipeline) remakeChosen(ctx context.Context, o *order, recipe puzzles.Recipe) (store.Entry, error) {
	recipe, err := slotRecipe(o.making, recipe)
	if err != nil {
		return store.Entry{}, err
	}
	made, err := p.attempt(ctx, recipe)
	return o.entry(made), cmp.Or(err, made.rejection)
}
