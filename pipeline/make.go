package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/rating"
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
	cost     Cost
	*runMemory
}

// runMemory is what the days of one run leave for each other.
type runMemory struct {
	hopeless hopelessRecipes
	spares   spares
}

func newOrder(day int, slot store.Slot, memory *runMemory) *order {
	return &order{
		day: day, slot: slot, making: slot, looser: looserRecipes(slot), runMemory: memory,
		cost: Cost{Slot: slot.Name, Shape: slot.Recipe.Shape, Level: slot.Recipe.Level},
	}
}

// entry returns a puzzle that was made for the order, ready to store.
func (o *order) entry(made attempted) store.Entry {
	entry := made.entry(o.slot)
	entry.Fallback = o.fallback
	return entry
}

func tooManyRejections(last error) error {
	return fmt.Errorf("%d puzzles in a row failed verification, the last because %w", maxRejections, last)
}

// candidate is what the generator says that it has made. It is good enough to be judged, and never to be stored.
type candidate struct {
	recipe           puzzles.Recipe
	givens, solution puzzles.Grid
	making           store.Making
}

// judged returns the candidate for a pick, which works out only as much of it as it needs.
func (c candidate) judged(ctx context.Context) pick.Candidate {
	return pick.Candidate{
		Givens: c.givens,
		Effort: sync.OnceValue(func() float64 {
			minutes, _ := effort.MinutesContext(ctx, c.givens, c.solution) // the caller sees the context end
			return minutes
		}),
		Techniques: sync.OnceValue(func() map[puzzles.Technique]int {
			counts := map[puzzles.Technique]int{}
			_, _ = logic.Walk(ctx, c.givens, c.recipe.Ladder, func(s *logic.Step) { counts[s.Technique]++ })
			return counts
		}),
		Rating: func() float64 {
			rated, _ := rating.Of(ctx, c.givens) // only a standard 9×9 is asked for one
			return rated
		},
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
func (p *Pipeline) attempt(ctx context.Context, recipe puzzles.Recipe) (attempted, error) {
	made, err := p.generate(ctx, recipe)
	if err != nil {
		return attempted{}, err
	}
	return p.verify(ctx, made), ctx.Err()
}

func (p *Pipeline) seeded(recipe puzzles.Recipe) puzzles.Recipe {
	recipe.Seed = p.drawSeed()
	return recipe
}

func (p *Pipeline) generate(ctx context.Context, recipe puzzles.Recipe) (candidate, error) {
	recipe, err := recipe.Normalize()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return candidate{}, err
	}
	start := time.Now()
	var made generate.Result
	panicked := p.guard(ctx, recipe, func() { made, err = p.opts.Generate(ctx, recipe) })
	making := store.Making{
		Grids: made.Work.Grids, Removals: made.Work.Removals, PutBack: made.Work.PutBack, Took: time.Since(start),
	}
	found := candidate{recipe: recipe, givens: made.Givens, solution: made.Solution, making: making}
	return found, cmp.Or(panicked, err)
}

// verify holds a candidate to what we asked for, never to what the generator says that it made.
func (p *Pipeline) verify(ctx context.Context, c candidate) attempted {
	start, made := time.Now(), attempted{making: c.making}
	panicked := p.guard(ctx, c.recipe, func() {
		made.puzzle, made.rejection = verify.VerifyContext(ctx, verify.Claim{
			Givens: c.givens.String(), Solution: c.solution.String(), Rules: c.givens.RulesText(),
			Ladder: c.recipe.Ladder, Level: c.recipe.Level, Recipe: &c.recipe,
		})
	})
	made.rejection = cmp.Or(panicked, made.rejection)
	made.making.Took += time.Since(start)
	if made.rejection != nil && ctx.Err() == nil {
		p.opts.Logger.ErrorContext(ctx,
			"a generated puzzle failed verification and was thrown away: please report this", recipeAttr(c.recipe),
			"givens", c.givens.String(), "error", made.rejection)
	}
	return made
}

// guard turns a panic into an error. Puzzles are made on workers, where no caller could recover one.
func (p *Pipeline) guard(ctx context.Context, recipe puzzles.Recipe, step func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			p.opts.Logger.ErrorContext(ctx, "making a puzzle panicked",
				recipeAttr(recipe), "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("making a puzzle panicked: %v", cause)
		}
	}()
	step()
	return nil
}

// recipeAttr logs a recipe as the JSON that reproduces it.
func recipeAttr(recipe puzzles.Recipe) slog.Attr {
	text, err := json.Marshal(recipe)
	if err != nil {
		return slog.Any("recipe", recipe)
	}
	return slog.String("recipe", string(text))
}
