package importer_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles"
)

func (p *paper) load(archive importer.Archive) (map[int]importer.Outcome, error) {
	results := map[int]importer.Outcome{}
	archive.Days = slices.Clone(archive.Days)
	err := importer.Import(p.t.Context(), p.open(), archive, func(day importer.Outcome) { results[day.Number] = day })
	return results, err
}

func archived(number int, puzzles ...importer.ArchivedPuzzle) importer.ArchivedDay {
	first := calendar.DateOf(time.Date(2010, 1, 1, 0, 0, 0, 0, time.UTC))
	return importer.ArchivedDay{
		Number:   number,
		Date:     first.Add(number - 4000),
		Released: true,
		Load:     holding(puzzles...),
	}
}

func holding(puzzles ...importer.ArchivedPuzzle) func() (importer.Contents, error) {
	return func() (importer.Contents, error) { return importer.Contents{Puzzles: puzzles}, nil }
}

func TestImportKeepsNumbersAndTrustsNothing(t *testing.T) {
	p := newPaper(t)
	p.Calendar = series.Calendar{ReviewRequired: new(true)}
	sound := importer.ArchivedPuzzle{
		Slot:     "daily",
		Givens:   givens(t, 9, puzzles.Easy, 1),
		Level:    puzzles.Easy,
		Author:   "A. Setter",
		Revision: 3,
	}
	other := importer.ArchivedPuzzle{Slot: "daily", Givens: givens(t, 9, puzzles.Easy, 2), Level: puzzles.Hard}
	results, err := p.load(
		importer.Archive{Calendar: series.Calendar{Timezone: new("Asia/Seoul")}, Days: []importer.ArchivedDay{
			archived(4001, sound),
			archived(4000, sound),
			archived(4002, other),
			archived(
				4003,
				importer.ArchivedPuzzle{Slot: "a", Givens: givens(t, 6, puzzles.Easy, 1)},
				importer.ArchivedPuzzle{Slot: "b", Givens: strings.Repeat(".", 81)},
			),
			archived(4004, importer.ArchivedPuzzle{Slot: "../a", Givens: givens(t, 9, puzzles.Easy, 3)}),
			archived(4005),
		}},
	)
	require.NoError(t, err)
	assert.Equal(t, importer.Outcome{Number: 4000, Stored: true}, results[4000])
	assert.Equal(t, []string{"slot daily: the puzzle repeats day 4000 daily"}, results[4001].Warnings)
	assert.Contains(t, results[4002].Warnings[0], "level is easy")
	for number := 4003; number <= 4005; number++ {
		assert.Error(t, results[number].Err, number)
	}
	assert.Equal(t, 3, p.count("gridpress.puzzles"))
	assert.Equal(
		t,
		3,
		p.count("gridpress.published_puzzles WHERE level = 'easy'"),
		"days that readers have had wait for no approval",
	)
	assert.Equal(t, 2, p.count("gridpress.published_puzzles WHERE (author, revision) = ('A. Setter', 3)"))
	assert.Equal(t, time.Date(2009, 12, 31, 15, 0, 0, 0, time.UTC), p.day(4000).ReleaseAt)
	assert.Empty(t, p.findings(), "waivers are honoured")

	before := p.days()
	results, err = p.load(importer.Archive{Days: []importer.ArchivedDay{archived(4000, other), archived(4001, sound)}})
	require.NoError(t, err)
	assert.Equal(t, &importer.TakenError{Slots: []string{"daily"}, Sealed: true}, results[4000].Err)
	assert.Equal(t, importer.Outcome{Number: 4001}, results[4001])
	assert.Equal(t, before, p.days())
}

func TestImportOfDaysBeforeTheFirst(t *testing.T) {
	p := newPaper(t)
	p.Calendar.FirstDay, p.Calendar.FirstNumber = nil, new(5000)
	p.fill()
	old := archived(4000, importer.ArchivedPuzzle{Slot: "daily", Givens: givens(t, 9, puzzles.Easy, 1)})
	old.Date = calendar.DateOf(p.Now()).Add(-999)
	_, err := p.load(importer.Archive{Days: []importer.ArchivedDay{old}})
	require.ErrorContains(
		t,
		err,
		"day 4000 is on "+old.Date.String()+" in the archive",
		"the numbers between would find no dates",
	)

	old.Date = old.Date.Add(-100)
	results, err := p.load(importer.Archive{Days: []importer.ArchivedDay{old}})
	require.NoError(t, err)
	assert.True(t, results[4000].Stored)
	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Empty(t, status.Missing, "days before the first are never missing")
}

func TestAnImportedPuzzleBeyondTheLadderCanBeRerolled(t *testing.T) {
	const beyond = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	p := newPaper(t)
	p.Calendar = series.Calendar{}
	results, err := p.load(
		importer.Archive{
			Days: []importer.ArchivedDay{archived(4000, importer.ArchivedPuzzle{Slot: "daily", Givens: beyond})},
		},
	)
	require.NoError(t, err)
	assert.Equal(t, importer.Outcome{Number: 4000, Stored: true}, results[4000])
	assert.Equal(t, puzzles.Beyond, p.day(4000).Puzzles[0].Level)
	assert.Empty(t, p.findings())

	edit := byEditor()
	edit.Correct = "too hard"
	days, err := p.open().Reroll(t.Context(), span(4000, 4000), "", edit)
	require.NoError(t, err)
	assert.Equal(t, puzzles.Expert, days[0].Puzzles[0].Level)
}
