package importer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles"
)

// monday is today in these tests. The Friday before it is Christmas Day.
var monday = calendar.DateOf(time.Date(2020, 12, 28, 0, 0, 0, 0, time.UTC))

// newDaily appears from Monday to Saturday, but not at Christmas.
func newDaily(t testing.TB) *paper {
	p := newPaper(t)
	p.Now = func() time.Time { return monday.Time().Add(12 * time.Hour) }
	p.Calendar = series.Calendar{
		Weekdays: new(calendar.Weekdays("mon,tue,wed,thu,fri,sat")),
		DaysOff:  new(calendar.DaysOffOf("12-25")),
	}
	p.Slots = p.Slots[1:]
	return p
}

// table has a row so many dates from today for each offset. With a first number above 0 the rows are numbered from it.
func table(t testing.TB, first int, offsets ...int) importer.Archive {
	archive := importer.Archive{Predates: true, Unnumbered: first == 0}
	for i, offset := range offsets {
		day := importer.ArchivedDay{
			Date:   monday.Add(offset),
			Source: fmt.Sprint("line ", i+2),
			Load: holding(importer.ArchivedPuzzle{
				Slot: "mini", Givens: givens(t, 6, puzzles.Easy, uint64(100_000+offset)),
			}),
		}
		if first > 0 {
			day.Number = first + i
		}
		archive.Days = append(archive.Days, day)
	}
	slices.Reverse(archive.Days)
	return archive
}

// numbersAt returns the numbers of the stored days so many dates from today, with -1 for none.
func (p *paper) numbersAt(offsets ...int) (numbers []int) {
	byDate := map[calendar.Date]int{}
	for _, day := range p.days() {
		byDate[calendar.DateOf(day.Date)] = day.Number + 1
	}
	for _, offset := range offsets {
		numbers = append(numbers, byDate[monday.Add(offset)]-1)
	}
	return numbers
}

func (p *paper) mustLoad(archive importer.Archive) (stored int) {
	p.t.Helper()
	results, err := p.load(archive)
	require.NoError(p.t, err)
	for _, day := range results {
		if day.Stored {
			stored++
		}
	}
	return stored
}

// assertWhole fills, and holds the series to having nothing missing and each release linked to the next.
func (p *paper) assertWhole() {
	p.t.Helper()
	p.fill()
	status, err := p.open().Status(p.t.Context())
	require.NoError(p.t, err)
	assert.Empty(p.t, status.Missing)
	assert.Empty(p.t, p.findings())
	days := p.days()
	for i, day := range days[1:] {
		if days[i].Number+1 == day.Number {
			assert.Equal(p.t, day.ReleaseAt, days[i].NextReleaseAt, "day %d", day.Number)
		}
	}
}

func TestAnArchiveJoinsItsSeries(t *testing.T) {
	// A strike, a Sunday special, Christmas Eve and Saturday.
	offsets := []int{-40, -39, -9, -8, -4, -2}
	for name, c := range map[string]struct {
		firstDay, firstNumber *int
		filled                bool
		numbered, want        int
	}{
		"numbered, with no settings":         {numbered: 6207, want: 6207},
		"numbered, before a launch":          {firstDay: new(0), firstNumber: new(6213), numbered: 6207, want: 6207},
		"numbered, before a running series":  {firstDay: new(0), firstNumber: new(6213), filled: true, numbered: 6207, want: 6207},
		"numbered, over the launch":          {firstDay: new(-2), firstNumber: new(6212), numbered: 6207, want: 6207},
		"numbered, with only a first number": {firstNumber: new(6213), numbered: 6207, want: 6207},
		"numbered, with only a first day":    {firstDay: new(-40), numbered: 6207, want: 6207},
		"counted, with no settings":          {want: 1},
		"counted back from a launch":         {firstDay: new(0), firstNumber: new(6213), want: 6207},
		"counted back from a running series": {firstDay: new(0), firstNumber: new(6213), filled: true, want: 6207},
		"counted back from today":            {firstNumber: new(6213), want: 6207},
		"counted over a running launch":      {firstDay: new(-2), firstNumber: new(6212), filled: true, want: 6207},
		"counted from a launch on a day off": {firstDay: new(-3), firstNumber: new(6212), want: 6207},
		"counted from a launch on a Sunday":  {firstDay: new(-8), firstNumber: new(6210), want: 6207},
		"counted on from the first day":      {firstDay: new(-40), firstNumber: new(6207), want: 6207},
		"counted on from number one":         {firstNumber: new(1), want: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newDaily(t)
			if p.Calendar.FirstNumber = c.firstNumber; c.firstDay != nil {
				p.Calendar.FirstDay = new(monday.Add(*c.firstDay))
			}
			if c.filled {
				p.fill()
			}
			archive := table(t, c.numbered, offsets...)
			assert.Equal(t, len(offsets), p.mustLoad(archive))
			assert.Zero(t, p.mustLoad(archive), "a second import")
			p.assertWhole()
			assert.Zero(t, p.mustLoad(archive), "and one after a fill")
			for i, number := range p.numbersAt(append(slices.Clone(offsets), 0, 1)...) {
				assert.Equal(t, c.want+i, number)
			}
		})
	}
}

