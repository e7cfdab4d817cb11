package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func TestAnEditorsWeek(t *testing.T) {
	sh := newShell(t, smallDays+"review: required\n")
	assert.Equal(t, 4, strings.Count(sh.ok("fill"), "waiting"))
	before := sh.day("5")
	sh.ok("approve", "today..7")
	sh.fails(1, "day 4 is released: pass --correct REASON", "reroll", "today", "big")
	sh.ok("reroll", "today", "big", "--correct", "too like last week's")

	sh.ok("reroll", "tomorrow", "big", "--seen", before.Stamp)
	assert.Equal(t, "draft", sh.day("5").Status)
	sh.fails(1, "out of date", "approve", "5..6", "--seen", before.Stamp+","+sh.day("6").Stamp)
	sh.ok("approve", "5..6", "--seen", sh.day("5").Stamp+","+sh.day("6").Stamp)

	candidates := lines[wire.Puzzle](t, sh.ok("reroll", "5", "mini", "--candidates", "2", "--json"))
	require.Len(t, candidates, 2)
	sh.ok("reroll", "5", "mini", "--choose", candidates[1].Seed)
	sh.ok("swap", "5", "6", "mini")
	assert.Equal(t, candidates[1].Givens, sh.day("6").Puzzles[1].Givens)

	assert.Contains(t, sh.ok("lock", "5"), "locked")
	sh.fails(1, "day 5 is locked", "restore", "5", "big", "1")
	sh.ok("unlock", "5")
	assert.Contains(t, sh.ok("history", "5"), "revision 1 was "+before.Puzzles[0].Givens)
	sh.ok("restore", "5", "big", "1")
	assert.Equal(t, before.Puzzles[0].Givens, sh.day("5").Puzzles[0].Givens)
	assert.Equal(t, "the editor", lines[wire.Event](t, sh.ok("history", "5", "--json"))[0].Editor)
	sh.ok("unapprove", "7")
	sh.ok("audit")
}

func TestReplaceAndFind(t *testing.T) {
	sh := newShell(t, smallDays)
	sh.ok("fill")
	var grids []string
	for _, candidate := range lines[wire.Puzzle](t, sh.ok("reroll", "5", "big", "--candidates", "2", "--json")) {
		grids = append(grids, candidate.Givens)
	}
	file := sh.file("# from the setter\r\n" + strings.ReplaceAll(strings.Join(grids, "\r\n"), ".", "0"))
	before := sh.ok("days")
	sh.fails(1, "line 2", "replace", "5..6", "big", sh.file(grids[0]+"\n"+grids[1][1:]))
	sh.fails(1, "line 2, for day 5: the puzzle is a 9×9", "replace", "5..6", "mini", file)
	sh.ok("replace", "5..6", "big", file, "--dry-run")
	assert.Equal(t, before, sh.ok("days"))
	sh.ok("replace", "5..6", "big", file, "--author", "A. Setter")
	assert.Equal(t, "A. Setter", sh.day("6").Puzzles[0].Author)

	sh.stdin = grids[1]
	sh.fails(1, "repeats day 6 big: pass --allow-repeat", "replace", "7", "big", "-")
	assert.Contains(t, sh.ok("find"), "day 6 big (6-big), revision 2: the copy is exact")
	sh.stdin = strings.NewReplacer(
		"1",
		"2",
		"2",
		"3",
		"3",
		"4",
		"4",
		"5",
		"5",
		"6",
		"6",
		"7",
		"7",
		"8",
		"8",
		"9",
		"9",
		"1",
	).Replace(
		grids[1],
	)
	assert.Contains(t, sh.ok("find"), "Probably not one of ours")
	clue := strings.IndexAny(grids[1], "123456789")
	sh.stdin = grids[1][:clue] + "." + grids[1][clue+1:]
	assert.NotContains(t, sh.ok("find"), "Probably")
	match := lines[wire.Match](t, sh.ok("find", "--json"))[0]
	digit := int(grids[1][clue] - '0')
	assert.Equal(t, []wire.CellDifference{{Row: clue/9 + 1, Col: clue%9 + 1, Stored: digit, Solution: digit}},
		match.Differences)
}

func TestASettersMonthTakesOneCommand(t *testing.T) {
	sh := newShell(t, smallDays)
	sh.ok("fill")
	var grids []string
	for _, candidate := range lines[wire.Puzzle](t, sh.ok("reroll", "5", "big", "--candidates", "30", "--json")) {
		grids = append(grids, candidate.Givens)
	}
	sh.ok("replace", "tomorrow..34", "big", sh.file(strings.Join(grids, "\n")))
	assert.Equal(t, grids[29], sh.day("34").Puzzles[0].Givens)
	sh.ok("audit")

	sh.fails(1,
		"day 2 is not stored: `gridpress fill --days-ahead N` makes coming days, and `gridpress backfill` past ones",
		"replace", "2", "big", sh.file(grids[0]))
	gentle, err := generate.Generate(t.Context(), puzzles.Recipe{Level: puzzles.Gentle})
	require.NoError(t, err)
	sh.fails(1, "is gentle, and slot big takes easy: pass --any-level", "replace", "5", "big",
		sh.file(gentle.Givens.String()))
}

func TestNotesAndNamesStayHarmless(t *testing.T) {
	const hostile = "A.\x1b[2J\u009b\u202e\r\nSetter"
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.stdin = sh.day("5").Puzzles[0].Givens
	sh.ok("replace", "5", "big", "--author", hostile, "--title", hostile, "--editor", hostile, "--correct", hostile)
	sh.ok("reroll", "5", "big")
	sh.ok("restore", "5", "big", "2")
	sh.ok("note", "5", hostile)
	for _, args := range [][]string{
		{"show", "5"}, {"show", "5", "--json"}, {"history", "5"}, {"history", "5", "--json"}, {"reroll", "5", hostile},
		{"editor", "add", hostile}, {"editor", "list"}, {"editor", "remove", hostile},
	} {
		r := sh.run(args...)
		assert.Contains(t, r.stdout+r.stderr, "Setter", args)
		assert.NotRegexp(t, "[\x1b\u009b\u202e\r]|\nSetter", r.stdout+r.stderr, args)
	}
	assert.Equal(t, hostile, sh.day("5").Puzzles[0].Author, "and are kept as typed")
}

func TestEditors(t *testing.T) {
	sh := newShell(t, "")
	token := strings.TrimSpace(sh.ok("editor", "add", "night desk"))
	assert.Regexp(t, `^gp_\w{26,}$`, token)
	sh.fails(1, "already stored", "editor", "add", "night desk")
	sh.fails(1, "empty", "editor", "add", " ")
	assert.Contains(t, sh.ok("editor", "list"), "night desk")
	sh.ok("editor", "remove", "night desk")
	assert.Empty(t, sh.ok("editor", "list", "--json"))
	sh.fails(1, "not found", "editor", "remove", "night desk")
}
