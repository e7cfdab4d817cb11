package puzzlecli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/config/patterns"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/verify"
)

const maxWorkers = 256

// batchFlags are the flags of the commands that make many puzzles.
type batchFlags struct {
	gradeFlags
	recipe         puzzles.Recipe
	count, workers int
}

func (f *batchFlags) addTo(cmd *cobra.Command, count int) {
	f.gradeFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.IntVar((*int)(&f.recipe.Shape), "size", 9, "cells in a row: 9, 6 or 4")
	flags.StringVar((*string)(&f.recipe.Variant), "variant", string(puzzles.VariantStandard), "`KIND`: "+kindNames())
	flags.StringVar((*string)(&f.recipe.Symmetry), "symmetry", string(puzzles.Rotate180),
		"`NAME`: rotate180, rotate90, mirror, both-mirrors, diagonal or none")
	flags.IntVar(&f.count, "count", count, "how many puzzles")
	flags.Uint64Var(&f.recipe.Seed, "seed", 0,
		"the first puzzle's seed; the next have N+1, N+2 and so on (default random)")
	flags.IntVar(&f.workers, "workers", min(runtime.GOMAXPROCS(0), maxWorkers),
		"threads; the output is the same with any number")
}

// kindNames gives "standard, diagonal or …", with every kind.
func kindNames() string {
	var names []string
	for _, kind := range puzzles.Variants() {
		names = append(names, string(kind))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// complete checks the flags and completes the recipe from them.
func (f *batchFlags) complete(flags *pflag.FlagSet) error {
	if f.count < 1 {
		return exit.Usagef("--count is %d: want 1 or more", f.count)
	}
	if f.workers < 1 || f.workers > maxWorkers {
		return exit.Usagef("--workers is %d: want 1 to %d", f.workers, maxWorkers)
	}
	if _, err := puzzles.ShapeOf(f.recipe.Shape.Size()); err != nil {
		return exit.Usagef("--size: %w", err)
	}
	if !flags.Changed("seed") {
		f.recipe.Seed = rand.Uint64N(uint64(max(1, puzzles.CodeSeeds-f.count)))
	}
	f.recipe.Ladder = f.ladder.Ladder
	return nil
}

func (f *batchFlags) nth(i int) puzzles.Recipe {
	recipe := f.recipe
	recipe.Seed += uint64(i)
	return recipe
}

// normalize is Recipe.Normalize, with errors that name flags.
func normalize(recipe puzzles.Recipe) (puzzles.Recipe, error) {
	recipe, err := recipe.Normalize()
	if err != nil {
		return recipe, exit.Usage(inFlagNames(err))
	}
	return recipe, nil
}

func inFlagNames(err error) error {
	names := strings.NewReplacer("min_clues", "--min-clues", "max_clues", "--max-clues",
		"relax_symmetry", "--relax-symmetry", "symmetry none", "--symmetry none", "min_rating", "--min-rating",
		"max_rating", "--max-rating")
	return errors.New(names.Replace(err.Error()))
}

type generateFlags struct {
	batchFlags
	code, pattern string
}

func generateCommand() *cobra.Command {
	var f generateFlags
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make verified puzzles, one a line",
		Example: `  gridpress generate --level hard --count 10
  gridpress generate --level easy --pattern heart
  gridpress generate --level expert --require swordfish --json
  gridpress generate --ladder extended --level diabolical --min-rating 7.1
  gridpress generate --variant killer --level hard
  gridpress generate --code H-172560`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			// Next to nothing stays alive here, so the default would collect every few milliseconds.
			defer debug.SetGCPercent(debug.SetGCPercent(300))
			return f.print(cmd.Context(), cmd.OutOrStdout())
		},
	}
	f.addTo(cmd, 1)
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.recipe.Level), "level", "", "`LEVEL`: gentle, easy, medium, hard or expert; "+
		"on extended also master, diabolical and extreme; on tiers, easy to evil")
	flags.StringVar((*string)(&f.recipe.Style), "style", "",
		"`STYLE` break-in: every step above singles comes before the fourth digit")
	flags.BoolVar(&f.recipe.Tidy, "tidy", false, "reorder rows and columns so that the clues form shapes")
	flags.BoolVar(&f.recipe.RelaxSymmetry, "relax-symmetry", false,
		"take out single clues where a symmetric puzzle misses the level")
	flags.StringVar((*string)(&f.recipe.Method), "method", string(puzzles.Dig),
		"`METHOD`: dig from a full grid, or build from an empty one")
	flags.IntVar(&f.recipe.MinClues, "min-clues", 0, "the floor of clues (default the level's; 0 for none)")
	flags.IntVar(&f.recipe.MaxClues, "max-clues", 0, "the ceiling of clues")
	flags.StringVar(&f.pattern, "pattern", "",
		"a `FILE` that draws where the clues go, or one of "+strings.Join(patterns.Names(), ", "))
	flags.StringVar((*string)(&f.recipe.Require), "require", "",
		"a `TECHNIQUE` that the puzzle cannot be finished without, such as swordfish")
	flags.Float64Var(&f.recipe.MinRating, "min-rating", 0,
		"the lowest `RATING` on the Sudoku Explainer scale, such as 7.1")
	flags.Float64Var(&f.recipe.MaxRating, "max-rating", 0, "the highest `RATING`")
	flags.StringVar(&f.code, "code", "", "make the puzzle of a `CODE`, such as H-172560")
	return cmd
}

