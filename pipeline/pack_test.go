package pipeline_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/store"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func section(name string, shape puzzles.Shape, level puzzles.Level, count int) pipeline.Section {
	return pipeline.Section{Slot: slot(name, shape, level), Count: count}
}

func starter(sections ...pipeline.Section) pipeline.Pack {
	return pipeline.Pack{Name: "starter", Sections: sections}
}

// makePack requires every section to get its count.
func (p *paper) makePack(pack pipeline.Pack) {
	p.t.Helper()
	reports, err := p.open().MakePack(p.t.Context(), pack, pipeline.PackOptions{})
	require.NoError(p.t, err)
	for _, report := range reports {
		require.NoError(p.t, report.Err, report.Name)
	}
}

// packPuzzles returns the puzzles of each section in order, and requires an audit to find nothing.
func (p *paper) packPuzzles(name string) map[string][]store.PackPuzzle {
	p.t.Helper()
	pack, err := p.db.Pack(p.t.Context(), name)
	require.NoError(p.t, err)
	findings, err := p.open().AuditPack(p.t.Context(), pack)
	require.NoError(p.t, err)
	require.Empty(p.t, findings)
	all := map[string][]store.PackPuzzle{}
	for _, section := range pack.Sections {
		for puzzle, err := range p.db.PackPuzzles(p.t.Context(), section, 1, section.Count) {
			require.NoError(p.t, err)
			all[section.Name] = append(all[section.Name], puzzle)
		}
	}
	return all
}

func assertClimbs(t *testing.T, sections ...[]store.PackPuzzle) {
	t.Helper()
	byEffort := func(a, b store.PackPuzzle) int { return cmp.Compare(a.Effort, b.Effort) }
	assert.True(t, slices.IsSortedFunc(slices.Concat(sections...), byEffort))
}

func TestSectionsClimbWithoutOverlapAndVary(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.makePack(starter(section("hard", 9, puzzles.Hard, 30), section("easy", 9, puzzles.Easy, 30),
		section("medium", 9, puzzles.Medium, 30)))
	made := p.packPuzzles("starter")
	assertClimbs(t, made["easy"], made["medium"], made["hard"])
	assert.Equal(t, "starter-easy-17", made["easy"][16].ID())

	triples := 0
	for _, puzzle := range made["hard"] {
		givens, _, err := puzzle.Grids()
		require.NoError(t, err)
		for _, cells := range logic.Houses(givens) {
			assert.True(t, slices.ContainsFunc(cells, func(cell int) bool { return givens.At(cell) != 0 }))
		}
		again, err := generate.Generate(t.Context(), *puzzle.Recipe)
		require.NoError(t, err)
		assert.Equal(t, givens, again.Givens)
		triples += min(1, puzzle.Techniques[puzzles.NakedTriple]+puzzle.Techniques[puzzles.HiddenTriple])
	}
	assert.GreaterOrEqual(t, triples, 7, "hard puzzles that need a triple")
}

func TestAnIDKeepsItsPuzzleWhateverTheCountDoes(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	random := rand.New(rand.NewPCG(3, 4))
	var before []store.PackPuzzle
	most := 0
	for range 6 {
		count := 1 + random.IntN(40)
		most = max(most, count)
		p.makePack(starter(section("easy", 9, puzzles.Easy, count)))
		now := p.packPuzzles("starter")["easy"]
		require.Len(t, now, most)
		assert.ElementsMatch(t, before, now[:len(before)])
		assertClimbs(t, now)
		before = now
	}

	p.makePack(starter(section("gentle", 9, puzzles.Gentle, 5)))
	made := p.packPuzzles("starter")
	assert.Equal(t, before, made["easy"], "a section that has left the config")
	assertClimbs(t, made["gentle"], made["easy"])

	reports, err := p.open().MakePack(t.Context(), starter(section("easy", 9, puzzles.Hard, 99)),
		pipeline.PackOptions{})
	require.NoError(t, err)
	require.ErrorContains(t, reports[0].Err, "add another section")
	for _, change := range []string{"DELETE FROM gridpress.pack_puzzles", "UPDATE gridpress.pack_puzzles SET effort = 1"} {
		_, err = p.sql.Exec(t.Context(), change)
		assert.ErrorContains(t, err, "never changes its puzzle")
	}
}

