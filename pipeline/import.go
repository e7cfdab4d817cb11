package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Archive is a set of days published elsewhere. Nothing in it is trusted.
type Archive struct {
	// Calendar stands in for keys that the settings leave out, when the import begins the series.
	Calendar series.Calendar
	Days     []ArchivedDay
	// Settings and Calibration are stored with the first day, where the series has none.
	Settings    json.RawMessage
	Calibration store.Calibration
	// Unnumbered means that the days have only dates. They are numbered as issues in a row that join the series.
	Unnumbered bool
	// Predates means that the days were published without gridpress. Those before today count as released, and a series
	// that they begin has its first day today unless the settings say otherwise, so that no gap in them is ever missing.
	Predates bool
}

// ArchivedDay is one day of an archive.
type ArchivedDay struct {
	Number int
	Date   calendar.Date
	// Released means that readers have had the day, so that it waits for no approval.
	Released, Approved, Locked bool
	Puzzles                    []ArchivedPuzzle
	// ReleaseAt, if known, is the instant before which the day must not go out.
	ReleaseAt time.Time
	// OutAt, if known, is when readers really got it.
	OutAt time.Time
	// Slots, if known, are those that the day was made for.
	Slots []store.Slot
	// Source says where it came from in an error, such as "line 3". Err, if set, is why it could not be read there.
	Source string
	Err    error
}

// ArchivedPuzzle is one puzzle of an archived day. Only Slot and Givens are needed.
type ArchivedPuzzle struct {
	Slot, Label, Title, Author string
	// Solution and Level are claims, to be checked.
	Givens, Solution string
	Ladder           puzzles.Ladder
	Level            puzzles.Level
	Revision         int
	// Recipe, if known, is kept if it makes these givens.
	Recipe *puzzles.Recipe
	// Rules are those of a variant.
	Rules store.Rules
	// Rule is what it withholds, besides what the series does.
	Rule series.Rule
}

// Imported says what became of one archived day.
type Imported struct {
	Number int
	// Stored is false if the day was already there, or was refused, as Err then says.
	Stored   bool
	Err      error
	Warnings []string
	// Source is the archived day's. Recovered means that a stored day that was waiting is now approved, as the archive has it.
	Source    string
	Recovered bool
}

// importedAtOnce is how many days one transaction stores.
const importedAtOnce = 100

// Import stores an archive's days under their own numbers, each whole or not at all, and tells onDay of each
// in order. It never overwrites a day that readers can have seen. A puzzle needs exactly one solution; a repeat,
// or a level other than the one claimed, is stored with a waiver and a warning. If the import begins
// the series, the archive's earliest day is the first, unless the settings say otherwise.
func (p *Pipeline) Import(ctx context.Context, archive Archive, onDay func(Imported)) error {
	return (&importer{Pipeline: p, onDay: onDay}).run(ctx, archive)
}

// TryImport reports what Import would do, and stores no day.
func (p *Pipeline) TryImport(ctx context.Context, archive Archive, onDay func(Imported)) error {
	return (&importer{Pipeline: p, onDay: onDay, dryRun: true}).run(ctx, archive)
}

type importer struct {
	*Pipeline
	onDay  func(Imported)
	dryRun bool
	// stored holds the numbers of the days that were there before, in order.
	stored []int
	// met holds where each 9×9 of the archive first came, by fingerprint.
	met map[int64]store.Place
}

func (im *importer) run(ctx context.Context, archive Archive) error {
	if len(archive.Days) == 0 {
		return errors.New("the archive holds no days")
	}
	if _, err := im.store.Migrate(ctx); err != nil {
		return err
	}
	cal, days, err := im.number(ctx, archive)
	if err != nil {
		return err
	}
	im.met = map[int64]store.Place{}
	prepare := func(ctx context.Context, days []ArchivedDay) (arrivals []*arrival) {
		for _, day := range days {
			a := im.prepareDay(ctx, cal, day)
			a.day.Settings, a.day.Calibration = archive.Settings, archive.Calibration
			arrivals = append(arrivals, a)
		}
		return arrivals
	}
	size := min(importedAtOnce, 1+len(days)/(4*im.opts.Workers))
	for arrivals := range ordered.Map(ctx, im.opts.Workers, slices.Chunk(days, size), prepare) {
		if err := im.storeAll(ctx, arrivals); err != nil {
			return err
		}
		for _, a := range arrivals {
			im.onDay(a.Imported)
		}
	}
	return ctx.Err()
}

func (im *importer) isStored(number int) bool {
	_, found := slices.BinarySearch(im.stored, number)
	return found
}

