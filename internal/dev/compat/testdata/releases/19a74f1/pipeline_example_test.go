package release_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridpress/gridpress/internal/dev/exampledb"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

func ExamplePipeline_Fill() {
	url, drop := exampledb.New() // any postgres:// URL
	defer drop()
	ctx := context.Background()
	db, err := store.Open(ctx, url)
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()

	series, err := pipeline.New(db, pipeline.Settings{
		DaysAhead: 2,
		Slots:     []pipeline.Slot{{Name: "daily", Recipe: puzzles.Recipe{Level: puzzles.Easy}}},
	}, pipeline.Options{})
	if err != nil {
		log.Panic(err)
	}
	report, err := series.Fill(ctx, pipeline.RunOptions{})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("made days", report.Made)
	// Output: made days [1 2 3]
}