func TestAPackGoesOnAfterAKillAndBesideOtherRuns(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.Seed = nil
	pack := starter(section("a", 6, puzzles.Easy, 600), section("b", 6, puzzles.Easy, 50))
	ctx, kill := context.WithCancel(t.Context())
	_, err := p.open().MakePack(ctx, pack, pipeline.PackOptions{OnProgress: func(int, int) { kill() }})
	require.ErrorIs(t, err, context.Canceled)
	kept := p.count("gridpress.pack_puzzles")
	require.Positive(t, kept)
	p.exec("CREATE TABLE kept AS SELECT givens FROM gridpress.pack_puzzles")

	var group errgroup.Group
	for range 2 {
		maker := p.open()
		group.Go(func() error {
			_, err := maker.MakePack(t.Context(), pack, pipeline.PackOptions{})
			return err
		})
	}
	p.fill()
	require.NoError(t, group.Wait())
	made := p.packPuzzles("starter")
	assert.Len(t, made["a"], 600)
	assert.Len(t, made["b"], 50)
	assert.Equal(t, 650, p.count("gridpress.pack_puzzles"))
	assert.Equal(t, kept, p.count("gridpress.pack_puzzles JOIN kept USING (givens)"))
	assert.Empty(t, p.findings())
}

func TestTheDatabaseRefusesRepeatsBetweenPacksAndDays(t *testing.T) {
	t.Parallel()
	p, days := filledPaper(t, false)
	p.makePack(starter(section("easy", 9, puzzles.Easy, 1)))
	ofPack := p.packPuzzles("starter")["easy"][0]

	_, err := days.Replace(t.Context(), span(12, 12), "big", []pipeline.Submission{{Givens: ofPack.Givens}}, byEditor())
	require.ErrorContains(t, err, "easy 1 of the pack starter")

	const columns = "size, givens, solution, fingerprint, variant, ladder, level, techniques, effort, effort_model, recipe"
	for from, refusal := range map[string]string{
		"pack_puzzles":                       "no_repeat_in_packs",
		"puzzles WHERE slot = 'big' LIMIT 1": "repeats that of a day",
	} {
		_, err := p.sql.Exec(t.Context(), "INSERT INTO gridpress.pack_puzzles (pack, section, "+columns+
			") SELECT 'starter', 'easy', "+columns+" FROM gridpress."+from)
		require.ErrorContains(t, err, refusal)
	}
	_, err = p.sql.Exec(t.Context(),
		`UPDATE gridpress.puzzles SET fingerprint = $1 WHERE (day_number, slot) = (13, 'big')`, ofPack.Fingerprint)
	require.ErrorContains(t, err, "repeats a puzzle of a pack")

	p.tamper(`UPDATE gridpress.pack_puzzles SET level = 'hard'`)
	pack, err := p.db.Pack(t.Context(), "starter")
	require.NoError(t, err)
	findings, err := days.AuditPack(t.Context(), pack)
	require.NoError(t, err)
	require.Len(t, findings, 1)
	assert.Equal(t, "starter-easy-1", findings[0].ID())
}

func TestASmallGridSaysHowManyItCanGiveAndLeavesTheDaysTheirs(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	scarce := section("tiny", 4, puzzles.Gentle, 5000)
	scarce.Recipe.Symmetry = puzzles.BothMirrors
	reports, err := p.open().MakePack(t.Context(), starter(scarce), pipeline.PackOptions{})
	require.NoError(t, err)
	require.ErrorContains(t, reports[0].Err, fmt.Sprintf("it can have %d of its 5000", reports[0].Count))
	assert.Len(t, p.packPuzzles("starter")["tiny"], reports[0].Count)

	p.Slots, p.DaysAhead = []pipeline.Slot{scarce.Slot}, 60
	p.fill()
	assert.Equal(t, 61, p.count("gridpress.puzzles WHERE fallback IS NULL OR fallback = ''"))
}
