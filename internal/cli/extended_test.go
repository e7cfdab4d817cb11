package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
)

const prizeDays = "days_ahead: 2\ncandidates: 1\nslots: [{name: easy, level: easy}, {name: prize, ladder: extended, " +
	"level: diabolical, min_rating: 7, max_rating: 7.3}]\n"

func TestASlotOnItsOwnLadderGetsEveryGuarantee(t *testing.T) {
	t.Parallel()
	sh := newShell(t, prizeDays)
	sh.ok("fill")
	day := sh.day("5")
	assert.Equal(
		t,
		[]puzzles.Ladder{puzzles.Classic, puzzles.Extended},
		[]puzzles.Ladder{day.Puzzles[0].Ladder, day.Puzzles[1].Ladder},
	)
	assert.InDelta(t, 7.15, day.Puzzles[1].Rating, 0.16)
	assert.Contains(t, sh.ok("show", "5"), "Level diabolical (extended)")

	sh.stdin = sh.ok("generate", "--code", "PA-1")
	sh.fails(1, "master", "replace", "6", "prize")
	sh.stdin = sh.ok("generate", "--code", "PD-1")
	sh.ok("replace", "6", "prize")
	sh.ok("swap", "5", "6", "prize")
	sh.ok("audit")

	folder := filepath.Join(t.TempDir(), "export")
	sh.ok("export", "4..6", "--unreleased", "--format", "json", "--out", folder)
	moved := newShell(t, prizeDays)
	moved.ok("import", folder)
	assert.Equal(t, sh.day("5").Stamp, moved.day("5").Stamp)
	moved.ok("reroll", "5", "prize")
	assert.InDelta(t, 7.15, moved.day("5").Puzzles[1].Rating, 0.16)
	moved.ok("audit")
}
