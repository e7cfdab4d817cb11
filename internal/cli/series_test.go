package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

const twoSeries = smallDays + "series: {extra: {title: The Extra, first_number: 100, slots: [{name: big, " +
	"level: easy}]}}\n"

// amend rewrites a part of the config.
func (sh *shell) amend(old, with string) {
	text, err := os.ReadFile(sh.env["GRIDPRESS_CONFIG"])
	require.NoError(sh.t, err)
	require.Contains(sh.t, string(text), old)
	sh.configure(strings.Replace(string(text), old, with, 1))
}

// fresh returns puzzles that would suit a slot, and that no day has.
func (sh *shell) fresh(day, slot string, count int) (grids []string) {
	for _, candidate := range lines[wire.Puzzle](sh.t, sh.ok("reroll", day, slot, "--candidates", fmt.Sprint(count), "--json")) {
		grids = append(grids, candidate.Givens)
	}
	return grids
}

func (sh *shell) weekday(day string) string {
	date, err := time.Parse(time.DateOnly, sh.day(day).Date)
	require.NoError(sh.t, err)
	return date.Format("Mon")
}

func TestCommandsCoverEverySeriesOrTheOneNamed(t *testing.T) {
	t.Parallel()
	sh := newShell(t, twoSeries)
	sh.fails(2, "want main, extra", "fill", "--series", "extar")
	sh.fails(2, "--series needs a name", "fill", "--series", "")
	assert.Contains(t, sh.ok("fill"), "Series extra: The Extra")
	sh.ok("backfill")
	statuses := lines[wire.Status](t, sh.ok("status", "--json"))
	require.Len(t, statuses, 2)
	assert.Equal(t, []any{"main", 4, "extra", 100},
		[]any{statuses[0].Series, statuses[0].Today, statuses[1].Series, statuses[1].Today})
	assert.Len(t, lines[wire.SeriesRow](t, sh.ok("series", "--json")), 2)

	sh.stdin = sh.day("5").Puzzles[0].Givens
	sh.env["GRIDPRESS_SERIES"] = "extra"
	assert.Equal(t, "extra", sh.day("tomorrow").Series)
	sh.fails(1, "day 5 big", "replace", "101", "big")
	sh.ok("replace", "101", "big", "--allow-repeat")
	sh.stdin = sh.day("102").Puzzles[0].Givens
	delete(sh.env, "GRIDPRESS_SERIES")
	assert.Contains(t, sh.ok("find"), "extra: day 102 big")
	sh.ok("audit")
}

func TestOneSeriesThatFailsDoesNotStopTheOthers(t *testing.T) {
	t.Parallel()
	sh := newShell(t, twoSeries)
	sh.ok("fill")
	sh.amend("days_ahead: 3", "days_ahead: 5\nfirst_number: 9")
	sh.fails(1, "series main: the config disagrees", "fill")
	sh.ok("show", "105", "--series", "extra")
}

func TestASeriesThatLeavesTheConfigIsKept(t *testing.T) {
	t.Parallel()
	sh := newShell(t, twoSeries)
	sh.ok("fill")
	sh.ok("backfill")
	sh.amend(twoSeries, smallDays)
	sh.fails(0, "The series extra has left the config", "fill", "--days-ahead", "5")
	sh.fails(1, "not stored", "show", "105", "--series", "extra")
	sh.fails(1, "put the series back", "fill", "--series", "extra")
	sh.ok("show", "101", "--series", "extra")
	delete(sh.env, "GRIDPRESS_CONFIG")
	assert.True(t, lines[wire.Status](t, sh.ok("status", "--json"))[1].Retired)
}

func TestARunWithNoConfigGoesOnAsBefore(t *testing.T) {
	t.Parallel()
	sh := newShell(t, twoSeries)
	sh.ok("fill")
	delete(sh.env, "GRIDPRESS_CONFIG")
	sh.fails(0, "goes by the settings that are stored with it", "fill", "--days-ahead", "4")
	assert.Len(t, sh.day("8").Puzzles, 2)
	sh.ok("show", "104", "--series", "extra")

	sh.sql(`UPDATE gridpress.calendar SET settings = NULL`) // as an upgraded database has it
	sh.fails(0, "goes by the slots of its latest days", "fill", "--days-ahead", "5", "--series", "main")
	day := sh.day("9")
	require.Len(t, day.Puzzles, 2)
	assert.Equal(t, []any{"big", "easy", "mini", 6},
		[]any{day.Puzzles[0].Slot, string(day.Puzzles[0].Level), day.Puzzles[1].Slot, day.Puzzles[1].Size})
}

func TestALateHolidayMovesTheDaysAfterIt(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill", "--days-ahead", "5")
	sh.ok("backfill")
	today, holiday, approved := sh.day("4"), sh.day("5").Date, sh.day("6")
	sh.ok("approve", "6")
	sh.stdin = sh.fresh("7", "big", 2)[0]
	sh.ok("replace", "7", "big")
	special := sh.day("8")
	sh.ok("lock", "6")
	sh.amend(
		"days_ahead",
		fmt.Sprintf("days_off: [%s]\nspecials: [{date: %s, slot: big, title: Feast}]\ndays_ahead",
			holiday, sh.day("9").Date),
	)
	sh.fails(1, "gridpress reconfigure", "fill")

	sh.fails(1, "day 6 is locked, and would move", "reconfigure")
	sh.ok("unlock", "6")
	assert.Contains(t, sh.ok("reconfigure", "--dry-run"), "day 5 moves from")
	sh.fails(1, "gridpress reconfigure", "status")
	sh.ok("reconfigure")

	assert.Equal(t, approved.Date, sh.day("5").Date)
	assert.Equal(t, approved.Stamp, sh.day("6").Stamp)
	assert.Equal(t, "approved", sh.day("6").Status)
	assert.Equal(t, sh.stdin, sh.day("7").Puzzles[0].Givens)
	assert.Equal(t, "Feast", sh.day("8").Puzzles[0].Title, "made again for its new date")
	assert.Equal(t, special.Puzzles[1].Givens, sh.day("8").Puzzles[1].Givens)
	today.NextReleaseAt = today.NextReleaseAt.Add(24 * time.Hour)
	assert.Equal(t, today.Day, sh.day("4").Day)

	sh.fails(2, "day 5", "show", holiday)
	assert.Empty(t, lines[wire.Status](t, sh.ok("status", "--json"))[0].Missing)
	sh.ok("audit")
}

