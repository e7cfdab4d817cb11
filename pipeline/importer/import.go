// Package importer numbers, verifies and stores days that were published elsewhere.
package importer

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// What one transaction stores.
const (
	maxBatchDays = 100
	maxBatchSize = 128 << 10
)

// maxWorkers bounds the batches that are in memory at once.
const maxWorkers = 8

// Import stores an archive's days under their own numbers, each whole or not at all, and tells onDay of each
// in order. It never overwrites a day that readers can have seen. A puzzle needs exactly one solution; a repeat,
// or a level other than the one claimed, is stored with a waiver and a warning. If the import begins
// the series, the archive's earliest day is the first, unless the settings say otherwise.
// It sorts and numbers the archive's days in place.
func Import(ctx context.Context, p *pipeline.Pipeline, archive Archive, onDay func(Outcome)) error {
	return (&importer{ImportTools: p.ImportTools(), onDay: onDay}).run(ctx, archive)
}

// DryRun reports what Import would do, and stores no day.
func DryRun(ctx context.Context, p *pipeline.Pipeline, archive Archive, onDay func(Outcome)) error {
	return (&importer{ImportTools: p.ImportTools(), onDay: onDay, dryRun: true}).run(ctx, archive)
}

type importer struct {
	pipeline.ImportTools
	onDay  func(Outcome)
	dryRun bool
	// stored holds the numbers of the days that were there before, in order.
	stored []int
	// firstSeen holds where each 9×9 of the archive first came, by fingerprint.
	firstSeen map[int64]store.Place
}

// Zone returns the time zone of the series that an archive without one goes into.
func Zone(ctx context.Context, p *pipeline.Pipeline) (*time.Location, error) {
	if _, err := p.ImportTools().Store.Migrate(ctx); err != nil {
		return nil, err
	}
	cal, err := p.Calendar(ctx)
	return cal.Zone, err
}

func (im *importer) run(ctx context.Context, archive Archive) error {
	if len(archive.Days) == 0 {
		return errors.New("the archive holds no days")
	}
	if _, err := im.Store.Migrate(ctx); err != nil {
		return err
	}
	cal, days, err := im.number(ctx, archive)
	if err != nil {
		return err
	}
	im.firstSeen = map[int64]store.Place{}
	prepare := func(ctx context.Context, days []ArchivedDay) (arrivals []*arrival) {
		for _, day := range days {
			a := im.prepareDay(ctx, cal, day)
			a.day.Settings, a.day.Calibration = archive.Settings, archive.Calibration
			arrivals = append(arrivals, a)
		}
		return arrivals
	}
	maxDays := min(maxBatchDays, 1+len(days)/(4*im.Workers))
	for arrivals := range ordered.Map(ctx, min(im.Workers, maxWorkers), batches(days, maxDays), prepare) {
		if err := im.storeAll(ctx, arrivals); err != nil {
			return err
		}
		for _, a := range arrivals {
			im.onDay(a.Outcome)
		}
	}
	return ctx.Err()
}

func batches(days []ArchivedDay, maxDays int) iter.Seq[[]ArchivedDay] {
	return func(yield func([]ArchivedDay) bool) {
		for len(days) > 0 {
			count, size := 0, 0
			for count < min(maxDays, len(days)) && size < maxBatchSize {
				size += days[count].Size
				count++
			}
			if !yield(days[:count]) {
				return
			}
			days = days[count:]
		}
	}
}

func (im *importer) isStored(number int) bool {
	_, found := slices.BinarySearch(im.stored, number)
	return found
}

// storeAll writes the new days, and compares the others with what is stored.
func (im *importer) storeAll(ctx context.Context, arrivals []*arrival) error {
	var fresh []*arrival
	for _, a := range arrivals {
		switch {
		case a.Err != nil:
		case im.isStored(a.Number):
			if err := im.compare(ctx, a); err != nil {
				return err
			}
		default:
			fresh = append(fresh, a)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	if err := im.waiveRepeats(ctx, fresh); err != nil {
		return err
	}
	return im.storeNew(ctx, fresh)
}

// storeNew writes days in one transaction or, if that is refused, one by one.
func (im *importer) storeNew(ctx context.Context, arrivals []*arrival) error {
	var days []store.NewDay
	for _, a := range arrivals {
		days = append(days, a.day)
	}
	var err error
	if !im.dryRun {
		err = im.AddDays(ctx, days...)
	}
	if err == nil {
		for _, a := range arrivals {
			a.Stored = true
		}
		return nil
	}
	if _, isRepeat := errors.AsType[*store.RepeatError](err); !isRepeat && !errors.Is(err, store.ErrExists) {
		return err
	}
	for _, a := range arrivals {
		if err := im.storeOne(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

// waiveRepeats finds most repeats beforehand, so that they seldom cost a whole transaction.
func (im *importer) waiveRepeats(ctx context.Context, arrivals []*arrival) error {
	var rows []store.Puzzle
	byNumber := map[int]*arrival{}
	for _, a := range arrivals {
		rows = append(rows, a.rows...)
		byNumber[a.Number] = a
	}
	repeats, err := im.Store.Repeats(ctx, rows)
	if err != nil {
		return err
	}
	for _, row := range rows {
		place := store.Place{Day: row.Day, Slot: row.Slot}
		if twin, seen := im.firstSeen[row.Fingerprint]; seen && twin.Day != row.Day {
			repeats = append(repeats, store.Repeat{Place: place, Twin: twin})
		} else if row.Shape == puzzles.Shape9 {
			im.firstSeen[row.Fingerprint] = place
		}
	}
	for _, repeat := range repeats {
		byNumber[repeat.Day].waive(repeat)
	}
	return nil
}

// storeOne writes a day, waiving each repeat that the database refuses.
func (im *importer) storeOne(ctx context.Context, a *arrival) error {
	for {
		err := im.AddDays(ctx, a.day)
		if errors.Is(err, store.ErrExists) {
			return im.compare(ctx, a)
		}
		refused, isRepeat := errors.AsType[*store.RepeatError](err)
		if !isRepeat {
			a.Stored = err == nil
			return err
		}
		for _, repeat := range refused.Repeats {
			a.waive(repeat)
		}
	}
}
