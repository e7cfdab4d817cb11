package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
)

func readExported(t *testing.T, folder, name string) (day wire.Day) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &day))
	return day
}

func TestAnExportNeverPutsAnotherPuzzleUnderTheSameID(t *testing.T) {
	t.Parallel()
	first, second, folder := newShell(t, smallDays), newShell(t, smallDays), t.TempDir()
	first.ok("fill")
	second.ok("fill")
	first.ok("export", "today", "--format", "json", "--out", folder)
	before := readExported(t, folder, "today.json")
	second.fails(1, "import the folder first", "export", "today", "--format", "json", "--out", folder)
	assert.Equal(t, before, readExported(t, folder, "today.json"))

	first.ok("reroll", "today", "big", "--correct", "a misprint")
	first.ok("export", "today", "--format", "json", "--out", folder)
	assert.Equal(t, 2, readExported(t, folder, "today.json").Puzzles[0].Revision)
}

func TestALaterExportBringsTheFolderUpToDate(t *testing.T) {
	t.Parallel()
	sh, folder := newShell(t, smallDays+"api: {solutions: 7d}\n"), t.TempDir()
	sh.ok("fill")
	sh.ok("backfill")
	export := func(span string, more ...string) {
		sh.ok(append([]string{"export", span, "--format", "json", "--out", folder}, more...)...)
	}
	solved := func() bool { return readExported(t, folder, "1.json").Puzzles[0].Solution != "" }
	export("1..7", "--unreleased")
	export("today", "--solutions", "all")
	require.False(t, solved(), "a staff copy of one day opens no other")

	sh.amend("solutions: 7d", "solutions: 2d")
	sh.ok("fill")
	export("today")
	assert.True(t, solved(), "it has come due")
	sh.amend("solutions: 2d", "solutions: never")
	export("today")
	assert.False(t, solved(), "it is withheld again")

	holiday := sh.day("6").Date
	sh.amend("days_ahead", "days_off: ["+holiday+"]\ndays_ahead")
	sh.ok("reconfigure")
	export("today", "--unreleased")
	assert.NoFileExists(t, filepath.Join(folder, holiday+".json"))
	assert.Equal(t, 6, readExported(t, folder, sh.day("6").Date+".json").Number)

	sh.amend("days_off: ["+holiday+"]\n", "")
	assert.Contains(t, sh.ok("reconfigure"), "days_off is not in the config, so it stays ["+holiday+"]")
}

func TestAnExportCarriesTheCalibrationAndAnInterruptedImportItsSettings(t *testing.T) {
	t.Parallel()
	sh, folder := newShell(t, "days_ahead: 0\nslots: [{name: prize, level: easy, solutions: never}]\n"), t.TempDir()
	sh.ok("backfill")
	sh.sql(`UPDATE gridpress.calendar SET calibration = '{"standard 9×9": {"scale": 4, "power": 1}}'`)
	sh.ok("export", "1..3", "--format", "json", "--out", folder)

	elsewhere := newShell(t, "")
	delete(elsewhere.env, "GRIDPRESS_CONFIG")
	elsewhere.ok("migrate")
	elsewhere.sql(`ALTER TABLE gridpress.days ADD CONSTRAINT interrupted CHECK (number < 3)`)
	elsewhere.fails(1, "interrupted", "import", folder)
	elsewhere.sql(`ALTER TABLE gridpress.days DROP CONSTRAINT interrupted`)
	elsewhere.ok("import", folder)
	elsewhere.ok("fill")

	prize := elsewhere.day("today").Puzzles[0]
	assert.Equal(t, &series.Rule{Solutions: series.SolutionsNever}, prize.Spoilers)
	assert.InDelta(t, 4*prize.Effort, prize.Minutes, 0.01)
}

func TestARuleThatMovesOntoARenamedSlotStaysOnTheOldDays(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "days_ahead: 0\napi: {solutions: never}\nslots: [{name: prize, level: easy}]\n")
	sh.ok("fill")
	sh.amend("api: {solutions: never}\nslots: [{name: prize,", "slots: [{name: trophy, solutions: never,")
	sh.ok("fill", "--days-ahead", "1")
	sh.ok("reroll", "today", "--correct", "a misprint")
	for _, day := range []string{"today", "tomorrow"} {
		assert.Equal(t, &series.Rule{Solutions: series.SolutionsNever}, sh.day(day).Puzzles[0].Spoilers, day)
	}
}
