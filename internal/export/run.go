// Package export writes days as files for frontends, print and syndication. Run is the one way out, for the commands
// and the desk alike: it passes each day through the gate, writes, locks and records.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// Job is one export.
type Job struct {
	Options
	Series   series.Settings
	Store    *store.Store
	Pipeline *pipeline.Pipeline
	Span     calendar.Span
	// Unreleased includes the days that are not out yet.
	Unreleased bool
	// Edit names the editor and, if they chose from a page, the days as they saw them.
	Edit pipeline.Edit

	// The files go to Path or, as one PDF or one zip, to Stream.
	Path   string
	Stream io.Writer
	// Destination is the name under which the export is recorded. Without one it is not.
	Destination string
	// Lock marks the days as gone to print.
	Lock bool
}

// Report says what an export did. Its lists of days are in order.
type Report struct {
	// Written means that the files are in place, even if the days could then not be locked.
	Written bool
	// Days are those exported. Solved are earlier ones whose solutions are at the foot of their pages.
	Days, Solved []int
	// Unreleased days were left out. So were Skipped ones, which have none of the slots.
	Unreleased, Skipped []int
	// Unapproved days were exported or solved while they wait for an approval. Withheld days lack a solution.
	Unapproved, Withheld []int
	// Updated and Dropped are days outside the span that the folder had.
	Updated, Dropped []int
	Locked           []int
	// FootLacks says what is missing at the foot of a page.
	FootLacks, Warnings []string
	// NotRecorded cannot fail an export, whose files are written, and which may have read a replica.
	NotRecorded error
}

// UsageError is a fault in what was asked for, or in the config.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// run is a job in progress.
type run struct {
	Job
	calendar pipeline.Calendar
	gate     public.Gate
	report   Report
	// sent has each puzzle that the files show or solve, and stamps each day that Lock covers, as it was read.
	sent   store.Export
	stamps map[int]string
	// failure is why the days ended early, which is no fault of the path written to.
	failure error
	// recent holds the days that a foot may still solve, so that it solves the very puzzles that an earlier page shows.
	recent map[int]store.Day
	// readTo is the last number that recent has been given.
	readTo int
}

// Run does an export.
func Run(ctx context.Context, job Job) (Report, error) {
	r, err := begin(ctx, job)
	if err != nil {
		return Report{}, err
	}
	defer r.house.Close()
	if err := r.write(ctx); err != nil {
		return Report{}, cmp.Or(r.failure, err)
	}
	r.report.Written = true

	// Locking last leaves nothing locked by a failed export; the stamps catch a change in between.
	if job.Lock {
		err = r.lock(ctx)
	}
	// A stream whose days could not be locked is never sent.
	if job.Destination != "" && (err == nil || job.Stream == nil) {
		r.sent.Destination, r.sent.Editor = job.Destination, job.Edit.Editor
		r.report.NotRecorded = job.Store.RecordExport(ctx, r.sent)
	}
	return r.finish(), err
}

// Compose lays out a job's booklet or book for use, and writes, locks and records nothing.
func Compose(ctx context.Context, job Job, use func(print.Document) error) (Report, error) {
	r, err := begin(ctx, job)
	if err != nil {
		return Report{}, err
	}
	defer r.house.Close()
	doc, err := Document(r.printedDays(ctx), r.Options)
	if err == nil {
		err = use(doc)
	}
	return r.finish(), err
}

func begin(ctx context.Context, job Job) (_ *run, err error) {
	r := &run{Job: job, gate: public.NewGate(job.Series.ConfiguredSpoilers()), stamps: map[int]string{}}
	r.Options, err = job.Normalize()
	if err != nil {
		return nil, UsageError{err}
	}
	if job.Unreleased {
		r.gate = r.gate.WithUnreleased()
	}
	r.calendar, err = job.Pipeline.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	r.sent = store.Export{Format: r.recordedFormat(), Dated: r.Layout != BookLayout && !r.Format.spec().undated}
	r.house, err = openHouse(job.Series, r.Options)
	if err != nil {
		return nil, UsageError{err}
	}
	if r.house.LacksDigits() {
		r.warn("%s has no digits, so they are set in the built-in font", job.Series.Print.Font)
	}
	return r, nil
}

func (o Options) recordedFormat() string {
	switch {
	case o.Layout == BookLayout:
		return "pdf book"
	case o.Format == PDF && o.Bare:
		return "bare pdf"
	}
	return string(o.Format)
}

