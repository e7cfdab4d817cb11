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

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// Source is the series that an export is of.
type Source struct {
	Series   series.Settings
	Store    *store.Store
	Pipeline *pipeline.Pipeline
}

// Job is one export.
type Job struct {
	Source
	Options
	Span calendar.Span
	// Unreleased includes the days that are not out yet.
	Unreleased bool
	// Edit names the editor and, if they chose from a page, the days as they saw them.
	Edit pipeline.Edit

	// The files go to Path or, as one PDF or one zip, to Stream.
	Path   string
	Stream io.Writer
	// Client is whose copy it is. Without one, it is recorded under its Path.
	Client string
	// Proof means that it is not recorded, so it neither goes stale nor mends an export that has.
	Proof bool
	// Lock marks the days as gone to print. LockSolved extends that to the earlier days that a foot solves.
	Lock, LockSolved bool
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
	// Puzzles counts those of a pack that were exported.
	Puzzles int
	// Updated and Dropped are days outside the span that the folder had.
	Updated, Dropped []int
	Locked           []int
	// FootLacks says what is missing at the foot of a page.
	FootLacks, Warnings []string
	// Cover is a book's.
	Cover *print.Cover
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
	// shown is what the files show, for the record.
	shown []store.Shown
	// stamps has each day that the files show or solve, as it was read.
	stamps map[int]string
	// failure is why the days ended early, which is no fault of the path written to.
	failure error
	// recent holds the days that a foot may still solve, so that it solves the very puzzles that an earlier page shows.
	recent map[int]store.Day
	// readTo is the last number that recent has been given.
	readTo int
	// isReplay means that the run only finds what the files would show. dueOn then has each solution's date.
	isReplay bool
	dueOn    map[store.Place]string
}

// Run does an export.
func Run(ctx context.Context, job Job) (Report, error) {
	if job.Pack != "" {
		return runPack(ctx, job)
	}
	r, err := begin(ctx, job)
	if err != nil {
		return Report{}, err
	}
	if err := r.write(ctx); err != nil {
		return Report{}, cmp.Or(r.failure, err)
	}
	r.report.Written = true

	// Locking last leaves nothing locked by a failed export; the stamps catch a change in between.
	if job.Lock {
		err = r.lock(ctx)
	}
	// A stream whose days could not be locked is never sent.
	if !job.Proof && (err == nil || job.Stream == nil) {
		r.report.NotRecorded = r.record(ctx)
	}
	return r.finish(), err
}

// Compose lays out a job's booklet or book for use, and writes, locks and records nothing.
func Compose(ctx context.Context, job Job, use func(print.Document) error) (Report, error) {
	r, err := begin(ctx, job)
	if err != nil {
		return Report{}, err
	}
	doc, err := Document(r.printedDays(ctx), r.Options)
	if err == nil {
		err = use(doc)
	}
	return r.finish(), err
}

func newRun(job Job, cal pipeline.Calendar) *run {
	gate := public.NewGate(job.Series.ConfiguredSpoilers())
	if job.Unreleased {
		gate = gate.WithUnreleased()
	}
	return &run{Job: job, calendar: cal, gate: gate, stamps: map[int]string{}}
}

func begin(ctx context.Context, job Job) (*run, error) {
	opts, err := job.Normalize()
	if err := cmp.Or(err, text.Check("the client's name", job.Client, text.MaxName)); err != nil {
		return nil, UsageError{err}
	}
	cal, err := job.Pipeline.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	opts.house, err = loadHouse(job.Series, opts)
	if err != nil {
		return nil, UsageError{err}
	}
	job.Options = opts
	r := newRun(job, cal)
	if r.house.LacksDigits() {
		r.warn("%s has no digits, so they are set in the built-in font", strings.Join(job.Series.Print.Fonts, " with "))
	}
	// The config may have changed since the last fill.
	if err := job.Store.SetPrizes(ctx, job.Series.Print.Prizes); err != nil {
		r.warn("entry cells and instructions are as stored, and not as in the config: %v", err)
	}
	return r, nil
}

// jobGate is the gate for the job's own days, with the solutions that it asks for.
func (r *run) jobGate() public.Gate {
	switch {
	case r.Solutions == AllSolutions:
		return r.gate.ForStaff()
	case r.Solutions == NoSolutions && r.Format.HoldsWholeDays():
		return r.gate.WithoutSolutions()
	}
	return r.gate
}

func (r *run) write(ctx context.Context) error {
	if spec := r.Format.spec(); spec.ofDays != nil && r.Stream == nil {
		if err := spec.ofDays(ctx, r); err != nil {
			return err
		}
		return r.warnOfClosed(ctx)
	}
	result, err := r.writeDays(ctx, r.printedDays(ctx))
	r.report.Warnings = append(r.report.Warnings, result.Warnings...)
	r.report.Cover = result.Cover
	return err
}

// warnOfClosed says what a folder has made of the days that are for subscribers. A site leaves them out. JSON keeps
// them, as it is also what an import reads.
func (r *run) warnOfClosed(ctx context.Context) error {
	outlook, err := r.Store.Reader().Outlook(ctx)
	if err != nil {
		return err
	}
	paywall := r.gate.Paywall(outlook)
	closed := slices.DeleteFunc(slices.Clone(r.report.Days), func(number int) bool { return !paywall.Closes(number) })
	switch {
	case len(closed) == 0:
	case r.Format == Site:
		r.warn("left out of the site, as being for subscribers: %s", calendar.NameDays(closed))
	default:
		r.warn("do not serve this folder, as it has what is for subscribers: %s", calendar.NameDays(closed))
	}
	return nil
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
func (r *run) eachDay(ctx context.Context, visit func(day public.Day, foot []public.Day) error) error {
	gate := r.jobGate()
	slots := map[string]bool{}
	for day, err := range r.Store.Days(ctx, store.Range(r.Span)) {
		if err := cmp.Or(err, r.Edit.CheckSeen([]store.Day{day})); err != nil {
			return r.fail(err)
		}
		opened, err := gate.Open(day)
		if errors.Is(err, public.ErrUnreleased) {
			r.report.Unreleased = append(r.report.Unreleased, day.Number)
			continue
		}
		if err := cmp.Or(err, checkWhole(day)); err != nil {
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
		foot, err := r.compose(ctx, day, opened)
		if err != nil {
			return r.fail(err)
		}
		if err := visit(opened, foot); err != nil {
			return err
		}
	}
	return r.fail(r.checkFound(slots))
}

func (r *run) fail(err error) error {
	r.failure = err
	return err
}

func (r *run) takes(p public.Puzzle) bool { return r.takesSlot(p.Slot) }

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

func (r *run) lock(ctx context.Context) error {
	const atOnce = 400
	numbers := r.report.Days
	if r.LockSolved {
		numbers = slices.Sorted(maps.Keys(r.stamps))
	}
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
