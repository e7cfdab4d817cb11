package store_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/gridpress/gridpress/internal/dev/exampledb"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

func ExampleStore_AddDay() {
	url, drop := exampledb.New() // any postgres:// URL
	defer drop()
	ctx := context.Background()
	db, err := store.Open(ctx, url)
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()
	if _, err := db.Migrate(ctx); err != nil {
		log.Panic(err)
	}

	// The store takes only what has been verified.
	mini, err := verify.Verify(verify.Claim{Givens: ".2.356356...6...1..1...2...641164.3."})
	if err != nil {
		log.Panic(err)
	}
	first := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	err = db.AddDay(ctx, store.NewDay{
		Calendar:      store.Calendar{FirstDay: first, FirstNumber: 1, Timezone: "UTC"},
		Number:        1,
		ReleaseAt:     first,
		NextReleaseAt: first.AddDate(0, 0, 1),
		Slots: []store.Slot{
			{
				Name:   "mini",
				Label:  "Mini",
				Recipe: puzzles.Recipe{Shape: puzzles.Shape6, Ladder: puzzles.Classic, Level: puzzles.Gentle},
			},
		},
		Entries: []store.Entry{store.NewEntry(mini)},
	})
	if err != nil {
		log.Panic(err)
	}

	// A Reader sees released days only.
	day, err := db.Reader().Latest(ctx)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(day.Number, day.Puzzles[0].Label, day.Puzzles[0].Givens)
	// Output: 1 Mini .2.356356...6...1..1...2...641164.3.
}
