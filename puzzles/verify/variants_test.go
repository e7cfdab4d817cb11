package verify_test

import (
	"errors"
	"flag"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

var benchmarks = flag.Bool("benchmarks", false, "also count the published variants that were made to defeat solvers")

// Verify holds every step against the counter's solution, so this checks the techniques too.
func TestPublishedVariants(t *testing.T) {
	levels := map[puzzles.Variant]map[puzzles.Level]int{puzzles.VariantKiller: {}, puzzles.VariantJigsaw: {}}
	refused := 0
	for _, row := range puzzletest.VariantCorpus(t) {
		hostile := strings.HasSuffix(row.Source, "benchmark")
		if hostile && !*benchmarks {
			continue
		}
		p, err := verify.Verify(verify.Claim{Givens: row.Givens, Rules: string(row.Rules), Solution: row.Solution})
		if hostile && errors.Is(err, verify.ErrCountLimit) {
			refused++
			continue
		}
		if row.Solutions != 1 {
			var unsound *verify.SolutionsError
			require.ErrorAs(t, err, &unsound, row.Source)
			require.Equal(t, row.Solutions, unsound.Count, row.Source)
			continue
		}
		require.NoError(t, err, "%s %s", row.Source, row.Rules)
		if row.Source != "janko" && row.Source != "krazydad" {
			continue
		}
		for kind := range levels {
			if p.Givens().Variant().Has(kind) {
				levels[kind][p.Level()]++
				levels[kind]["all"]++
			}
		}
	}
	t.Logf("levels: %v; refused: %d", levels, refused)
	killers, jigsaws := levels[puzzles.VariantKiller], levels[puzzles.VariantJigsaw]
	assert.LessOrEqual(t, 100*killers[puzzles.Beyond], 2*killers["all"])
	assert.LessOrEqual(t, 100*jigsaws[puzzles.Beyond], 10*jigsaws["all"])
	for _, level := range puzzles.Classic.Levels() {
		assert.LessOrEqual(t, 100*killers[level], 60*killers["all"], level)
		assert.Positive(t, killers[level], level)
	}
}

// keeps judges a full grid by the plain words of the rules.
func keeps(text string, rules puzzles.Rules) bool {
	digit := func(c puzzles.Cell) int { return int(text[puzzles.Shape6.Index(c)] - '0') }
	total := func(cells []puzzles.Cell) (sum, seen int) {
		for _, c := range cells {
			sum, seen = sum+digit(c), seen|1<<digit(c)
		}
		return sum, seen
	}
	kept := true
	for _, cage := range rules.Cages {
		sum, seen := total(cage.Cells)
		kept = kept && sum == cage.Sum && bits.OnesCount(uint(seen)) == len(cage.Cells)
	}
	for _, thermo := range rules.Thermos {
		for i, c := range thermo[1:] {
			kept = kept && digit(thermo[i]) < digit(c)
		}
	}
	for _, arrow := range rules.Arrows {
		sum, _ := total(arrow.Cells)
		kept = kept && sum == digit(arrow.Circle)
	}
	return kept
}

// fillings lists every standard solution of a 6×6.
func fillings(text string) (full []string) {
	cell := strings.IndexByte(text, '.')
	if cell < 0 {
		return []string{text}
	}
	free := "123456"
	for _, peer := range logic.Peers(puzzles.NewGrid(puzzles.Shape6), cell) {
		free = strings.ReplaceAll(free, text[peer:peer+1], "")
	}
	for _, digit := range free {
		full = append(full, fillings(text[:cell]+string(digit)+text[cell+1:])...)
	}
	return full
}

func TestCounterAgreesWithTheWordsOfTheRules(t *testing.T) {
	const givens = "123456" + "456..." + "2....." + "..4..." + ".....5" + "......"
	full, rng, counts := fillings(givens), puzzletest.Random(3), [3]int{}
	for range 1500 {
		var rules puzzles.Rules
		var cells []puzzles.Cell
		for _, cell := range rng.Perm(30) {
			cells = append(cells, puzzles.Shape6.Cell(6+cell))
		}
		solution := full[rng.IntN(len(full))]
		for group := range slices.Chunk(cells[:6+3*rng.IntN(6)], 2+rng.IntN(2)) {
			slices.SortFunc(group, func(a, b puzzles.Cell) int {
				return int(solution[puzzles.Shape6.Index(a)]) - int(solution[puzzles.Shape6.Index(b)])
			})
			sum := 0
			for _, c := range group {
				sum += int(solution[puzzles.Shape6.Index(c)] - '0')
			}
			switch last := len(group) - 1; rng.IntN(6) {
			case 0:
				rules.Arrows = append(rules.Arrows, puzzles.Arrow{Circle: group[last], Cells: group[:last]})
			case 1, 2:
				rules.Thermos = append(rules.Thermos, group)
			default:
				rules.Cages = append(rules.Cages, puzzles.Cage{Sum: sum, Cells: group})
			}
		}
		g, err := puzzletest.Grid(t, givens).WithRules(rules)
		if err != nil {
			continue
		}
		want := min(2, len(slices.DeleteFunc(slices.Clone(full), func(text string) bool {
			return !keeps(text, rules)
		})))
		found, err := verify.CountSolutions(t.Context(), givens, g.RulesText())
		require.NoError(t, err)
		require.Equal(t, want, found.Count, g.RulesText())
		counts[want]++
	}
	assert.Greater(t, slices.Min(counts[:]), 20, counts)
}

func TestAVariantIsHeldToItsKind(t *testing.T) {
	for _, c := range []struct {
		code, want string
		change     func(g *puzzles.Grid, solution puzzles.Grid, rules *puzzles.Rules)
	}{
		{
			"KE-1", "the killer has 1 givens",
			func(g *puzzles.Grid, solution puzzles.Grid, _ *puzzles.Rules) { g.Set(40, solution.At(40)) },
		},
		{
			"KG-1", "do not cover the grid",
			func(_ *puzzles.Grid, _ puzzles.Grid, r *puzzles.Rules) { r.Cages = r.Cages[1:] },
		},
		{"KG-1", "has no twin", func(_ *puzzles.Grid, solution puzzles.Grid, r *puzzles.Rules) {
			pair := &r.Cages[slices.IndexFunc(r.Cages, func(c puzzles.Cage) bool { return len(c.Cells) == 2 })]
			lone := puzzles.Cage{Sum: solution.At(puzzles.Shape9.Index(pair.Cells[0])), Cells: pair.Cells[:1]}
			pair.Sum, pair.Cells = pair.Sum-lone.Sum, pair.Cells[1:]
			r.Cages = append(r.Cages, lone)
		}},
		{"DG-1", "without its diagonal rule", func(g *puzzles.Grid, solution puzzles.Grid, _ *puzzles.Rules) {
			*g = solution
			g.Set(40, 0)
		}},
		{"RG-1", "lines cross", func(_ *puzzles.Grid, _ puzzles.Grid, r *puzzles.Rules) {
			r.Thermos = append(r.Thermos, r.Thermos[0][:2])
		}},
		{"AG-1", "can be finished without the arrow", func(g *puzzles.Grid, solution puzzles.Grid, _ *puzzles.Rules) {
			*g = solution
			g.Set(40, 0)
		}},
		{"WG-1", "but its recipe says windoku", func(g *puzzles.Grid, solution puzzles.Grid, r *puzzles.Rules) {
			*g, r.Windows = solution, false
		}},
	} {
		recipe, err := puzzles.ParseCode(c.code)
		require.NoError(t, err)
		p, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		rules := p.Givens.Rules()
		c.change(&p.Givens, p.Solution, &rules)
		g, err := p.Givens.WithRules(rules)
		require.NoError(t, err)
		_, err = verify.Verify(verify.Claim{Givens: g.String(), Rules: g.RulesText(), Recipe: &recipe})
		assert.ErrorContains(t, err, c.want, c.code)
	}
}

func TestGivensThatBreakARuleAreNamed(t *testing.T) {
	for rules, want := range map[string]string{
		`{"cages":[{"sum":4,"cells":["r1c1","r1c2"]}]}`:          "the cage of 4 at r1c1 add up to 3",
		`{"cages":[{"sum":4,"cells":["r1c1","r4c4"]}]}`:          "twice in the cage at r1c1",
		`{"thermos":[["r1c2","r1c1"]]}`:                          "do not rise along the thermo from r1c2",
		`{"arrows":[{"circle":"r1c1","cells":["r1c2","r1c3"]}]}`: "the arrow from r1c1 add up to 2, not 1",
		`{"diagonals":true}`:                                     "1 stands twice in diagonal 1",
	} {
		_, err := verify.Verify(verify.Claim{
			Givens: "12...." + "......" + "......" + "...1.." + "......" + "......", Rules: rules,
		})
		assert.ErrorContains(t, err, want)
	}
}
