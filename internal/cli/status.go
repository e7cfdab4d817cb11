package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

func (a *app) statusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say how many days are ready, and how the last run ended",
		Long: "Say how many days are ready, which are missing or unapproved, and how the last run ended.\n" +
			"Exit 1 if a day from first_day to tomorrow is missing or cannot go out.",
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withSession(cmd.Context(), needs{everySeries: true}, func(ctx context.Context, s *session) error {
				status, err := s.pipeline.Status(ctx)
				if err != nil {
					return err
				}
				if s.series.Retired { // so no day of it is due
					status.Missing, status.Urgent = nil, nil
				}
				if asJSON {
					err = s.printJSON(statusJSON(s.series, status))
				} else {
					err = cmp.Or(s.printHeading(), s.print(describeStatus(status)))
				}
				if err == nil && len(status.Urgent) > 0 {
					err = fmt.Errorf("%s cannot go out", calendar.NameDays(status.Urgent))
				}
				return err
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

func describeStatus(status pipeline.Status) string {
	var out strings.Builder
	line := func(name, text string) { fmt.Fprintf(&out, "%-12s %s\n", name+":", text) }
	problem := func(name string, days []int, wayOut string) {
		if len(days) > 0 {
			line(name, calendar.NameDays(days)+" ("+wayOut+")")
		}
	}
	today := fmt.Sprintf("day %d, %v", status.Today, status.Date)
	if !status.Launched {
		today += " (before the first issue)"
	}
	line("Today", today)
	line("Days ready", fmt.Sprint(status.DaysReady))
	past, _ := slices.BinarySearch(status.Missing, status.Today)
	problem("Missed", status.Missing[:past], "run `gridpress backfill`")
	problem("Missing", status.Missing[past:], "run `gridpress fill`")
	problem("Unapproved", status.Unapproved, "run `gridpress approve SPAN`")
	problem("Incomplete", status.Incomplete, "run `gridpress audit`")
	problem("Moved", status.Unsuited, "made for other dates: run `gridpress fill`")
	problem("Fell back", status.FellBack, "made to a looser recipe: loosen the slot, or approve them")
	line("Last run", describeRun(status.LastRun))
	return out.String()
}

func describeRun(run *store.Run) string {
	if run == nil {
		return "none"
	}
	began := fmt.Sprintf("%s at %s", plain(run.Trigger), run.StartedAt.Format(instantLayout))
	switch {
	case run.FinishedAt.IsZero():
		return began + ", still running or killed"
	case run.Error != "":
		return fmt.Sprintf("%s, made %s and failed: %s", began, text.Plural(run.DaysMade, "day"), plainLines(run.Error))
	}
	return fmt.Sprintf("%s, made %s and ended well", began, text.Plural(run.DaysMade, "day"))
}

func statusJSON(of series.Settings, s pipeline.Status) wire.Status {
	status := wire.Status{
		Series:    of.Name,
		Retired:   of.Retired,
		DaysSafe:  s.DaysSafe,
		OK:        len(s.Urgent) == 0,
		Today:     s.Today,
		Date:      s.Date.String(),
		DaysReady: s.DaysReady,
		Missing: append(
			[]int{},
			s.Missing...),
		Unapproved:  append([]int{}, s.Unapproved...),
		Incomplete:  append([]int{}, s.Incomplete...),
		FellBack:    append([]int{}, s.FellBack...),
		Unsuited:    append([]int{}, s.Unsuited...),
		LastSuccess: nullIfZero(s.LastSuccess),
	}
	if r := s.LastRun; r != nil {
		status.LastRun = &wire.Run{
			Trigger:    r.Trigger,
			StartedAt:  r.StartedAt,
			FinishedAt: nullIfZero(r.FinishedAt),
			DaysMade:   r.DaysMade,
			Tries:      r.Tries,
			Error:      r.Error,
		}
	}
	return status
}

func nullIfZero(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}
