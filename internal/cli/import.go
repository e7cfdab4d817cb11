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
	tableFlags
	slot   string
	dryRun bool
}

func (a *app) importCommand() *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Load an archive: a table, dated .sdk files or JSON",
		Long: `Load days from a CSV or .xlsx with the columns date and puzzle, and perhaps number and slot; from a
folder of dated .sdk files; from dated puzzles in JSON; or from what "export --format json" or "days --json" wrote.
- is stdin. Numbers last for ever, so try --dry-run first.

A day that readers can have seen is never overwritten. A day is refused unless each puzzle has exactly
one solution. A repeat, or another level than claimed, is stored with a warning.`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			defer limitMemory(importMemory)()
			loaded, err := a.readArchive(args[0], f)
			if err != nil {
				return err
			}
			defer loaded.Close()
			if !loaded.HasRows() && f.slot != "" {
				return exit.Usagef("--slot is for a table or .sdk files: days in JSON name their own slots")
			}
			brings, err := a.matchSeries(loaded, cmd.Flags().Changed("series"))
			if err != nil {
				return err
			}
			n := needs{upgrade: !f.dryRun, usesSettings: true, dryRun: f.dryRun, brings: brings}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				return s.importArchive(ctx, loaded, f)
			})
		},
	}
	f.bind(cmd)
	cmd.Flags().StringVar(&f.slot, "slot", "", "put rows that name no slot into `NAME` (default: the series' only one)")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "check every row and show the numbers, and store nothing")
	return cmd
}

func (a *app) readArchive(path string, f importFlags) (*archive.Loaded, error) {
	opts, order, err := f.parse(archive.Schema)
	if err != nil {
		return nil, err
	}
	loaded, err := archive.Read(path, a.Stdin, archive.Options{Options: opts, Order: order})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, exit.Usage(err)
	}
	return loaded, adviseOnDates(err)
}

// matchSeries keeps one series' days out of another, unless the command line itself names that.
// It returns the series as the export has it, if the import may begin it so.
func (a *app) matchSeries(loaded *archive.Loaded, asked bool) (*series.Settings, error) {
	from, into := loaded.Series(), cmp.Or(a.value(a.seriesName), store.Main)
	same := slices.Contains(from, into)
	switch {
	case len(from) > 1 && (!asked || !same):
		return nil, exit.Usagef("the archive has days of the series %.200s: pass --series to import those of one",
			strings.Join(from, ", "))
	case len(from) > 1:
		loaded.Only(into)
	case len(from) == 1 && !same && !asked:
		return nil, exit.Usagef("the archive is of the series %.40[1]s, not %[2]s: "+
			"pass --series %.40[1]s, or --series %[2]s to copy it there", from[0], into)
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

// daysOf returns an archive's days as the series is to have them.
func (s *session) daysOf(ctx context.Context, loaded *archive.Loaded, slot string) (importer.Archive, error) {
	target := archive.Target{Slots: s.series.Plan.SlotsOrDefault(), Slot: slot}
	if loaded.HasRows() {
		zone, err := importer.Zone(ctx, s.pipeline)
		if err != nil {
			return importer.Archive{}, err
		}
		target.Zone = zone
	}
	days, err := loaded.Archive(target)
	if err != nil {
		var names []string
		for _, slot := range target.Slots {
			names = append(names, slot.Name)
		}
		return days, exit.Usagef("%v: pass --slot with one of %s, or --column slot=HEADER",
			err, strings.Join(names, ", "))
	}
	if s.series.Origin == series.FromExport {
		days.Settings, err = s.series.Encode()
	}
	return days, err
}

func (s *session) importArchive(ctx context.Context, loaded *archive.Loaded, f importFlags) error {
	days, err := s.daysOf(ctx, loaded, f.slot)
	if err != nil {
		return err
	}
	for _, note := range loaded.Notes {
		s.say("warning: %s", plain(note))
	}
	for _, refusal := range loaded.Refused {
		s.say("%s", plain(refusal.Error()))
	}
	// Without the date of every issue, counting would give the others wrong numbers.
	uncountable := days.Unnumbered && loaded.RefusedRows > 0
	run := importer.Import
	if f.dryRun || uncountable {
		run = importer.DryRun
	}
	report := importReport{session: s, progress: s.newProgress("Importing days"), total: len(days.Days)}
	err = run(ctx, s.pipeline, days, report.add)
	report.progress.clear()
	if uncountable {
		return cmp.Or(err, errors.New("nothing was imported, as days with no numbers are counted, "+
			"which takes every date: mend or delete the refused rows"))
	}
	if err != nil {
		return errors.Join(err, s.print(report.summary(f.dryRun)))
	}
	if days.Unnumbered {
		first, last := days.Days[0], days.Days[len(days.Days)-1]
		s.say("The archive has no numbers, so they are counted: %v is day %d, and %v is day %d.",
			first.Date, first.Number, last.Date, last.Number)
	}
	err = report.failure(loaded.RefusedRows)
	if err != nil && !f.dryRun { // the other days are stored, and go by the settings
		err = errors.Join(err, registry.Save(ctx, s.store, s.series, s.list))
	}
	return errors.Join(err, s.print(report.summary(f.dryRun)))
}

// adviseOnTaken says how to bring in the puzzles of a day that is already stored. For another fault it returns "".
func (s *session) adviseOnTaken(day importer.Outcome) string {
	taken, ok := errors.AsType[*importer.TakenError](day.Err)
	if !ok {
		return ""
	}
	if len(taken.Slots) == 0 {
		return ": name one of its slots with --slot, or import all slots of a day together"
	}
	command := fmt.Sprintf("gridpress replace %d %s FILE", day.Number, taken.Slots[0])
	if s.series.Name != store.Main {
		command += " --series " + s.series.Name
	}
	if taken.Sealed {
		command += " --correct REASON"
	}
	return ": to bring the archive's in, put each in a file, and run `" + command + "`"
}

// importReport tells of each day as it comes, and sums up.
type importReport struct {
	*session
	progress                            *progress
	done, total                         int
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
		r.say("%s is refused: %v%s", name, day.Err, r.adviseOnTaken(day))
		r.refused = append(r.refused, day.Number)
	case day.Stored:
		r.stored = append(r.stored, day.Number)
	case day.Recovered:
		r.recovered = append(r.recovered, day.Number)
	default:
		r.present = append(r.present, day.Number)
	}
	r.done++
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
	return fmt.Errorf("could not import %s: mend what is named above, and import again", strings.Join(parts, ", nor "))
}
