package store_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

func TestADayReadsBackAsWritten(t *testing.T) {
	db := newDatabase(t)
	_, err := db.Calendar(t.Context())
	require.ErrorIs(t, err, store.ErrNotFound)

	big, mini := gentle(t, 9, 1), gentle(t, 6, 1)
	written := db.day(today, big, mini)
	details := store.Details{
		Title:  "Crème",
		Author: "A. Setter",
		Making: store.Making{Grids: 3, Took: time.Millisecond},
	}
	written.Entries[1].Details = details
	db.add(written)

	day, err := db.Day(t.Context(), today)
	require.NoError(t, err)
	assert.Equal(t, "2022-09-26", day.Date.Format(time.DateOnly))
	assert.Equal(t, written.ReleaseAt, day.ReleaseAt)
	assert.True(t, day.Released)
	assert.Equal(t, written.Slots, day.Slots)
	for i, entry := range written.Entries {
		want, err := entry.In(written.Slots[i])
		require.NoError(t, err)
		want.Series, want.Day, want.Position, want.Revision = store.Main, today, i+1, 1
		want.Solutions = series.SolutionsAlways
		assert.Equal(t, want, day.Puzzles[i])
	}
	assert.Equal(t, details, day.Puzzles[1].Details)
	calendar, err := db.Calendar(t.Context())
	require.NoError(t, err)
	assert.Equal(t, written.Calendar, calendar)

	require.ErrorIs(t, db.AddDay(t.Context(), db.day(today, gentle(t, 9, 2))), store.ErrExists)
	assert.Equal(t, 2, db.count("gridpress.puzzles"))
}

func TestOnlyVerifiedPuzzlesThatFitGetIn(t *testing.T) {
	db := newDatabase(t)
	for want, spoil := range map[string]func(*store.NewDay){
		"not been verified":     func(d *store.NewDay) { d.Entries[0] = store.Entry{} },
		"takes a 6×6":           func(d *store.NewDay) { d.Slots[0].Recipe.Shape = 6 },
		"takes hard":            func(d *store.NewDay) { d.Slots[0].Recipe.Level = puzzles.Hard },
		"0 puzzles for 1 slots": func(d *store.NewDay) { d.Entries = nil },
	} {
		day := db.day(1, gentle(t, 9, 1))
		spoil(&day)
		assert.ErrorContains(t, db.AddDay(t.Context(), day), want)
	}
	assert.Zero(t, db.count("gridpress.calendar"))
}

func TestADayOnAnotherCalendarIsRefused(t *testing.T) {
	db := newDatabase(t)
	db.add(db.day(1, gentle(t, 9, 1)))
	stale := db.day(2, gentle(t, 9, 2))
	stale.Calendar.ReviewRequired = true
	require.ErrorIs(t, db.AddDay(t.Context(), stale), store.ErrCalendarChanged)
}

func TestTheRuleOnRepeats(t *testing.T) {
	db := newDatabase(t)
	big, mini := gentle(t, 9, 1), gentle(t, 6, 1)
	db.add(db.day(500, big, mini))
	for _, tc := range []struct {
		name   string
		number int
		grid   puzzles.Grid
		twin   string
	}{
		{"a 9×9 in disguise, years on", 5000, disguised(big), "a"},
		{"a mini's exact givens, years on", 5000, mini, "b"},
		{"a mini in disguise, 365 days on", 865, disguised(mini), "b"},
		{"a mini in disguise, 365 days before", 135, disguised(mini), "b"},
	} {
		err := db.AddDay(t.Context(), db.day(tc.number, gentle(t, 9, 2), tc.grid))
		refused, ok := errors.AsType[*store.RepeatError](err)
		require.True(t, ok, "%s: %v", tc.name, err)
		assert.Equal(t,
			[]store.Repeat{{Place: store.Place{Day: tc.number, Slot: "b"}, Twin: store.Place{Day: 500, Slot: tc.twin}}},
			refused.Repeats)
	}
	other := gentle(t, 9, 3)
	require.EqualError(t, db.AddDay(t.Context(), db.day(7, other, disguised(other))),
		"day 7 b: the puzzle repeats day 7 a")
	assert.Equal(t, 1, db.count("gridpress.days"), "a refused day leaves nothing")

	db.add(db.day(866, disguised(mini)))
	require.NoError(
		t,
		db.exec(
			"SET session_replication_role = replica; "+
				"UPDATE gridpress.puzzles SET fingerprint = 1 WHERE day_number = 866",
		),
	)
	require.EqualError(t, db.AddDay(t.Context(), db.day(2000, disguised(mini))),
		"day 2000 a: the puzzle repeats day 866 a")
	waived := db.day(501, big, mini)
	waived.Entries[0].Repeat, waived.Entries[1].Repeat = true, true
	db.add(waived)
}

