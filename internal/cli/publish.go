package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/export/site"
	"github.com/gridpress/gridpress/internal/input/archive"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// publishMemory leaves room under 150 MB for the program itself.
const publishMemory = 100 << 20

func (a *app) publishCommand() *cobra.Command {
	var baseURL string
	cmd := &cobra.Command{
		Use:   "publish DIR",
		Short: "Make what is missing, and write a site that needs no server",
		Long: `Take in the days that DIR has and the database lacks, make every missing day, and write the released days
of every series to DIR as a site for any static host. It changes only the files that differ, and
leaves a whole site whenever it is stopped. DIR is all that a new machine needs to go on.`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("series") {
				return exit.Usagef("--series is not for publish, which writes all: export --format site writes one")
			}
			a.seriesName = setting{}
			defer limitMemory(publishMemory)()
			ctx, stop := untilSignal(cmd.Context())
			defer stop()
			return a.publish(ctx, args[0], baseURL)
		},
	}
	baseURLFlag(cmd, &baseURL)
	return cmd
}

func baseURLFlag(cmd *cobra.Command, baseURL *string) {
	parse := func(text string) (err error) {
		*baseURL, err = series.ParseBaseURL(text)
		return err
	}
	cmd.Flags().Func("base-url", "`URL` at which readers reach a site, instead of api.base_url", parse)
}

// publish writes the site even if some day could not be made, so that readers get the others.
func (a *app) publish(ctx context.Context, dir, baseURL string) error {
	if info, err := os.Stat(dir); dir == "" || dir == "-" || err == nil && !info.IsDir() {
		return exit.Usagef("%q is not a folder: want one such as site", dir)
	}
	if err := a.takeInSite(ctx, dir); err != nil {
		return err
	}
	makeErr := a.withSession(ctx, needs{everySeries: true, usesSettings: true}, makeAllMissing)
	if ctx.Err() != nil || exit.Code(makeErr) == 2 {
		return cmp.Or(makeErr, ctx.Err())
	}
	return a.withSession(ctx, needs{only: store.Main, report: true}, func(ctx context.Context, s *session) error {
		return errors.Join(s.writeSite(ctx, dir, cmp.Or(baseURL, s.series.API.BaseURL)), makeErr)
	})
}