func (f *generateFlags) complete(cmd *cobra.Command) (err error) {
	flags := cmd.Flags()
	if err := f.batchFlags.complete(flags); err != nil {
		return err
	}
	if flags.Changed("code") {
		return f.takeCode(cmd)
	}
	if f.recipe.Level == "" && f.recipe.Shape == puzzles.Shape4 {
		f.recipe.Level = f.recipe.Ladder.Levels()[0] // it has no other
	}
	if f.recipe.Level == "" {
		return exit.Usagef("generate needs --level or --code, as in `gridpress generate --level hard`")
	}
	if flags.Changed("min-clues") && f.recipe.MinClues == 0 {
		f.recipe.MinClues = 1 // no floor, as in the config: to a recipe, 0 is the level's default
	}
	if flags.Changed("pattern") {
		if f.pattern == "-" {
			f.recipe.Pattern, err = patterns.Read(cmd.InOrStdin())
		} else {
			f.recipe.Pattern, err = patterns.Load("", f.pattern)
		}
		if err != nil {
			return exit.Usage(err)
		}
		if !flags.Changed("size") {
			f.recipe.Shape = f.recipe.Pattern.Shape()
		}
	}
	f.recipe, err = normalize(f.recipe)
	return err
}

func (f *generateFlags) takeCode(cmd *cobra.Command) (err error) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains([]string{"code", "json", "workers"}, flag.Name) {
			err = exit.Usagef("a code fixes the whole puzzle: leave out --%s", flag.Name)
		}
	})
	if err != nil {
		return err
	}
	f.recipe, err = puzzles.ParseCode(f.code)
	return exit.Usage(err)
}

// madeLine is a puzzle and the line that prints it.
type madeLine struct {
	givens puzzles.Grid
	text   []byte
}

// print makes and prints the puzzles. A seed that repeats a small puzzle is passed over; a 9×9 never comes twice.
func (f *generateFlags) print(ctx context.Context, out io.Writer) error {
	const maxRepeatsInRow = 5000
	seen := map[string]bool{}
	printed, repeatsInRow := 0, 0
	emit := func(lines []madeLine) error {
		var text []byte
		for _, line := range lines {
			if line.givens.Shape() != puzzles.Shape9 {
				key := line.givens.String() + line.givens.RulesText()
				if seen[key] {
					repeatsInRow++
					continue
				}
				seen[key], repeatsInRow = true, 0
			}
			text = append(text, line.text...)
			printed++
		}
		_, err := out.Write(text)
		if err == nil && repeatsInRow >= maxRepeatsInRow {
			return fmt.Errorf(
				"only %d different puzzles of that kind were found: lower --count, or try another --symmetry", printed,
			)
		}
		return err
	}
	for seedsUsed := 0; printed < f.count; {
		missing := f.count - printed
		job := func(ctx context.Context, i int) (madeLine, error) { return f.make(ctx, f.nth(seedsUsed+i)) }
		if err := inBatches(ctx, missing, f.workers, job, emit); err != nil {
			return err
		}
		seedsUsed += missing
	}
	return nil
}

func (f *generateFlags) make(ctx context.Context, recipe puzzles.Recipe) (madeLine, error) {
	made, err := generate.Generate(ctx, recipe)
	if err != nil {
		return madeLine{}, fmt.Errorf("seed %d: %w", recipe.Seed, inFlagNames(err))
	}
	text, err := f.line(ctx, recipe, made)
	return madeLine{made.Givens, text}, err
}

// line verifies a puzzle, and returns its line.
func (f *generateFlags) line(ctx context.Context, recipe puzzles.Recipe, made generate.Result) ([]byte, error) {
	givens := made.Givens.String()
	p, err := verify.VerifyContext(ctx, verify.Claim{
		Givens: givens, Rules: made.Givens.RulesText(), Solution: made.Solution.String(), Recipe: &recipe,
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf(
			"the generator's puzzle failed verification, which is a fault in gridpress: recipe %+v: %w",
			recipe, err)
	}
	if !f.asJSON && recipe.Variant == "" {
		return append([]byte(givens), '\n'), nil
	}
	var line bytes.Buffer
	if !f.asJSON {
		err = format.WriteJSON(&line, p.Givens())
		return line.Bytes(), err
	}
	puzzle, err := wire.NewGenerated(ctx, p)
	if err != nil {
		return nil, err
	}
	err = writeJSON(&line, puzzle)
	return line.Bytes(), err
}
