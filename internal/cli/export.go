package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

type exportFlags struct {
	export.Options
	out, editor, client        string
	imprintFile, forewordFile  string
	unreleased, lock, noRecord bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export SPAN|--pack NAME --format FORMAT --out PATH",
		Short: "Write files for frontends and print",
		Long: `Write the released days of SPAN as files. PATH is a file for pdf and sdm, and a folder for json, site,
ipuz, fpuzzles, svg, png and pdf with --bare. A failed export leaves no half-written file.
What goes out is remembered, so that "gridpress stale" can say when it has changed.
With --pack, a pack takes the place of the days, and its sections that of their slots.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.EqualFold(string(f.Format), string(export.Site)) {
				defer limitMemory(publishMemory)()
			}
			given := cmd.Flags().Changed
			err := cmp.Or(f.checkPack(args, given), f.readFrontMatter(), f.normalize(), f.checkUnused(given))
			if err != nil {
				return exit.Usage(err)
			}
			if f.Pack != "" {
				return a.withSession(cmd.Context(), needs{asStored: true, only: store.Main}, f.exportPack)
			}
			return a.withSpan(cmd.Context(), args[0], func(ctx context.Context, s *session, span calendar.Span) error {
				return s.export(ctx, span, f)
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.Format), "format", "", "`FORMAT`: "+formatNames())
	flags.StringVar(&f.Pack, "pack", "", "export the pack `NAME`, in place of days")
	flags.BoolVar(&f.Walkthroughs, "walkthroughs", false, "with json: add each puzzle's hints, in order")
	flags.StringVar(&f.HintLanguage, "lang", "", "`LANGUAGE` of the walkthroughs, if not the player's first")
	baseURLFlag(cmd, &f.BaseURL)
	flags.StringVar(&f.out, "out", "", "`PATH` to write")
	flags.BoolVar(&f.unreleased, "unreleased", false, "include days that are not out yet")
	flags.BoolVar(&f.lock, "lock", false, "lock the exported days, as gone to print")
	flags.StringVar((*string)(&f.Paper), "paper", string(export.A4),
		"`SIZE` of a pdf's pages: A4, A5, Letter, or WxH in mm")
	flags.StringVar((*string)(&f.Solutions), "solutions", string(export.AtBack),
		"`WHERE` a pdf has them: back or foot (the last issue's); for any format, none, or all with those held back")
	flags.BoolVar(&f.Bare, "bare", false, "with pdf: each grid and each solution as a file of its own")
	flags.Float64Var(&f.WidthMM, "width", export.DefaultWidthMM, "width of a bare grid in `MM`")
	flags.StringSliceVar(&f.Slots, "slot", nil, "only these `SLOTS`, with commas between")
	flags.StringVar((*string)(&f.Layout), "layout", "", "`LAYOUT` of a pdf: day (the default), or book")
	flags.IntVar(&f.PerPage, "per-page", export.DefaultPerPage, "`N` puzzles on a book's page: 1, 2 or 4")
	flags.Float64Var(&f.SolutionWidthMM, "solution-width", 0,
		"width of a bare solution in `MM`, if not that of --width")
	flags.StringVar(&f.Name, "name", "",
		"`PATTERN` for the files of a folder, with {series}, {day}, {date} and {slot} (default "+export.DefaultName+")")
	flags.StringVar(&f.Title, "title", "", "a book's `TITLE`, instead of the masthead")
	flags.StringVar(&f.Subtitle, "subtitle", "", "a book's `SUBTITLE`")
	flags.StringVar(&f.Author, "author", "", "a book's `AUTHOR`")
	flags.StringVar(&f.ISBN, "isbn", "", "a book's `ISBN`")
	flags.StringVar(&f.imprintFile, "imprint", "", "plain text `FILE` for the back of a book's title page")
	flags.StringVar(&f.forewordFile, "foreword", "", "plain text `FILE` with a book's foreword")
	flags.StringVar(&f.client, "for", "", "`NAME` of the client whose copy this is; by default, the path")
	flags.BoolVar(&f.noRecord, "no-record", false, "do not remember this export, as for a proof or a backup")
	editorFlag(cmd, &f.editor)
	return cmd
}

func (f *exportFlags) readFrontMatter() error {
	var imprintErr, forewordErr error
	f.Imprint, imprintErr = readPlainText("--imprint", f.imprintFile)
	f.Foreword, forewordErr = readPlainText("--foreword", f.forewordFile)
	return cmp.Or(imprintErr, forewordErr)
}

// readPlainText returns "" for no path.
func readPlainText(flag, path string) (string, error) {
	const maxBytes = 1 << 20 // far more than any front matter may have
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	defer func() { _ = file.Close() }() // it is only read
	raw, err := io.ReadAll(io.LimitReader(text.NewReader(file), maxBytes))
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	if bytes.ContainsAny(raw, "\x00\x1b") || bytes.HasPrefix(raw, []byte(`{\rtf`)) {
		return "", fmt.Errorf("%s: %s is not plain text: save it as .txt", flag, path)
	}
	if len(bytes.TrimSpace(raw)) == 0 {
		return "", fmt.Errorf("%s: %s is empty", flag, path)
	}
	return text.String(raw), nil
}

func (f *exportFlags) normalize() (err error) {
	if f.out == "" {
		return errors.New("--out is needed: a file for pdf and sdm, else a folder")
	}
	if f.WidthMM == 0 {
		return errors.New("--width is 0: want millimetres")
	}
	if f.PerPage == 0 {
		return errors.New("--per-page is 0: want 1, 2 or 4")
	}
	for i, slot := range f.Slots {
		f.Slots[i] = strings.TrimSpace(slot)
	}
	if _, err := (export.Options{Format: f.Format}).Normalize(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	f.Options, err = f.Normalize()
	return err
}

// checkUnused refuses a flag that the export would pass over, and that a designer would count on.
func (f *exportFlags) checkUnused(given func(flag string) bool) error {
	booklet := f.IsBooklet()
	switch {
	case booklet && given("width"):
		return errors.New("--width is for bare grids: add --bare, or leave it out for a booklet")
	case !booklet && given("paper"):
		return errors.New("--paper is for a pdf booklet: size a bare grid with --width")
	case !f.IsBareGrids() && given("solution-width"):
		return errors.New("--solution-width is for bare grids: svg, png, or pdf with --bare")
	case !f.HasSingleFiles() && given("name"):
		return errors.New(
			"--name is for a folder with files for each puzzle: svg, png, ipuz, fpuzzles, or pdf with --bare",
		)
	case f.Layout != export.BookLayout && (given("per-page") || given("title")):
		return errors.New("--per-page and --title are for a book: add --layout book")
	case f.Layout != export.BookLayout && f.FrontMatter != export.FrontMatter{}:
		return errors.New("--subtitle, --author, --isbn, --imprint and --foreword are for a book: add --layout book")
	case given("for") && strings.TrimSpace(f.client) == "":
		return errors.New("--for needs a name")
	case given("for") && f.noRecord:
		return errors.New("--for names whose copy is recorded, so it cannot go with --no-record")
	case given("slot") && len(f.Slots) == 0: // an empty shell variable must not send a client everything
		return errors.New("--slot needs a name")
	case f.Format == export.Site && f.unreleased:
		return errors.New("--unreleased is not for a site, which anybody can read")
	case f.Format != export.Site && given("base-url"):
		return errors.New("--base-url is for a site")
	case f.Walkthroughs && f.Format != export.JSON:
		return errors.New("--walkthroughs is for json")
	case given("lang") && !f.Walkthroughs:
		return errors.New("--lang is for --walkthroughs: print takes its language from print.language")
	case f.Walkthroughs && f.Solutions == export.NoSolutions:
		return errors.New("--walkthroughs give every digit away, so they cannot go with --solutions none")
	case given("slot") && f.Format.HoldsWholeDays() && f.Pack == "":
		return errors.New(
			"--slot is not for json or a site, which hold whole days: ipuz and fpuzzles hold single puzzles",
		)
	}
	return nil
}

func (s *session) export(ctx context.Context, span calendar.Span, f exportFlags) error {
	job := export.Job{
		Source:     export.Source{Series: s.series, Store: s.store, Pipeline: s.pipeline},
		Options:    f.Options,
		Span:       span,
		Unreleased: f.unreleased,
		Edit:       pipeline.Edit{Editor: s.editorName(f.editor)},
		Path:       f.out,
		Client:     strings.TrimSpace(f.client),
		Proof:      f.noRecord,
		Lock:       f.lock,
		LockSolved: true,
	}
	report, err := export.Run(ctx, job)
	if errors.As(err, new(export.UsageError)) {
		return exit.Usage(err)
	}
	if report.Written {
		s.sayExported(ctx, job, report)
	}
	return err
}

func (s *session) sayExported(ctx context.Context, job export.Job, report export.Report) {
	sayOf := func(days []int, format string) {
		if len(days) > 0 {
			s.say(format, calendar.NameDays(days))
		}
	}
	for _, warning := range slices.Concat(report.FootLacks, report.Warnings) {
		s.say("warning: %s", plain(warning))
	}
	sayOf(report.Withheld,
		"Held back, as not yet due to readers: solutions of %s. Pass --solutions all for a staff copy.")
	sayOf(report.Unreleased, "Left out, as not released: %s. Pass --unreleased to export days early.")
	if absent := job.Span.Len() - len(report.Days) - len(report.Unreleased) - len(report.Skipped); absent > 0 {
		s.say("Skipped %s of the span, not stored.", text.Plural(absent, "day"))
	}
	sayOf(report.Unapproved, "warning: exported, but not approved: %s")
	s.say("Exported %s to %s.", calendar.NameDays(report.Days), job.Path)
	if report.Cover != nil {
		s.say("%v", report.Cover)
	}
	sayOf(report.Updated, "Brought up to date in the folder: %s.")
	sayOf(report.Dropped, "Taken out of the folder, as changed and not released: %s.")
	sayOf(report.Locked, "Locked %s.")

	if report.NotRecorded != nil {
		s.say("warning: this export could not be recorded, so nobody will be told if it goes stale: %v",
			report.NotRecorded)
	} else if !job.Proof {
		stale, _ := s.findStale(ctx) // only a reminder
		covered := slices.Concat(report.Days, report.Solved)
		stale = slices.DeleteFunc(stale, func(one export.Stale) bool {
			return !slices.Contains(covered, one.Was.Day) && !slices.Contains(covered, one.Was.Page)
		})
		s.sayStale("another export is still stale", stale)
	}
}

func formatNames() string {
	var names []string
	for _, format := range export.Formats() {
		names = append(names, string(format))
	}
	return strings.Join(names, ", ")
}
