package pipeline_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/course"
	"github.com/gridpress/gridpress/store"
)

// efforts lists each slot's efforts in order.
func efforts(days []store.Day) map[string][]float64 {
	all := map[string][]float64{}
	for _, day := range days {
		for _, puzzle := range day.Puzzles {
			all[puzzle.Slot] = append(all[puzzle.Slot], puzzle.Effort)
		}
	}
	for _, list := range all {
		slices.Sort(list)
	}
	return all
}

// spread is the width from the 10th to the 90th percentile.
func spread(sorted []float64) float64 { return sorted[len(sorted)*9/10] - sorted[len(sorted)/10] }

func requireRising(t testing.TB, days []store.Day) {
	for _, day := range days {
		for i, puzzle := range day.Puzzles[1:] {
			if below := day.Puzzles[i]; below.Shape == puzzle.Shape {
				require.GreaterOrEqual(t, puzzle.Effort, 1.2*below.Effort, "day %d, %s", day.Number, puzzle.Slot)
			}
		}
	}
}

// share is how many of a slot's puzzles use a technique.
func share(days []store.Day, slot string, technique puzzles.Technique) (share float64) {
	for _, day := range days {
		if puzzle, _ := day.Puzzle(slot); puzzle.Techniques[technique] > 0 {
			share += 1 / float64(len(days))
		}
	}
	return share
}

func gridOf(t testing.TB, puzzle store.Puzzle) puzzles.Grid {
	givens, _, err := puzzle.Grids()
	require.NoError(t, err)
	return givens
}

// defaultDays fills a paper as it is with no config.
func defaultDays(t testing.TB, count, workers int) *paper {
	p := newPaper(t)
	p.Slots, p.DaysAhead, p.Candidates, p.Workers = nil, count-1, 20, workers
	p.fill()
	return p
}

func checkDefaultDays(t testing.TB, days []store.Day) {
	for _, day := range days {
		for i, puzzle := range day.Puzzles[:5] {
			where, givens := fmt.Sprint("day ", day.Number, ", ", puzzle.Slot), gridOf(t, puzzle)
			for _, cells := range logic.Houses(givens) {
				assert.True(t, slices.ContainsFunc(cells, func(cell int) bool { return givens.At(cell) != 0 }),
					"%s has an empty house", where)
			}
			if puzzle.Level != puzzles.Expert {
				assert.GreaterOrEqual(t, course.Opening(givens), 2, where)
			}
			if i > 0 {
				assert.InDelta(t, 1.55, puzzle.Effort/day.Puzzles[i-1].Effort, 0.35, where)
				assert.GreaterOrEqual(t, puzzle.Rating, day.Puzzles[i-1].Rating, where)
			}
		}
	}
	assert.GreaterOrEqual(t, share(days, "expert", puzzles.XWing), 0.2)
	assert.GreaterOrEqual(t, share(days, "expert", puzzles.Swordfish), 0.2)
	assert.GreaterOrEqual(t, share(days, "hard", puzzles.NakedTriple), 0.3)
}

func TestDefaultDaysClimbDifferAndStaySteady(t *testing.T) {
	asTheyCome := newPaper(t)
	// So that each slot draws the same seeds in every run.
	asTheyCome.Slots, asTheyCome.DaysAhead, asTheyCome.Workers = nil, 99, 1
	asTheyCome.fill()
	picked := defaultDays(t, 24, 1)
	checkDefaultDays(t, picked.days())
	plain := efforts(asTheyCome.days())
	for slot, all := range efforts(picked.days()) {
		assert.LessOrEqual(t, spread(all), spread(plain[slot])/3, slot)
	}
	day := picked.day(12)
	assert.Contains(t, fmt.Sprint(pipeline.Why(day.Slots[4], day.Puzzles[4])), "whose turn it is")

	// A reroll goes by the day as it was made, whatever the settings are by then.
	picked.Candidates = 1
	_, err := picked.open().Reroll(t.Context(), span(11, 13), "", byEditor())
	require.NoError(t, err)
	checkDefaultDays(t, picked.days())
	assert.Empty(t, picked.findings(), "every recipe rebuilds its puzzle")
}