func TestRemakeBringsDraftsUpToTheConfig(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill", "--days-ahead", "4")
	sh.ok("approve", "5")
	sh.ok("lock", "6")
	sh.stdin = sh.fresh("7", "big", 2)[0]
	sh.ok("replace", "7", "big")
	before := sh.ok("days", "--json")
	sh.amend("{name: big, level: easy}", "{name: big, level: medium}, {name: new, level: gentle}")
	assert.Contains(t, sh.ok("remake", "today..8", "--dry-run"), "would remake days 7..8")
	assert.Equal(t, before, sh.ok("days", "--json"))

	report := sh.ok("remake", "today..8")
	for _, line := range []string{"day 5: left alone, as it is approved", "day 6: left alone, as it is locked", "day 7 big: left alone, as it was brought in"} {
		assert.Contains(t, report, line)
	}
	was := lines[wire.EditorDay](t, before)
	for _, day := range was[:3] {
		assert.Equal(t, day.Stamp, sh.day(fmt.Sprint(day.Number)).Stamp)
	}
	assert.Equal(t, sh.stdin, sh.day("7").Puzzles[0].Givens)
	last := sh.day("8").Puzzles
	require.Len(t, last, 3)
	assert.EqualValues(t, "medium", last[0].Level)
	assert.Contains(t, sh.ok("remake", "8"), "No draft needs")
	sh.ok("audit")
}

func TestASlotOfSomeWeekdaysIsChangedWhereItRuns(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.amend(
		"{name: big, level: easy}",
		fmt.Sprintf("{name: big, level: easy, weekdays: [%s, %s]}", sh.weekday("5"), sh.weekday("7")),
	)
	sh.ok("remake", "5..7")
	sh.ok("reroll", "5..7", "big")
	grids := sh.fresh("5", "big", 3)
	sh.ok("replace", "5..12", "big", sh.file(strings.Join(grids, "\n")))
	for i, day := range []string{"5", "7", "12"} {
		assert.Equal(t, grids[i], sh.day(day).Puzzles[0].Givens)
	}
	assert.Len(t, sh.day("6").Puzzles, 1)
}

func TestUnlockWorksWhereASlotHasLevelsOnlyForItsSeriesWeekdays(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "publishes: mon-sat\nslots: [{name: big, level: {mon-sat: easy}}]\ndays_ahead: 1\n")
	sh.ok("fill")
	sh.ok("lock", "tomorrow")
	sh.ok("unlock", "tomorrow")
	assert.False(t, sh.day("tomorrow").Locked)
}

func TestAChangeOfCalendarNeverMovesAMissedDay(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays+"review: required\n")
	sh.ok("fill")
	today, err := time.Parse(time.DateOnly, sh.day("4").Date)
	require.NoError(t, err)
	off := fmt.Sprintf("days_off: [%s, %s]\n", today.AddDate(0, 0, -2).Format(time.DateOnly), sh.day("4").Date)
	sh.amend("days_ahead", off+"days_ahead")
	sh.fails(1, "day 2 was missed, and would move", "reconfigure")

	sh.amend(off, "")
	sh.ok("backfill")
	sh.amend("days_ahead", off+"days_ahead")
	sh.ok("reconfigure")
	assert.Equal(t, 3, sh.day("today").Number)
	assert.Equal(t, 4, sh.day("tomorrow").Number)
}

func TestASlotThatLeavesTheConfigKeepsItsAnswersBack(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "days_ahead: 0\nslots: [{name: prize, level: easy, solutions: 7d}]\n")
	solved := func() bool {
		folder := t.TempDir()
		sh.ok("export", "today", "--format", "json", "--out", folder)
		day, err := os.ReadFile(folder + "/today.json")
		require.NoError(t, err)
		return strings.Contains(string(day), `"solution":`)
	}
	sh.ok("fill")
	sh.amend("name: prize, level: easy, solutions: 7d", "name: contest, level: easy")
	assert.False(t, solved())
	sh.ok("fill")
	assert.False(t, solved(), "once the new settings are stored")
	sh.amend("name: contest", "name: prize")
	assert.False(t, solved(), "a looser config counts once it is stored")
	sh.ok("fill")
	assert.True(t, solved(), "the config has the say on a slot that it names")
}

func TestBeforeALaunchNoDayIsCalledToday(t *testing.T) {
	t.Parallel()
	launch := time.Now().AddDate(0, 0, 5).Format(time.DateOnly)
	sh := newShell(t, smallDays+"series: {extra: {first_day: "+launch+", first_number: 100}}\n")
	assert.Contains(t, sh.ok("status", "--series", "extra"), "before the first issue")
	sh.fails(1, "lies before the first, which is day 100 on "+launch, "show", "today", "--series", "extra")
}
