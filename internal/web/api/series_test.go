package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
)

// The fixture's today is Wednesday 10 February 2027.
const moreSeries = `series:
  sunday:
    title: The Prize
    publishes: [sun]
    first_day: 2027-01-01
    first_number: 1040
    slots: [{name: prize, level: easy, solutions: 7d}, {name: sealed, level: easy, solutions: never, hints: true}, {name: bare, level: easy, hints: false}]
  secret: {title: Not Yet, first_day: 2027-02-11, slots: [{name: one, size: 6, level: gentle}]}`

func TestEachSeriesHasItsOwnDaysAndRules(t *testing.T) {
	f := newFixture(t, moreSeries)
	assert.JSONEq(t,
		`{"series": [{"name": "main", "title": "Daily Sudoku"}, {"name": "sunday", "title": "The Prize"}]}`,
		f.get("/api/v1/series").Body.String())
	assert.Equal(t, "main", f.day("today").Series)
	days := decode[wire.Page[wire.Day]](t, f.get("/api/v1/series/sunday/days")).Days
	require.Len(t, days, 6)
	latest := days[0]
	assert.Equal(t, latest, decode[wire.Day](t, f.get("/api/v1/series/sunday/days/today?tz=UTC")))
	assert.Equal(t, "sunday 1045 2027-02-07", fmt.Sprint(latest.Series, " ", latest.Number, " ", latest.Date))
	assert.Equal(t, latest.ReleaseAt.AddDate(0, 0, 7), latest.NextReleaseAt)
	told := func(p wire.DayPuzzle) string { return fmt.Sprint(p.Solution != "", " ", *p.Hints, " ", p.SolutionDate) }
	assert.Equal(t, []string{"false false 2027-02-14", "false true ", "true false ", "true true "},
		[]string{told(latest.Puzzles[0]), told(latest.Puzzles[1]), told(latest.Puzzles[2]), told(days[1].Puzzles[0])})
	assert.Equal(t, http.StatusNotFound, f.get("/api/v1/series/sunday/days/2027-02-08").Code)
	assert.Contains(t, f.get("/series/sunday/feed.atom").Body.String(), "/api/v1/series/sunday/days/1045")
}

func TestAnUnlaunchedSeriesAnswersAsAnUnknownOne(t *testing.T) {
	f := newFixture(t, moreSeries)
	targets := []string{
		"/api/v1/series/%s/days",
		"/api/v1/series/%s/days/1",
		"/api/v1/series/%s/days/junk",
		"/series/%s/feed.atom",
		"/series/%s/",
		"/series/%s/learn",
	}
	same := func(status int) {
		for _, target := range targets {
			unknown := f.get(fmt.Sprintf(target, "nosuch"))
			require.Equal(t, status, unknown.Code, target)
			require.Equal(t, unknown, f.get(fmt.Sprintf(target, "secret")), target)
		}
	}
	f.beforeRelease(time.Second)
	same(http.StatusNotFound)
	assert.Equal(t, time.Minute, maxAge(t, f.get("/api/v1/series")))
	f.beforeRelease(0)
	assert.Contains(t, f.get("/api/v1/series").Body.String(), "Not Yet")
	f.db.Close()
	f.restart()
	same(http.StatusServiceUnavailable)
}

func TestAWithheldPuzzleIsKnownAtAnyAgeInAnyDisguise(t *testing.T) {
	f := newFixture(t, strings.Replace(moreSeries, "solutions: never, hints: true", "size: 6, solutions: never", 1))
	withholds := func(number, slot int, disguise func(puzzles.Grid) puzzles.Grid) bool {
		day, err := f.db.Series("sunday").Day(t.Context(), number)
		require.NoError(t, err)
		givens, solution, err := day.Puzzles[slot].Grids()
		require.NoError(t, err)
		withheld, err := f.days.Withholds(disguise(givens), disguise(solution))
		require.NoError(t, err)
		return withheld != public.Unlike
	}
	for _, disguise := range []func(puzzles.Grid) puzzles.Grid{
		func(g puzzles.Grid) puzzles.Grid { return g },
		func(g puzzles.Grid) puzzles.Grid { // the first two rows exchanged, the digits relabelled, and a 9×9 transposed
			size, other := g.Shape().Size(), g
			for cell := range g.Shape().Cells() {
				row, col := cell/size, cell%size
				if row < 2 {
					row = 1 - row
				}
				if size == 9 {
					row, col = col, row
				}
				other.Set(row*size+col, min(g.At(cell), 1)*(g.At(cell)%size+1))
			}
			return other
		},
	} {
		assert.True(t, withholds(1045, 0, disguise), "this week's prize")
		assert.False(t, withholds(1044, 0, disguise), "last week's is out")
		assert.True(t, withholds(1040, 1, disguise), "a mini whose answer never comes")
		assert.True(t, withholds(1040, 2, disguise), "a slot with no hints")
		assert.False(t, withholds(1046, 0, disguise), "to know next week's would be to leak it")
	}
}
