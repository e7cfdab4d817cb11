package pipeline_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

const tree = "....x...." + "...xxx..." + "..x...x.." + "...x.x..." + "..x.x.x.." + ".x.....x." + "xxxx.xxxx" + "....x...." + "..xxxxx.."

func TestSlotsByWeekday(t *testing.T) {
	p := newPaper(t)
	p.DaysAhead = 6
	p.Slots[0].Levels = map[time.Weekday]puzzles.Level{time.Saturday: puzzles.Hard}
	p.Slots[1].Weekdays = []time.Weekday{time.Saturday, time.Sunday}
	p.fill()
	got := map[string]string{}
	for _, day := range p.days() {
		for _, puzzle := range day.Puzzles {
			got[day.Date.Format("Mon")] += fmt.Sprintf("%s:%d ", puzzle.Level, puzzle.Recipe.MinClues)
		}
	}
	assert.Equal(t, map[string]string{
		"Mon": "easy:34 ", "Tue": "easy:34 ", "Wed": "easy:34 ", "Thu": "easy:34 ", "Fri": "easy:34 ",
		"Sat": "hard:24 gentle:18 ", "Sun": "easy:34 gentle:18 ",
	}, got)
	assert.Empty(t, p.findings())
}

func TestSpecials(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.Candidates = append(p.Slots, slot("top", 9, puzzles.Expert)), 2
	date := func(number int) string { return p.Calendar.FirstDay.Add(number - 1).String() }
	p.Specials = []pipeline.Special{
		{Date: date(11)[5:], Slot: "big", Pattern: tree, Title: "A tree"},
		{Date: date(12), Require: puzzles.XWing, Title: "Wings"},
		{Date: date(13), Title: "All"},
	}
	p.fill()
	_, err := p.open().Reroll(t.Context(), span(11, 11), "big", byEditor())
	require.NoError(t, err)

	var titles []string
	for _, day := range p.days() {
		titles = append(titles, day.Puzzles[0].Title+"/"+day.Puzzles[1].Title+"/"+day.Puzzles[2].Title)
	}
	assert.Equal(t, []string{"//", "A tree//", "//Wings", "All/All/All", "//"}, titles)
	drawn, err := puzzles.ParsePattern(p.day(11).Puzzles[0].Givens)
	require.NoError(t, err)
	assert.Equal(t, puzzles.Pattern(tree), drawn)
	assert.Positive(t, p.day(12).Puzzles[2].Techniques[puzzles.XWing])
	assert.Empty(t, p.findings())
}

func TestAnImpossibleSpecialDoesNotCostTheDay(t *testing.T) {
	p := newPaper(t)
	var log bytes.Buffer
	p.Logger = slog.New(slog.NewTextHandler(&log, nil))
	p.Specials = []pipeline.Special{
		{
			Date: p.Calendar.FirstDay.Add(
				10,
			).String(),
			Title:   "Too full",
			Pattern: puzzles.Pattern("." + strings.Repeat("x", 80)),
		},
	}
	assert.Len(t, p.fill().Made, 5)
	assert.Empty(t, p.day(11).Puzzles[0].Title)
	assert.Contains(t, log.String(), "a special cannot be made")
}

func TestAYearlySpecialThatMissesItsSlotIsReported(t *testing.T) {
	p := newPaper(t)
	var log bytes.Buffer
	p.Logger = slog.New(slog.NewTextHandler(&log, nil))
	date := p.Calendar.FirstDay.Add(10)
	p.Slots[0].Weekdays = []time.Weekday{(date.Weekday() + 1) % 7}
	p.Specials = []pipeline.Special{{Date: date.String()[5:], Slot: "big", Pattern: tree}}
	p.fill()
	assert.Equal(t, 1, strings.Count(log.String(), date.String()+` has no slot \"big\"`), log.String())
}

func TestARunGivesUpAHopelessRecipeAndMakesTheOtherDays(t *testing.T) {
	p := newPaper(t)
	p.DaysAhead, p.Workers = 69, 1
	p.Slots[1].Weekdays = []time.Weekday{time.Sunday}
	var searches atomic.Int64
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		if recipe.Shape == puzzles.Shape6 {
			searches.Add(1)
			return generate.Result{}, generate.ErrExhausted
		}
		return generate.Generate(ctx, recipe)
	}
	report, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
	require.ErrorIs(t, err, generate.ErrExhausted)
	assert.Len(t, report.Failed, 10)
	assert.Len(t, report.Made, 60)
	assert.EqualValues(t, 3, searches.Load())
}