func (r *run) write(ctx context.Context) (err error) {
	var warnings []string
	switch spec := r.Format.spec(); {
	case r.Stream != nil && r.IsBooklet():
		warnings, err = WritePDF(ctx, r.Stream, r.printedDays(ctx), r.Options)
	case r.Stream != nil:
		err = WriteZip(ctx, r.Stream, r.printedDays(ctx), r.Options, time.Now())
	case spec.ofDays != nil:
		err = spec.ofDays(ctx, r)
	default:
		warnings, err = Write(ctx, r.Path, r.printedDays(ctx), r.Options)
	}
	r.report.Warnings = append(r.report.Warnings, warnings...)
	return err
}

func (r *run) warn(format string, args ...any) {
	r.report.Warnings = append(r.report.Warnings, fmt.Sprintf(format, args...))
}

func (r *run) finish() Report {
	slices.Sort(r.report.Solved)
	slices.Sort(r.report.Unapproved)
	return r.report
}

// eachDay visits the days of the span that may be exported, of which there must be one.
func (r *run) eachDay(ctx context.Context, gate public.Gate, visit func(store.Day, public.Day) error) error {
	if r.Solutions == AllSolutions {
		gate = gate.ForStaff()
	}
	slots := map[string]bool{}
	for day, err := range r.Store.Days(ctx, store.Range(r.Span)) {
		if err = cmp.Or(err, r.Edit.CheckSeen([]store.Day{day})); err != nil {
			return r.fail(err)
		}
		opened, err := gate.Open(day)
		if errors.Is(err, public.ErrUnreleased) {
			r.report.Unreleased = append(r.report.Unreleased, day.Number)
			continue
		}
		if err = cmp.Or(err, checkWhole(day)); err != nil {
			return r.fail(err)
		}
		for _, slot := range day.Slots {
			slots[slot.Name] = true
		}
		opened = opened.Only(r.takes)
		if len(opened.Puzzles()) == 0 {
			r.report.Skipped = append(r.report.Skipped, day.Number)
			continue
		}
		r.report.Days = append(r.report.Days, day.Number)
		r.note(day)
		r.sent.Add(day, storedPuzzles(day, opened)...)
		if err := visit(day, opened); err != nil {
			return err
		}
	}
	return r.fail(r.checkFound(slots))
}

func (r *run) fail(err error) error {
	r.failure = err
	return err
}

func (r *run) takes(p public.Puzzle) bool {
	return len(r.Slots) == 0 || slices.Contains(r.Slots, p.Slot)
}

func checkWhole(day store.Day) error {
	if day.Incomplete() {
		return fmt.Errorf("day %d has lost a puzzle: run `gridpress audit`, and reroll its empty slot", day.Number)
	}
	return nil
}

// checkFound says what the span lacks, given the slots that its days had.
func (r *run) checkFound(slots map[string]bool) error {
	switch {
	case len(slots) == 0 && len(r.report.Unreleased) > 0:
		return fmt.Errorf("no day in %v is released: %w", r.Span, ErrAllUnreleased)
	case len(slots) == 0:
		return fmt.Errorf("no day is stored in %v", r.Span)
	}
	for _, name := range r.Slots {
		if !slots[name] {
			known := strings.Join(slices.Sorted(maps.Keys(slots)), ", ")
			return UsageError{fmt.Errorf("none of these days has the slot %.40q: want %s", name, known)}
		}
	}
	return nil
}

// ErrAllUnreleased means that a span has days, but none that the job may take.
var ErrAllUnreleased = errors.New("pass --unreleased to export days early")

// note remembers a day that the files show or solve.
func (r *run) note(day store.Day) {
	r.stamps[day.Number] = day.Stamp()
	if day.Held {
		r.report.Unapproved = append(r.report.Unapproved, day.Number)
	}
}

// storedPuzzles returns the whole rows of the puzzles that passed the gate, for the record.
func storedPuzzles(day store.Day, opened public.Day) (rows []store.Puzzle) {
	for _, p := range opened.Puzzles() {
		row, _ := day.Puzzle(p.Slot)
		rows = append(rows, row)
	}
	return rows
}

func (r *run) lock(ctx context.Context) error {
	const atOnce = 400
	numbers := slices.Sorted(maps.Keys(r.stamps))
	for some := range slices.Chunk(numbers, atOnce) {
		edit := pipeline.Edit{Editor: r.Edit.Editor}
		for _, number := range some {
			edit.Seen = append(edit.Seen, r.stamps[number])
		}
		for _, span := range calendar.Spans(some) {
			if _, err := r.Pipeline.Lock(ctx, span, edit); err != nil {
				return fmt.Errorf("do not print the files, as %v could not be locked; export again: %w", span, err)
			}
		}
	}
	r.report.Locked = numbers
	return nil
}