// BenchmarkDefaultYear gives the figures of docs/performance.md.
func BenchmarkDefaultYear(b *testing.B) {
	var days []store.Day
	for b.Loop() {
		days = defaultDays(b, 365, 0).days()
	}
	checkDefaultDays(b, days)
	plain := newPaper(b)
	plain.Slots, plain.DaysAhead = nil, 364
	plain.fill()
	picked, drawn := efforts(days), efforts(plain.days())
	for i, slot := range days[0].Slots {
		var steps, ratings, pools []float64
		neatness := 0
		for _, day := range days {
			steps = append(steps, day.Puzzles[i].Effort/day.Puzzles[max(i-1, 0)].Effort)
			ratings = append(ratings, day.Puzzles[i].Rating)
			if slot.Recipe.Shape == puzzles.Shape9 {
				neatness += generate.Neatness(gridOf(b, day.Puzzles[i]))
			}
			pools = append(pools, float64(day.Puzzles[i].Making.Pool))
		}
		slices.Sort(pools)
		b.Logf(
			"%s: median %.1f, spread %.2f against %.2f, %.2f to %.2f times the one before, rated %.1f to %.1f, "+
				"median pool %.0f, mean neatness %.1f",
			slot.Name,
			picked[slot.Name][182],
			spread(picked[slot.Name]),
			spread(drawn[slot.Name]),
			slices.Min(steps),
			slices.Max(steps),
			slices.Min(ratings),
			slices.Max(ratings),
			pools[182],
			float64(neatness)/float64(len(days)),
		)
	}
	b.Logf(
		"expert: x-wing %.2f, swordfish %.2f, xy-wing %.2f; hard: naked triple %.2f, hidden pair %.2f",
		share(days, "expert", puzzles.XWing),
		share(days, "expert", puzzles.Swordfish),
		share(days, "expert", puzzles.XYWing),
		share(days, "hard", puzzles.NakedTriple),
		share(days, "hard", puzzles.HiddenPair),
	)
}

func TestEffortRisesWithTheLevelFromWeekdayToWeekday(t *testing.T) {
	for _, ramp := range []bool{false, true} {
		p := newPaper(t)
		p.Slots, p.DaysAhead, p.Candidates, p.WeeklyRamp = []pipeline.Slot{slot("daily", 9, puzzles.Easy)}, 14, 20, ramp
		p.Slots[0].Levels = map[time.Weekday]puzzles.Level{
			time.Thursday: puzzles.Medium,
			time.Friday:   puzzles.Hard,
			time.Saturday: puzzles.Expert,
		}
		p.fill()
		days := p.days()
		for i, day := range days[1:] {
			if day.Date.Weekday() >= time.Thursday {
				assert.GreaterOrEqual(t, day.Puzzles[0].Effort, 1.1*days[i].Puzzles[0].Effort, "%v, ramp %v",
					day.Date.Weekday(), ramp)
			}
		}
	}
}

func everyDay(minutes float64) map[time.Weekday]float64 {
	return map[time.Weekday]float64{0: minutes, 1: minutes, 2: minutes, 3: minutes, 4: minutes, 5: minutes, 6: minutes}
}

func TestMinutesSetTheTarget(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead = []pipeline.Slot{slot("long", 9, puzzles.Expert), slot("daily", 9, puzzles.Medium)}, 6
	p.Slots[0].Minutes, p.Slots[1].Minutes = everyDay(20), everyDay(7)
	p.Slots[1].Minutes[time.Saturday] = 12
	p.fill()
	for _, day := range p.days() {
		for i, puzzle := range day.Puzzles {
			assert.InEpsilon(t, p.Slots[i].Minutes[day.Date.Weekday()], puzzle.Effort, 0.1, "%s on %v",
				puzzle.Slot, day.Date.Weekday())
		}
	}
}

func TestMinutesOutOfReachAreRefusedBeforeAnyDayIsMade(t *testing.T) {
	p := newPaper(t)
	p.Slots[0].Minutes = map[time.Weekday]float64{time.Sunday: 45}
	_, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
	var refused *series.PlanError
	require.ErrorAs(t, err, &refused)
	assert.Empty(t, p.days())

	var least, most float64
	_, err = fmt.Sscanf(refused.Err.Error(), "slot big: minutes is 45, and its easy puzzles can reach %g to %g",
		&least, &most)
	require.NoError(t, err, refused)
	for _, edge := range []float64{least, most} {
		p := newPaper(t)
		p.Slots[0].Minutes, p.DaysAhead = everyDay(edge), 2
		p.fill()
		for _, day := range p.days() {
			assert.LessOrEqual(t, math.Abs(day.Puzzles[0].Effort/edge-1), 0.1, "the range that is named can be reached")
		}
	}
}