// takeInSite imports each series of which the site has a day that the database has not released. Nothing may be made
// until that has worked, or other puzzles would take those days' numbers.
func (a *app) takeInSite(ctx context.Context, dir string) error {
	held, err := site.Read(dir)
	if err != nil {
		return err
	}
	var lacking []site.Held
	n := needs{upgrade: true, only: store.Main, asStored: true}
	err = a.withSession(ctx, n, func(ctx context.Context, s *session) (err error) {
		lacking, err = s.lackingOf(ctx, held)
		return err
	})
	if err != nil {
		return err
	}
	for _, one := range lacking {
		if err := a.takeInSeries(ctx, one); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) lackingOf(ctx context.Context, held []site.Held) (lacking []site.Held, err error) {
	for _, one := range held {
		if _, err := series.Named(s.list, one.Name); err != nil && s.config.Main.Origin == series.FromFile {
			s.say("warning: the config lacks the series %.40s, so its folder is left as it is", plain(one.Name))
			continue
		}
		unreleased, err := s.store.Series(one.Name).Reader().Lacks(ctx, one.Days)
		if err != nil {
			return nil, err
		}
		if err := s.checkKeepsClosedDays(ctx, one, unreleased); err != nil {
			return nil, err
		}
		if len(unreleased) > 0 {
			lacking = append(lacking, one)
		}
	}
	return lacking, nil
}

// checkKeepsClosedDays refuses to take a site for the only state, once it leaves out the issues that are for subscribers.
// Other puzzles would be made under their numbers, or they would be lost with a database that lasts one night.
func (s *session) checkKeepsClosedDays(ctx context.Context, held site.Held, unreleased []int) error {
	lost, err := s.store.Series(held.Name).Reader().Lacks(ctx, held.Closed)
	if err != nil {
		return err
	}
	if len(lost) > 0 {
		return fmt.Errorf("the site is unchanged: it leaves out %s of %s, as being for subscribers, "+
			"and the database lacks them: publish from the database that has them, or restore its backup",
			calendar.NameDays(lost), held.Name)
	}
	configured, _ := series.Named(s.list, held.Name) // one that only the site has closes nothing
	if configured.Plan.Spoilers.FreeIssues != nil && len(unreleased) > 0 {
		return fmt.Errorf("the site is unchanged: with free_issues it drops older days, so it cannot be their "+
			"only copy: run `gridpress import %s` on a database that you keep, and publish from that", held.Data)
	}
	return nil
}

func (a *app) takeInSeries(ctx context.Context, held site.Held) error {
	loaded, err := archive.Read(held.Data, nil, archive.Options{})
	if err != nil {
		return err
	}
	defer loaded.Close()
	n := needs{only: held.Name, usesSettings: true}
	if loaded.Settings != nil {
		exported, err := series.Decode(held.Name, loaded.Settings)
		if err != nil {
			return fmt.Errorf("the settings in %s: %w", held.Data, err)
		}
		exported.Retired, n.brings = false, &exported
	}
	return a.withSession(ctx, n, func(ctx context.Context, s *session) error {
		s.several = len(s.list) > 1
		if err := s.importArchive(ctx, loaded, importFlags{}); err != nil {
			return fmt.Errorf("the site is unchanged, as the days in %s cannot be taken in: %w", held.Data, err)
		}
		lost, err := s.store.Absent(ctx, store.Range{From: held.Days[0], To: held.Days[len(held.Days)-1]})
		lost = slices.DeleteFunc(lost, func(number int) bool { return !slices.Contains(held.Days, number) })
		if err == nil && len(lost) > 0 {
			err = fmt.Errorf("%s lists %s, and lacks NUMBER.json: put the file back, or copy it from YYYY-MM-DD.json",
				held.Data, calendar.NameDays(lost))
		}
		return err
	})
}

// makeAllMissing makes today first, as readers wait for it.
func makeAllMissing(ctx context.Context, s *session) error {
	progress := s.newProgress("Making days")
	defer progress.clear()
	opts := pipeline.RunOptions{OnDay: func(day pipeline.DayReport) { progress.update(day.Done, day.Total) }}
	coming, fillErr := s.pipeline.Fill(ctx, opts)
	if fillErr != nil && !errors.Is(fillErr, pipeline.ErrDaysFailed) {
		return fillErr
	}
	missed, err := s.pipeline.Backfill(ctx, nil, opts)
	progress.clear()
	for _, fallback := range slices.Concat(missed.FellBack, coming.FellBack) {
		s.say("warning: %v: %s", fallback.Place, fallback.Problem)
	}
	if made := slices.Concat(missed.Made, coming.Made); len(made) > 0 {
		s.say("Made and verified %s.", calendar.NameDays(made))
	}
	return errors.Join(fillErr, err)
}

func (s *session) writeSite(ctx context.Context, dir, baseURL string) error {
	var sources []export.Source
	for _, settings := range s.list {
		db := s.store.Series(settings.Name)
		stored, err := pipeline.New(db, series.Plan{}, pipeline.Options{Logger: s.logger}) // no puzzle is made
		if err != nil {
			return err
		}
		sources = append(sources, export.Source{Series: settings, Store: db, Pipeline: stored})
	}
	reports, err := export.Publish(ctx, dir, baseURL, sources)
	for _, report := range reports {
		err = errors.Join(err, s.print(describePublished(report, dir)))
		if len(report.Damaged) > 0 {
			err = errors.Join(err, fmt.Errorf("series %s: left as before, for a lost puzzle: %s: run `gridpress audit`",
				report.Series, calendar.NameDays(report.Damaged)))
		}
	}
	if baseURL == "" && len(reports) > 0 {
		s.say("Search engines and link previews need the site's address: pass --base-url, or set api.base_url.")
	}
	return err
}

func describePublished(report site.Report, dir string) string {
	if len(report.Days) == 0 && len(report.Closed) > 0 {
		return fmt.Sprintf("%s: %s has no day, as all are for subscribers.\n", report.Series, dir)
	}
	if len(report.Days) == 0 {
		return fmt.Sprintf("%s: %s has no day yet, as none is released.\n", report.Series, dir)
	}
	line := fmt.Sprintf("%s: %s has %s.", report.Series, dir, calendar.NameDays(report.Days))
	if len(report.Written) > 0 {
		line += fmt.Sprintf(" New or changed: %s.", calendar.NameDays(report.Written))
	}
	if len(report.Dropped) > 0 {
		line += fmt.Sprintf(" Taken out: %s.", calendar.NameDays(report.Dropped))
	}
	return line + "\n"
}
