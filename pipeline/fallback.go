package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

// errOnlyRepeats means that a recipe gives nothing but puzzles that the series has had.
var errOnlyRepeats = errors.New("loosen the slot's symmetry, level or clue limits")

// ranOut reports whether an error means that a recipe has no new puzzle to give.
func ranOut(err error) bool {
	return errors.Is(err, errOnlyRepeats) || errors.Is(err, generate.ErrExhausted)
}

// pastPuzzles is what making a puzzle asks of the database. Both a *store.Store and a *store.Tx have it.
type pastPuzzles interface {
	Repeats(ctx context.Context, probes []store.Puzzle) ([]store.Repeat, error)
	HasMade(ctx context.Context, slot string) (bool, error)
}

// makePuzzle makes an order's puzzle, to a looser recipe if the slot's own has run out.
// Fill, backfill, remake and reroll all come through here.
func (p *Pipeline) makePuzzle(ctx context.Context, past pastPuzzles, o *order) (store.Entry, error) {
	start := time.Now()
	defer func() { o.cost.Took += time.Since(start) }()
	for {
		var made attempted
		err := o.hopeless.failure(o.making.Recipe)
		if err == nil {
			made, err = p.pickPuzzle(ctx, past, o)
			o.hopeless.note(o.making.Recipe, err)
		}
		if err == nil {
			return o.entry(made), nil
		}
		if err := p.fallBack(ctx, past, o, err); err != nil {
			return store.Entry{}, err
		}
	}
}

// fallBack moves an order on to its next looser recipe, or returns why it cannot. A slot that has never been made
// does not fall back: that is a mistake in the config, which the operator must hear of at once.
func (p *Pipeline) fallBack(ctx context.Context, past pastPuzzles, o *order, cause error) error {
	if !ranOut(cause) || len(o.looser) == 0 {
		return cause
	}
	if !errors.Is(cause, errOnlyRepeats) && !o.hopeless.hasWorked(o.slot.Recipe) {
		madeBefore, err := past.HasMade(ctx, o.slot.Name)
		if err != nil || !madeBefore {
			return cmp.Or(err, cause)
		}
	}
	why := "no puzzle could be found for the slot's own recipe"
	if errors.Is(cause, errOnlyRepeats) {
		why = "the slot's own recipe gave only repeats"
	}
	o.loosen(o.looser[0], fmt.Sprintf("Made without its %s, as %s.", dropped(o.slot.Recipe, o.looser[0]), why))
	o.looser = o.looser[1:]
	p.opts.Logger.DebugContext(ctx, "a slot falls back on a looser recipe", "day", o.day, "slot", o.slot.Name, "error",
		cause)
	return nil
}

// loosen keeps the slot's target to aim at, but not its bounds, which were measured on its own recipe.
func (o *order) loosen(recipe puzzles.Recipe, fallback string) {
	o.making = store.Slot{
		Name:         o.slot.Name,
		Recipe:       recipe,
		Candidates:   o.slot.Candidates,
		EffortTarget: o.slot.EffortTarget,
	}
	o.fallback = fallback
	o.refusals = 0
}

// looserRecipes lists what a slot may fall back on, giving up least first. Each keeps its size, kind and level.
func looserRecipes(slot store.Slot) (recipes []puzzles.Recipe) {
	own := slot.Recipe
	usualLook := own
	if own.Pattern != "" {
		usualLook.Pattern, usualLook.Symmetry, usualLook.MinClues, usualLook.MaxClues = "", "", 0, 0
	} else if own.Symmetry != puzzles.NoSymmetry {
		usualLook.Symmetry = ""
	}
	plain := puzzles.Recipe{
		Shape: own.Shape, Variant: own.Variant, Ladder: own.Ladder, Level: own.Level,
		Symmetry: usualLook.Symmetry, Tidy: own.Tidy,
	}
	asymmetric := plain
	asymmetric.Symmetry = puzzles.NoSymmetry

	for _, recipe := range []puzzles.Recipe{usualLook, plain, asymmetric} {
		recipe, err := recipe.Normalize()
		recipe = series.Unseeded(recipe)
		if err == nil && dropped(own, recipe) != "" && !slices.Contains(recipes, recipe) {
			recipes = append(recipes, recipe)
		}
	}
	return recipes
}

// dropped names what one recipe asks for and a looser one does not.
func dropped(own, looser puzzles.Recipe) string {
	var names []string
	note := func(name string, differs bool) {
		if differs {
			names = append(names, name)
		}
	}
	drawn := own.Pattern != "" // which fixes the symmetry and the clues too
	note("pattern", own.Pattern != looser.Pattern)
	note("symmetry", !drawn && own.Symmetry != looser.Symmetry)
	note("limits on clues", !drawn && (own.MinClues != looser.MinClues || own.MaxClues != looser.MaxClues))
	note("method", own.Method != looser.Method)
	note("required technique", own.Require != looser.Require)
	note("style", own.Style != looser.Style)
	note("limits on rating", own.MinRating != looser.MinRating || own.MaxRating != looser.MaxRating)
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