func TestTheDatabaseBacksTheRules(t *testing.T) {
	db := newDatabase(t)
	db.add(db.day(today, gentle(t, 9, 1)))
	db.add(db.day(today+1, gentle(t, 9, 2)))
	const copyDay = "INSERT INTO gridpress.days SELECT 7, %s, release_at, next_release_at, NULL, approved, locked, " +
		"slots FROM gridpress.days LIMIT 1"
	for sql, want := range map[string]string{
		"UPDATE gridpress.days SET visible_from = NULL WHERE number = 1000":                                                    "stays so",
		"UPDATE gridpress.days SET visible_from = now() + '1h' WHERE number = 1000":                                            "stays so",
		"DELETE FROM gridpress.days WHERE number = 1000":                                                                       "stays so",
		"UPDATE gridpress.days SET visible_from = now() WHERE number = 1001":                                                   "check constraint",
		"UPDATE gridpress.days SET number = 1009 WHERE number = 1001":                                                          "keeps its number",
		"UPDATE gridpress.days SET date = date - 9 WHERE number = 1001":                                                        "cannot fall on",
		"UPDATE gridpress.days SET release_at = release_at - interval '1h' WHERE number = 1000":                                "stays so",
		"UPDATE gridpress.puzzles SET label = 'Evil' WHERE day_number = 1000":                                                  "only a correction",
		"UPDATE gridpress.puzzles SET day_number = 1000, slot = 'b', position = 2 WHERE day_number = 1001":                     "only a correction",
		"DELETE FROM gridpress.puzzles WHERE day_number = 1000":                                                                "only a correction",
		"TRUNCATE gridpress.days CASCADE":                                                                                      "to start afresh",
		"INSERT INTO gridpress.history (day_number, editor, action) VALUES (1000, 'a', 'note'); DELETE FROM gridpress.history": "never rewritten",
		"UPDATE gridpress.calendar SET first_number = 2":                                                                       "never change",
		"UPDATE gridpress.puzzles SET givens = substr(givens, 2) WHERE day_number = 1001":                                      "check constraint",
		fmt.Sprintf(copyDay, "'2020-01-07'"):                                                                                   "lacks a puzzle",
		fmt.Sprintf(copyDay, "'2020-01-08'"):                                                                                   "cannot fall on",
	} {
		assert.ErrorContains(t, db.exec(sql), want, sql)
	}
}

func TestAnEditThatOutlastsTheReleaseCannotCommit(t *testing.T) {
	db := stoppedDatabase(t)
	old := gentle(t, 9, 1)
	db.add(db.day(today+1, old))
	placement := store.Placement{Place: store.Place{Day: today + 1, Slot: "a"}, Entry: entry(t, gentle(t, 9, 2))}

	err := db.Edit(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Days(ctx, store.Range{From: today + 1, To: today + 1})
		require.NoError(t, err)
		require.NoError(
			t,
			tx.Put(ctx, store.Act{Editor: "the editor", Action: "replace"}, []store.Placement{placement}),
		)
		db.clock.Set(db.start.AddDate(0, 0, 1))
		require.Equal(t, 1, db.count("gridpress.published_puzzles"))
		return nil
	})
	require.ErrorIs(t, err, store.ErrSealed)
	day, err := db.Day(t.Context(), today+1)
	require.NoError(t, err)
	assert.Equal(t, old.String(), day.Puzzles[0].Givens)
}