// storeAll writes the new days in one transaction or, if that is refused, one by one.
func (im *importer) storeAll(ctx context.Context, arrivals []*arrival) error {
	var fresh []*arrival
	var days []store.NewDay
	for _, a := range arrivals {
		if a.Err == nil && !im.isStored(a.Number) {
			fresh, days = append(fresh, a), append(days, a.day)
		} else if a.Err == nil {
			if err := im.compare(ctx, a); err != nil {
				return err
			}
		}
	}
	if err := im.waiveRepeats(ctx, fresh); err != nil || len(fresh) == 0 {
		return err
	}
	var err error
	if !im.dryRun {
		err = im.addDays(ctx, days...)
	}
	_, isRepeat := errors.AsType[*store.RepeatError](err)
	for _, a := range fresh {
		if a.Stored = err == nil; isRepeat || errors.Is(err, store.ErrExists) {
			if err := im.storeOne(ctx, a); err != nil {
				return err
			}
		} else if err != nil {
			return err
		}
	}
	return nil
}

// waiveRepeats finds most repeats beforehand, so that they seldom cost a whole transaction.
func (im *importer) waiveRepeats(ctx context.Context, arrivals []*arrival) error {
	var probes []store.Puzzle
	byNumber := map[int]*arrival{}
	for _, a := range arrivals {
		probes, byNumber[a.Number] = append(probes, a.rows...), a
	}
	repeats, err := im.store.Repeats(ctx, probes)
	for _, probe := range probes {
		place := store.Place{Day: probe.Day, Slot: probe.Slot}
		if twin, met := im.met[probe.Fingerprint]; met && twin.Day != probe.Day {
			repeats = append(repeats, store.Repeat{Place: place, Twin: twin})
		} else if probe.Shape == puzzles.Shape9 {
			im.met[probe.Fingerprint] = place
		}
	}
	for _, repeat := range repeats {
		byNumber[repeat.Day].waive(repeat)
	}
	return err
}

// storeOne writes a day, waiving each repeat that the database refuses.
func (im *importer) storeOne(ctx context.Context, a *arrival) error {
	for {
		err := im.addDays(ctx, a.day)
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

// compare holds an archived day against the one that is already stored. If that still waits for an approval,
// and the archive's has gone out, the database is from an earlier time, and the day is brought up to the archive.
func (im *importer) compare(ctx context.Context, a *arrival) error {
	a.Warnings = nil
	day, err := im.store.Day(ctx, a.Number)
	if err != nil {
		return err
	}
	var placements []store.Placement
	for i, row := range a.rows {
		if puzzle, _ := day.Puzzle(row.Slot); puzzle.Givens != row.Givens || puzzle.Rules != row.Rules {
			a.day.Entries[i].Repeat = true // as a permission
			placements = append(
				placements,
				store.Placement{Place: store.Place{Day: a.Number, Slot: row.Slot}, Entry: a.day.Entries[i]},
			)
		}
	}
	differs := len(placements) > 0 || len(a.rows) != len(day.Puzzles)
	if !day.Held || !a.day.Approved || differs && !a.released {
		if differs {
			a.warn("it is already stored with other puzzles, which are kept")
		}
		return nil
	}
	if !a.released {
		history, err := im.store.History(ctx, store.Range(oneDay(a.Number)))
		if err != nil || slices.ContainsFunc(history, func(e store.Event) bool { return e.Action == "unapprove" }) {
			a.warn("the archive has it approved, but an editor has withdrawn an approval, so it still waits")
			return err
		}
	}
	if len(a.rows) != len(day.Slots) ||
		slices.ContainsFunc(a.rows, func(row store.Puzzle) bool { return !hasSlot(day.Slots, row.Slot) }) {
		a.Err = errors.New(
			"it has gone out, but is stored with other slots and still waits for approval: review it by hand",
		)
		return nil
	}
	const reason = "it went out so, as an import shows"
	edit := Edit{Editor: "import", SeenReview: []string{day.ReviewStamp()}, DryRun: im.dryRun}
	_, a.Err = im.editDays(ctx, edit, oneDay(a.Number), func(ctx context.Context, tx *store.Tx, _ []store.Day) error {
		if err := tx.Put(ctx, store.Act{Editor: edit.Editor, Action: "replace", Text: reason}, placements); err != nil {
			return err
		}
		return tx.SetApproved(ctx, store.Act{Editor: edit.Editor, Action: "approve"}, []int{a.Number}, true)
	})
	if a.Recovered = a.Err == nil; a.Recovered && differs {
		a.warn("its stored draft had other puzzles than went out; they are now in its history")
	}
	return ctx.Err()
}
