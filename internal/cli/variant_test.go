package cli_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

const variantDays = "days_ahead: 3\ncandidates: 1\nslots: [{name: killer, variant: killer, level: easy}, {name: " +
	"tiny, size: 4, level: gentle}]\n"

func TestAKillerGetsEveryGuarantee(t *testing.T) {
	t.Parallel()
	sh := newShell(t, variantDays)
	assert.Contains(t, sh.ok("fill"), "only orders its kind")
	assert.Regexp(t, `(?s)0 clues, effort [\d.]+\n.*dashed cage`, sh.ok("show", "5"))
	sh.ok("times", "--import", sh.file("day,slot,seconds\n"+strings.Repeat("4,killer,100\n", 10)))
	assert.Regexp(t, `none +1:40 +1:40–1:40 *\n`, sh.ok("times"), "it has no minutes to be far from")
	first, second := sh.day("5").Puzzles[0], sh.day("6").Puzzles[0]
	sh.ok("swap", "5", "6", "killer")
	assert.Equal(t, first.Rules, sh.day("6").Puzzles[0].Rules)
	sh.ok("reroll", "5", "killer")
	assert.Contains(t, sh.ok("history", "5"), `"cages"`)
	sh.ok("restore", "5", "killer", "2")
	assert.Equal(t, second.Rules, sh.day("5").Puzzles[0].Rules)

	sh.stdin = sh.ok("generate", "--level", "easy")
	sh.fails(1, "kind is standard, and slot killer takes killer", "replace", "7", "killer")
	sh.stdin = sh.ok("generate", "--level", "easy", "--variant", "killer")
	sh.ok("replace", "7", "killer")
	sh.fails(1, "repeats day 7 killer", "replace", "6", "killer")
	assert.Contains(t, sh.ok("find"), "day 7 killer (7-killer), revision 2: the copy is exact")
	sh.stdin = sh.ok("generate", "--level", "easy", "--variant", "killer")
	assert.Contains(t, sh.ok("find"), "Probably not one of ours")
	sh.stdin = first.Solution[:30] + strings.Repeat(".", 51)
	assert.Equal(t, "6-killer", lines[wire.Match](t, sh.ok("find", "--json"))[0].ID)
	sh.ok("audit")

	folder := filepath.Join(t.TempDir(), "export")
	sh.ok("export", "4..7", "--unreleased", "--format", "json", "--out", folder)
	moved := newShell(t, variantDays)
	moved.ok("import", folder)
	for day := 4; day <= 7; day++ {
		assert.Equal(t, sh.day(fmt.Sprint(day)).Stamp, moved.day(fmt.Sprint(day)).Stamp)
	}
	moved.ok("reroll", "7", "killer")
	moved.ok("audit")

	sh.sql(`UPDATE gridpress.puzzles SET rules = rules #- '{cages,0}' WHERE day_number = 5 AND slot = 'killer';
		UPDATE gridpress.puzzles SET variant = 'thermo' WHERE day_number = 7 AND slot = 'killer';
		UPDATE gridpress.puzzles SET rules = '{"knight": true}' WHERE day_number = 6 AND slot = 'killer'`)
	require.Len(t, lines[any](t, sh.fails(1, "3 findings", "audit", "--json").stdout), 3)
}
