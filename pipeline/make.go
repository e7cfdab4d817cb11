package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// maxRejections is how many puzzles in a row may fail verification before a slot is given up.
const maxRejections = 5

// Cost is what one slot's puzzle took to make, with every attempt that was thrown away.
type Cost struct {
	Slot  string
	Shape puzzles.Shape
	Level puzzles.Level
	// Tries counts the grids that the generator began.
	Tries int
	// Rejected counts the puzzles that failed verification, Repeats those that were repeats.
	Rejected, Repeats int
	Took              time.Duration
}

// order is a request for one slot's puzzle, and the running cost of meeting it.
type order struct {
	day  int
	slot store.Slot
	// making is the slot as it is being made. That is looser than slot once fallback says what was loosened.
	making   store.Slot
	fallback string
	// looser are the recipes that it may still fall back on, in order.
	looser []puzzles.Recipe
	// refusals counts the puzzles of the present recipe that the database has refused as repeats.
	refusals int
	hopeless *hopelessRecipes
	cost     Cost
}

func newOrder(day int, slot store.Slot, hopeless *hopelessRecipes) *order {
	return &order{
		day: day, slot: slot, making: slot, looser: looserRecipes(slot), hopeless: hopeless,
		cost: Cost{Slot: slot.Name, Shape: slot.Recipe.Shape, Level: slot.Recipe.Level},
	}
}

// entry returns a puzzle that was made for the order, ready to store.
func (o *order) entry(made attempted) store.Entry {
	entry := made.entry(o.slot)
	entry.Fallback = o.fallback
	return entry
}

// makeCandidate makes one verified puzzle for a slot.
func (p *Pipeline) makeCandidate(ctx context.Context, o *order) (attempted, error) {
	for rejections := 1; ; rejections++ {
		recipe := o.making.Recipe
		recipe.Seed = p.drawSeed()
		made, err := p.attempt(ctx, recipe)
		o.cost.Tries += max(1, made.making.Grids)
		if err != nil {
			return made, fmt.Errorf("slot %s: %w", o.slot.Name, err)
		}
		if made.rejection == nil {
			return made, nil
		}
		o.cost.Rejected++
		if rejections == maxRejections {
			return made, fmt.Errorf("slot %s: %d puzzles in a row failed verification, the last because %w",
				o.slot.Name, rejections, made.rejection)
		}
	}
}

// attempted is the outcome of one recipe: a verified puzzle, or why the verifier rejected it.
type attempted struct {
	puzzle    verify.Puzzle
	making    store.Making
	rejection error
}

func (a attempted) entry(slot store.Slot) store.Entry {
	entry := store.NewEntry(a.puzzle)
	entry.Making, entry.Title = a.making, slot.Title
	return entry
}

// attempt runs one recipe through the generator and the verifier.
func (p *Pipeline) attempt(ctx context.Context, recipe puzzles.Recipe) (made attempted, err error) {
	recipe, err = recipe.Normalize()
	if err != nil {
		return made, err
	}
	if err := ctx.Err(); err != nil {
		return made, err
	}
	// This runs on workers, where no caller could recover a panic.
	defer func() {
		if cause := recover(); cause != nil {
			p.opts.Logger.ErrorContext(ctx, "making a puzzle panicked", recipeAttr(recipe), "panic", cause, "stack",
				string(debug.Stack()))
			err = fmt.Errorf("making a puzzle panicked: %v", cause)
		}
	}()
	start := time.Now()
	generated, err := p.opts.Generate(ctx, recipe)
	made.making = store.Making{
		Grids:    generated.Work.Grids,
		Removals: generated.Work.Removals,
		PutBack:  generated.Work.PutBack,
	}
	if err != nil {
		return made, err
	}
	// The claim is what we asked for, never what the generator says that it made.
	made.puzzle, made.rejection = verify.Verify(verify.Claim{
		Givens: generated.Givens.String(), Solution: generated.Solution.String(), Rules: generated.Givens.RulesText(),
		Ladder: recipe.Ladder, Level: recipe.Level, Recipe: &recipe,
	})
	made.making.Took = time.Since(start)
	if made.rejection != nil {
		p.opts.Logger.ErrorContext(ctx,
			"a generated puzzle failed verification and was thrown away: please report this", recipeAttr(recipe),
			"givens", generated.Givens.String(), "error", made.rejection)
	}
	return made, nil
}

// recipeAttr logs a recipe as the JSON that reproduces it.
func recipeAttr(recipe puzzles.Recipe) slog.Attr {
	text, err := json.Marshal(recipe)
	if err != nil {
		return slog.Any("recipe", recipe)
	}
	return slog.String("recipe", string(text))
}
