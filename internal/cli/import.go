package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/input/archive"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/series/registry"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/store"
)

type importFlags struct {
	slot, dates string
	dryRun      bool
}

func (a *app) importCommand() *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Load an archive: a table, dated .sdk files or a JSON export",
		Long: `Load days from a CSV with the columns date and puzzle, and perhaps number and slot; from a folder of
dated .sdk files; from a folder written by "export --format json"; or from a file of days in JSON, such as
"days --json" prints. - is stdin. Numbers last for ever, so try --dry-run first.

A day that readers can have seen is never overwritten. A day is refused unless each puzzle has exactly
one solution. A repeat, or another level than claimed, is stored with a warning.`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			loaded, err := a.readArchive(args[0], f)
			if err != nil {
				return err
			}
			n := needs{upgrade: !f.dryRun, usesSettings: true, dryRun: f.dryRun}
			if n.brings, err = a.matchSeries(loaded, cmd.Flags().Changed("series")); err != nil {
				return err
			}
			return a.withSession(
				cmd.Context(),
				n,
				func(ctx context.Context, s *session) error { return s.importArchive(ctx, loaded, f) },
			)
		},
	}
	cmd.Flags().StringVar(&f.slot, "slot", "", "put rows that name no slot into `NAME` (default: the series' only one)")
	cmd.Flags().StringVar(&f.dates, "dates", "", "`HOW` to read a date such as 4/1/2027: day-first or month-first")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "check every row and show the numbers, and store nothing")
	return cmd
}

func (a *app) readArchive(path string, f importFlags) (*archive.Loaded, error) {
	order, known := map[string]dates.Order{"": dates.Unknown, "day-first": dates.DayFirst, "month-first": dates.MonthFirst}[f.dates]
	if !known {
		return nil, exit.Usagef("--dates %.20q: want day-first or month-first", f.dates)
	}
	switch loaded, err := archive.Read(path, a.Stdin, order); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, exit.Usage(err)
	case errors.Is(err, dates.ErrAmbiguous):
		return nil, fmt.Errorf("%w, or pass --dates day-first or --dates month-first", err)
	case err == nil && loaded.IsJSON() && f.slot != "":
		return nil, exit.Usagef("--slot is for a table or .sdk files: days in JSON name their own slots")
	default:
		return loaded, err
	}
}

// matchSeries keeps one series' days out of another, unless the command line itself names that.
// It returns the series as the export has it, if the import may begin it so.
func (a *app) matchSeries(loaded *archive.Loaded, asked bool) (*series.Settings, error) {
	from, into := loaded.Series(), cmp.Or(a.value(a.seriesName), store.Main)
	switch same := slices.Contains(from, into); {
	case len(from) > 1 && (!asked || !same):
		return nil, exit.Usagef(
			"the archive has days of the series %.200s: pass --series to import those of one",
			strings.Join(from, ", "),
		)
	case len(from) > 1:
		loaded.Only(into)
	case len(from) == 1 && !same && !asked:
		return nil, exit.Usagef(
			"the archive is of the series %.40[1]s, not %[2]s: pass --series %.40[1]s, or --series %[2]s to copy it there",
			from[0],
			into,
		)
	case len(from) == 1 && !same:
		a.say("warning: the days are from the series %.40s, and go into %s", from[0], into)
		if into != store.Main { // a mistyped name must begin no series
			return nil, nil
		}
	}
	if loaded.Settings == nil {
		return nil, nil
	}
	exported, err := series.Decode(into, loaded.Settings)
	exported.Retired = false
	return &exported, err
}

func (s *session) importArchive(ctx context.Context, loaded *archive.Loaded, f importFlags) error {
	slots := s.series.Plan.SlotsOrDefault()
	days, err := loaded.Archive(slots, f.slot)
	if err != nil {
		var names []string
		for _, slot := range slots {
			names = append(names, slot.Name)
		}
		return exit.Usagef("%v: pass --slot with one of %s", err, strings.Join(names, ", "))
	}
	if s.series.Origin == series.FromExport {
		days.Settings, err = s.series.Encode()
		if err != nil {
			return err
		}
	}
	for _, note := range loaded.Notes {
		s.say("warning: %s", plain(note))
	}
	for _, refusal := range loaded.Refused {
		s.say("%s", plain(refusal.Error()))
	}
	// Without the date of every issue, counting would give the others wrong numbers.
	uncountable := days.Unnumbered && len(loaded.Refused) > 0
	run := importer.Import
	if f.dryRun || uncountable {
		run = importer.DryRun
	}
	report := importReport{session: s, progress: s.newProgress("Importing days"), total: len(days.Days)}
	err = run(ctx, s.pipeline, days, report.add)
	report.progress.clear()
	if uncountable {
		return cmp.Or(
			err,
			errors.New(
				"nothing was imported, as days with no numbers are counted, which takes every date: mend or delete the refused rows",
			),
		)
	}
	if err == nil && days.Unnumbered {
		s.say("The archive has no numbers, so they are counted: %v is day %d, and %v is day %d.",
			days.Days[0].Date, report.first, days.Days[len(days.Days)-1].Date, report.last)
	}
	if failure := report.failure(len(loaded.Refused)); err == nil && failure != nil {
		if err = failure; !f.dryRun { // the other days are stored, and go by the settings
			err = errors.Join(err, registry.Save(ctx, s.store, s.series, s.list))
		}
	}
	return errors.Join(err, s.print(report.summary(f.dryRun)))
}

// importReport tells of each day as it comes, and sums up.
type importReport struct {
	*session
	progress                            *progress
	done, total, first, last            int
	stored, recovered, present, refused []int
}

func (r *importReport) add(day importer.Outcome) {
	name := fmt.Sprint("day ", day.Number)
	if day.Source != "" {
		name = fmt.Sprintf("%s (%s)", plain(day.Source), name)
	}
	for _, warning := range day.Warnings {
		r.progress.clear()
		r.say("warning: %s: %s", name, warning)
	}
	switch {
	case day.Err != nil:
		r.progress.clear()
		r.say("%s is refused: %v", name, day.Err)
		r.refused = append(r.refused, day.Number)
	case day.Stored:
		r.stored = append(r.stored, day.Number)
	case day.Recovered:
		r.recovered = append(r.recovered, day.Number)
	default:
		r.present = append(r.present, day.Number)
	}
	if r.done++; r.done == 1 {
		r.first = day.Number
	}
	r.last = day.Number
	r.progress.update(r.done, r.total)
}

func (r *importReport) summary(dryRun bool) string {
	imported, recovered := "Imported %s.\n", "Approved, as in the archive, and no longer waiting: %s.\n"
	if dryRun {
		imported, recovered = "Would import %s. Nothing was stored.\n", "Would approve, as in the archive: %s.\n"
	}
	summary := fmt.Sprintf(imported, calendar.NameDays(r.stored))
	if len(r.recovered) > 0 {
		summary += fmt.Sprintf(recovered, calendar.NameDays(r.recovered))
	}
	if len(r.present) > 0 {
		summary += fmt.Sprintf("Already stored, and left alone: %s.\n", calendar.NameDays(r.present))
	}
	return summary
}

// failure names what was refused, given how many rows belonged to no day.
func (r *importReport) failure(strayRows int) error {
	var parts []string
	if len(r.refused) > 0 {
		parts = append(parts, calendar.NameDays(r.refused))
	}
	if strayRows > 0 {
		parts = append(parts, text.Plural(strayRows, "row")+" of no day")
	}
	if len(parts) == 0 {
		return nil
	}
	return fmt.Errorf("could not import %s: mend the archive and import it again", strings.Join(parts, ", nor "))
}
