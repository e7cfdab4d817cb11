package store_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

func (db *database) put(placement store.Placement) error {
	return db.Edit(db.t.Context(), func(ctx context.Context, tx *store.Tx) error {
		if _, err := tx.Days(ctx, store.Range{From: placement.Day, To: placement.Day}); err != nil {
			return err
		}
		return tx.Put(ctx, store.Act{Editor: "the editor", Action: "replace"}, []store.Placement{placement})
	})
}

func TestAWaivedRepeatStillCountsOnceItsTwinHasGone(t *testing.T) {
	for _, shape := range []puzzles.Shape{puzzles.Shape9, puzzles.Shape6} {
		db, grid := newDatabase(t), gentle(t, shape, 1)
		first := store.Place{Day: 1001, Slot: "a"}
		db.add(db.day(first.Day, grid))
		waived := db.day(1002, grid)
		waived.Entries[0].Repeat = true
		db.add(waived)
		require.NoError(t, db.put(store.Placement{Place: first, Entry: entry(t, gentle(t, shape, 2))}))

		require.EqualError(t, db.put(store.Placement{Place: first, Entry: entry(t, grid)}),
			"day 1001 a: the puzzle repeats day 1002 a")
		require.EqualError(t, db.AddDay(t.Context(), db.day(1367, disguised(grid))),
			"day 1367 a: the puzzle repeats day 1002 a", shape)
		require.EqualError(t, db.AddDay(t.Context(), db.day(5000, grid)), "day 5000 a: the puzzle repeats day 1002 a",
			shape)
		if shape == puzzles.Shape6 {
			db.add(db.day(1368, disguised(grid)))
		}
	}
}
