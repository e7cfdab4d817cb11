package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/server"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

type staleFlags struct {
	asJSON, dismiss bool
	slots           []string
	out, client     string
}

func (a *app) staleCommand() *cobra.Command {
	var f staleFlags
	cmd := &cobra.Command{
		Use:   "stale [SPAN]",
		Short: "List exports that would now come out differently",
		Long: `List what exports show that has since changed, moved or gone, and exit 1 if there is any: a puzzle, a
solution at the foot of a page, or a date that a page promises. Each stays listed until its day is exported
again, for the same client or to the same path, and in the same format, or until it is dismissed.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// An empty shell variable must not dismiss them all.
			given := cmd.Flags().Changed
			if (given("slot") && len(f.slots) == 0) || (given("out") && f.out == "") ||
				(given("for") && f.client == "") {
				return exit.Usagef("--slot needs a name, and --out a path, and --for a client")
			}
			return a.withSession(
				cmd.Context(),
				needs{everySeries: len(args) == 0, asStored: true, spans: args},
				func(ctx context.Context, s *session) (err error) {
					span := calendar.Span{To: calendar.MaxNumber}
					if len(args) == 1 {
						span, err = s.span(ctx, args[0])
						if err != nil {
							return err
						}
					}
					return s.stale(ctx, span, f)
				},
			)
		},
	}
	jsonFlag(cmd, &f.asJSON)
	cmd.Flags().BoolVar(&f.dismiss, "dismiss", false, "stop listing these, until they change again")
	cmd.Flags().StringSliceVar(&f.slots, "slot", nil, "only these `SLOTS`")
	cmd.Flags().StringVar(&f.out, "out", "", "only what was exported to this `PATH`")
	cmd.Flags().StringVar(&f.client, "for", "", "only the copies for the client of this `NAME`")
	return cmd
}

func (f staleFlags) selects(one export.Stale, span calendar.Span) bool {
	within := func(day int) bool { return day >= span.From && day <= span.To }
	switch {
	case !within(one.Was.Page) && !within(one.Was.Day):
		return false
	case len(f.slots) > 0 && !slices.Contains(f.slots, one.Was.Slot):
		return false
	case f.client != "" && f.client != one.Destination:
		return false
	}
	return f.out == "" || f.out == one.Destination || export.RecordedPath(f.out) == one.Path()
}

func (s *session) findStale(ctx context.Context) ([]export.Stale, error) {
	return export.FindStale(ctx, s.store, s.series)
}

func (s *session) printStale(one export.Stale, asJSON bool) error {
	if !asJSON {
		when := one.ExportedAt.UTC().Format(instantLayout)
		return s.print(plain(fmt.Sprintf("%s%s (%s, %s)", s.prefix(), one.Describe(), one.Editor, when)) + "\n")
	}
	line := wire.Stale{
		Series:           s.series.Name,
		Day:              one.Was.Page,
		Date:             one.PageDate.Format(time.DateOnly),
		Slot:             one.Was.Slot,
		Reason:           one.Reason(),
		Revision:         one.Is.Revision,
		ExportedRevision: one.Was.Revision,
		Format:           one.Format,
		Out:              one.Path(),
		For:              one.Destination,
		Editor:           one.Editor,
		ExportedAt:       one.ExportedAt.UTC(),
	}
	if one.Was.Day != one.Was.Page {
		line.SolutionOf = &one.Was.Day
	}
	return s.printJSON(line)
}

func (s *session) stale(ctx context.Context, span calendar.Span, f staleFlags) error {
	stale, err := s.findStale(ctx)
	if err != nil {
		return err
	}
	stale = slices.DeleteFunc(stale, func(one export.Stale) bool { return !f.selects(one, span) })
	for _, one := range stale {
		if err := s.printStale(one, f.asJSON); err != nil {
			return err
		}
	}
	switch {
	case len(stale) == 0:
		if !s.several {
			s.say("No export is stale.")
		}
	case f.dismiss:
		if err := export.Dismiss(ctx, s.store, stale); err != nil {
			return err
		}
		s.say("Dismissed %s.", text.Plural(len(stale), "stale export"))
	default:
		s.say("Export them again, or pass --dismiss.")
		return exit.ErrReported
	}
	return nil
}

// changesPuzzles marks a command after which exports may be stale.
var changesPuzzles = map[string]string{"changes": "puzzles"}

// watchExports returns a function that tells the editor, and alert_url, of the exports that have gone stale since.
func (s *session) watchExports(ctx context.Context) (tell func()) {
	if s.command.Annotations["changes"] == "" {
		return func() {}
	}
	known := map[string]bool{}
	before, _ := s.findStale(ctx) // failing which, all are told
	for _, one := range before {
		known[one.Stamp()] = true
	}
	return func() {
		stale, err := s.findStale(ctx)
		if err != nil && ctx.Err() == nil {
			s.say("warning: %v", err)
		}
		stale = slices.DeleteFunc(stale, func(one export.Stale) bool { return known[one.Stamp()] })
		s.sayStale("stale export", stale)
		if len(stale) > 0 && s.config.Alerts.URL != "" {
			server.NewMonitor(s.config, s.series, len(s.list) > 1, s.store, true, s.logger).CheckExports(ctx)
		}
	}
}

func (s *session) sayStale(what string, stale []export.Stale) {
	const maxNamed = 20
	for _, one := range stale[:min(len(stale), maxNamed)] {
		s.say("warning: %s: %s", what, plain(one.Describe()))
	}
	if len(stale) > 0 {
		s.say("`gridpress stale` lists each until it is exported again to the same place, or dismissed with --dismiss.")
	}
}
