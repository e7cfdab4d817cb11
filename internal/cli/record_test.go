package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestAuditSeesWhatWasChangedByHand(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.ok("backfill")
	sh.sql(`UPDATE gridpress.puzzles SET title = 'Other' WHERE day_number = 1 AND slot = 'big';
		UPDATE gridpress.puzzles SET author = 'Other' WHERE day_number = 2 AND slot = 'mini';
		UPDATE gridpress.days SET release_at = release_at + interval '1 hour',
			visible_from = visible_from + interval '1 hour' WHERE number = 3`)
	findings := sh.fails(1, "finding", "audit").stdout
	for _, place := range []string{"day 1 big:", "day 2 mini:", "day 3:"} {
		assert.Contains(t, findings, place)
	}
	sh.fails(0, "Accepted the changes by hand to days 1..2", "audit", "1..2", "--accept", "the credit was wrong")
	assert.Contains(t, sh.ok("history", "1"), "the credit was wrong")

	sh.sql(`UPDATE gridpress.days SET slots = '[7]' WHERE number = 5;
		UPDATE gridpress.puzzles SET givens = solution, level = 'gentle', waives_level = true, recipe = NULL,
			making = NULL WHERE day_number = 7 AND slot = 'big'`)
	findings = sh.fails(1, "on 4 days", "audit", "4..7").stdout
	assert.Regexp(t, `day 5: .*slots`, findings)
	assert.Regexp(t, `day 7 big: .*(solved|empty)`, findings)
}

func TestASolvedGridIsNoPuzzle(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.stdin = sh.day("6").Puzzles[0].Solution
	assert.Regexp(t, "solved|empty", sh.fails(1, "line 1", "replace", "5", "big", "--any-level").stderr)
}

func TestAPuzzleThatReadersSawStaysARepeat(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	seen, unseen := sh.day("today").Puzzles[0].Givens, sh.day("5").Puzzles[0].Givens
	sh.ok("reroll", "today..5", "big", "--correct", "a misprint")
	sh.stdin = seen
	sh.fails(1, "repeats", "replace", "6", "big")
	sh.stdin = unseen
	sh.ok("replace", "6", "big")
	sh.ok("restore", "today", "big", "1", "--correct", "it was right")
	assert.Equal(t, seen, sh.day("today").Puzzles[0].Givens)
	sh.ok("audit")
}

func TestTheReviewStampCoversWhatTheStampDoesNot(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	for _, meanwhile := range [][]string{{"note", "5", "do not approve"}, {"lock", "5"}, {"approve", "5"}, {"unapprove", "5"}} {
		seen := sh.day("5")
		sh.ok(meanwhile...)
		assert.Equal(t, seen.Stamp, sh.day("5").Stamp)
		sh.fails(1, "out of date", "unlock", "5", "--seen-review", seen.ReviewStamp)
	}
	sh.ok("unlock", "5", "--seen-review", sh.day("5").ReviewStamp)
}

func TestAFilesDatesAreObeyedOrTheConflictIsNamed(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	grids := sh.fresh("5", "big", 4)
	dated := func(grids []string) string {
		return sh.file(fmt.Sprintf("day,clues\n%s,%s\n%s,%s\n", sh.day("7").Date, grids[0], sh.day("5").Date, grids[1]))
	}
	sh.fails(1, "line 2", "replace", "5..6", "big", dated(grids))
	sh.ok("replace", "5..7", "big", dated(grids))
	assert.Equal(t, grids[:2], []string{sh.day("7").Puzzles[0].Givens, sh.day("5").Puzzles[0].Givens})
	assert.Equal(t, 1, sh.day("6").Puzzles[0].Revision)
	sh.ok("replace", "5..6", "big", dated(grids[2:]), "--dates", "ignore")
	assert.Equal(t, grids[2], sh.day("5").Puzzles[0].Givens)
}

func TestFindPointsAtTheSlipInAPartSolvedCopy(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	puzzle := sh.day("today").Puzzles[0]
	worked, wrong := []byte(puzzle.Solution[:70]+puzzle.Givens[70:]), strings.IndexByte(puzzle.Givens, '.')
	worked[wrong] = '1' + (worked[wrong]-'0')%9
	sh.stdin = string(worked)
	match := lines[wire.Match](t, sh.ok("find", "--json"))[0]
	assert.Equal(t, "4-big", match.ID)
	require.Len(t, match.Slips, 1)
	assert.Equal(t, wrong, (match.Slips[0].Row-1)*9+match.Slips[0].Col-1)

	for _, cell := range []int{0, 40, 80} {
		sh.stdin = puzzle.Givens[:cell] + puzzle.Givens[cell+1:]
		match = lines[wire.Match](t, sh.ok("find", "--json"))[0]
		assert.Equal(t, []any{"4-big", 1}, []any{match.ID, match.Dropped})
	}
}