// Whatever the gaps, and whichever rows are refused at first, the mended archive ends up numbered in a row.
func TestRefusedRowsKeepTheirNumbers(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, p := rand.New(rand.NewPCG(seed, 0)), newDaily(t)
			offsets := []int{-2}
			for range 14 {
				offsets = slices.Insert(offsets, 0, offsets[0]-1-random.IntN(4))
			}
			p.Calendar.FirstNumber = new(100)
			if seed%2 == 1 {
				p.Calendar.FirstDay, p.Calendar.FirstNumber = new(monday.Add(offsets[0])), new(100-len(offsets))
			}
			damaged := table(t, 0, offsets...)
			for i := 1; i < len(offsets)-1; i++ {
				if random.IntN(2) == 0 {
					damaged.Days[i].Load = holding()
				}
			}
			stored := p.mustLoad(damaged)
			p.fill()
			assert.Equal(t, len(offsets)-stored, p.mustLoad(table(t, 0, offsets...)))
			p.assertWhole()
			for i, number := range p.numbersAt(append(offsets, 0)...) {
				assert.Equal(t, 100-len(offsets)+i, number)
			}
		})
	}
}

func TestAnArchiveThatEndedLongAgoLeavesNothingMissing(t *testing.T) {
	p := newDaily(t)
	archive := table(t, 500, -21, -20, -14)
	archive.Days[0].Number = 506 // after some lost issues
	p.mustLoad(archive)
	p.assertWhole()
	assert.Equal(t, []int{506, 517}, p.numbersAt(-14, 0), "the paper went on appearing")
	p.mustLoad(table(t, 0, -12))
	assert.Equal(t, []int{508}, p.numbersAt(-12), "the calendar places a row")
}

func TestComingRowsGoByTheCalendar(t *testing.T) {
	p := newDaily(t)
	p.Calendar.ReviewRequired = new(true)
	p.mustLoad(table(t, 0, -4, 0, 3, 7))
	p.assertWhole()
	assert.Equal(t, []int{1, 2, 5, 8}, p.numbersAt(-4, 0, 3, 7))
	assert.Equal(
		t,
		[]bool{false, true, true},
		[]bool{p.day(1).Held, p.day(2).Held, p.day(5).Held},
		"only the past has gone out",
	)
}

func TestWhatCannotBeNumberedImportsNothing(t *testing.T) {
	p := newDaily(t)
	p.Calendar.FirstDay, p.Calendar.FirstNumber = &monday, new(10)
	p.fill()
	p.mustLoad(table(t, 2, -30))
	twice := table(t, 5, -9, -7)
	twice.Days[0].Number = 5
	for want, archive := range map[string]importer.Archive{
		"3 days before day 2, too many":                  table(t, 0, -35, -34, -33),
		"cannot be told from day 2":                      table(t, 0, -9),
		"line 2 is dated 2021-01-10, which has no issue": table(t, 0, 13),
		"line 2: day 10 is on 2020-12-26 in the archive": table(t, 10, -2),
		"line 2: day 3 is on 2020-12-26 in the archive":  table(t, 3, -2),
		"line 3: day 5 is on 2020-12-21, which cannot":   twice,
	} {
		before := p.count("gridpress.days")
		_, err := p.load(archive)
		require.ErrorContains(t, err, want)
		assert.Equal(t, before, p.count("gridpress.days"))
	}
}