func TestListsAreTakenInTurn(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead, p.Candidates = []pipeline.Slot{
		slot("top", 9, puzzles.Expert),
		slot("drawn", 9, puzzles.Easy),
	}, 3, 2
	p.Slots[0].Requires = []puzzles.Technique{puzzles.XWing, puzzles.XYWing}
	upsideDown := []byte(tree)
	slices.Reverse(upsideDown)
	p.Slots[1].Patterns = []puzzles.Pattern{tree, puzzles.Pattern(upsideDown)}
	p.fill()
	for _, day := range p.days() {
		turn := (day.Number - 1) % 2
		assert.Positive(t, day.Puzzles[0].Techniques[p.Slots[0].Requires[turn]], day.Number)
		drawn, err := puzzles.ParsePattern(day.Puzzles[1].Givens)
		require.NoError(t, err)
		assert.Equal(t, p.Slots[1].Patterns[turn], drawn)
	}
	assert.Empty(t, p.findings())
}

func TestABreakInSticksAtOnceAndThenFalls(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead, p.Candidates = []pipeline.Slot{slot("way", 9, puzzles.Medium)}, 2, 2
	p.Slots[0].Recipe.Style = puzzles.BreakIn
	p.fill()
	for _, day := range p.days() {
		givens := gridOf(t, day.Puzzles[0])
		for placed, moment := range course.Of(givens, logic.Solve(givens, puzzles.Classic).Steps) {
			assert.False(t, placed > 3 && len(moment.Stuck) > 0, "day %d sticks at digit %d", day.Number, placed+1)
		}
		assert.Equal(t, puzzles.Medium, day.Puzzles[0].Level)
	}
	assert.Empty(t, p.findings())
}

func TestASmallPoolStillRises(t *testing.T) {
	p := newPaper(t)
	p.Ladder, p.Slots, p.DaysAhead, p.Candidates = puzzles.Tiers, nil, 20, 2
	p.fill()
	requireRising(t, p.days())
}

func TestWeeklyRampClimbsFromMondayToSunday(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead, p.Candidates, p.WeeklyRamp = nil, 13, 20, true
	p.fill()
	days := p.days()
	requireRising(t, days)
	monday := slices.IndexFunc(days, func(day store.Day) bool { return day.Date.Weekday() == time.Monday })
	week := days[monday : monday+7]
	for slot := range week[0].Slots {
		for i, day := range week[1:] {
			assert.GreaterOrEqual(t, day.Slots[slot].EffortTarget, week[i].Slots[slot].EffortTarget)
		}
		assert.Greater(t, week[6].Puzzles[slot].Effort, week[0].Puzzles[slot].Effort)
	}
}

func TestAWeekendNeighbourDoesNotBreakTheRamp(t *testing.T) {
	p := newPaper(t)
	p.Slots = []pipeline.Slot{
		slot("medium", 9, puzzles.Medium),
		slot("hard", 9, puzzles.Hard),
		slot("expert", 9, puzzles.Expert),
	}
	p.Slots[2].Weekdays = []time.Weekday{time.Saturday, time.Sunday}
	p.DaysAhead, p.Candidates, p.WeeklyRamp = 7, 2, true
	p.fill()
	days := p.days()
	requireRising(t, days)
	for i, day := range days[1:] {
		if day.Date.Weekday() != time.Monday {
			assert.Greater(t, day.Slots[0].EffortTarget, days[i].Slots[0].EffortTarget, day.Date.Weekday())
			assert.Greater(t, day.Slots[1].EffortTarget, days[i].Slots[1].EffortTarget, day.Date.Weekday())
		}
	}
}

func TestASwappedPuzzleIsNotSaidToBeTheNearestCandidate(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead = []pipeline.Slot{slot("daily", 9, puzzles.Easy)}, 2
	p.Slots[0].Minutes = everyDay(4)
	p.Slots[0].Minutes[p.Now().AddDate(0, 0, 2).Weekday()] = 7
	p.fill()
	days := p.days()
	swapped, err := p.open().Swap(t.Context(), days[1].Number, days[2].Number, "daily", byEditor())
	require.NoError(t, err)
	day := swapped[1]
	assert.Equal(t, []string{
		fmt.Sprintf("Picked from %d, by fit and then by look.", day.Puzzles[0].Making.Pool),
		fmt.Sprintf("Its effort of %.1f misses the target of 7.0.", day.Puzzles[0].Effort),
	}, pipeline.Why(day.Slots[0], day.Puzzles[0]))
}
