package pipeline

import (
	"context"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// ImportTools is the part of a pipeline that package importer works with.
type ImportTools struct {
	Store    *store.Store
	Settings series.Lineup
	Now      func() time.Time
	Workers  int

	p *Pipeline
}

// ImportTools is for package importer alone.
func (p *Pipeline) ImportTools() ImportTools {
	return ImportTools{Store: p.store, Settings: p.settings, Now: p.opts.Now, Workers: p.opts.Workers, p: p}
}

// Calendar is Pipeline.Calendar, with other settings for a series that has not begun.
func (t ImportTools) Calendar(ctx context.Context, ifNew series.Calendar) (Calendar, error) {
	return t.p.calendarUnder(ctx, t.Settings.Calendar, ifNew)
}

// Today returns the date in a calendar's zone.
func (t ImportTools) Today(cal Calendar) calendar.Date { return cal.dateAt(t.Now()) }

// NewDay returns a day with its dates, and no puzzles yet.
func (t ImportTools) NewDay(cal Calendar, number int) store.NewDay { return t.p.newDay(cal, number) }

// AddDays stores days in one transaction.
func (t ImportTools) AddDays(ctx context.Context, days ...store.NewDay) error {
	return t.p.addDays(ctx, days...)
}

// Rebuild makes and verifies the puzzle of a recipe.
func (t ImportTools) Rebuild(ctx context.Context, recipe puzzles.Recipe) (verify.Puzzle, store.Making, error) {
	made, err := t.p.attempt(ctx, recipe)
	if err == nil {
		err = made.rejection
	}
	return made.puzzle, made.making, err
}

// EditDay changes a stored day in one transaction, if the day is still as the editor saw it.
func (t ImportTools) EditDay(
	ctx context.Context, edit Edit, number int, change func(context.Context, *store.Tx, []store.Day) error,
) error {
	_, err := t.p.editDays(ctx, edit, oneDay(number), change)
	return err
}
