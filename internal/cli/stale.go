package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/server"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

type staleFlags struct {
	asJSON, dismiss bool
	slots           []string
	out             string
}

func (a *app) staleCommand() *cobra.Command {
	var f staleFlags
	cmd := &cobra.Command{
		Use:   "stale [SPAN]",
		Short: "List exported puzzles that have changed since",
		Long: `List the exported puzzles that have since changed, moved or gone, and exit 1 if there are any.
One stays listed until it is exported again, to the same path and in the same format, or dismissed.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// An empty shell variable must not dismiss them all.
			if cmd.Flags().Changed("slot") && len(f.slots) == 0 || cmd.Flags().Changed("out") && f.out == "" {
				return exit.Usagef("--slot needs a name, and --out a path")
			}
			return a.withSession(
				cmd.Context(),
				needs{everySeries: len(args) == 0, asStored: true, spans: args},
				func(ctx context.Context, s *session) (err error) {
					span := calendar.Span{To: calendar.MaxNumber}
					if len(args) == 1 {
						if span, err = s.span(ctx, args[0]); err != nil {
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
	return cmd
}

func (s *session) stale(ctx context.Context, span calendar.Span, f staleFlags) error {
	stale, err := s.store.StaleExports(ctx)
	if err != nil {
		return err
	}
	stale = slices.DeleteFunc(stale, func(one store.Stale) bool {
		return one.Day < span.From || one.Day > span.To || len(f.slots) > 0 && !slices.Contains(f.slots, one.Slot) ||
			f.out != "" && one.Destination != f.out && one.Destination != destination(f.out)
	})
	for _, one := range stale {
		if f.asJSON {
			err = s.printJSON(wire.Stale{
				Series:           s.series.Name,
				Day:              one.Day,
				Date:             one.Date.Format(time.DateOnly),
				Slot:             one.Slot,
				Reason:           one.Reason(),
				Revision:         one.Revision,
				ExportedRevision: one.Exported,
				Format:           one.Format,
				Out:              one.Destination,
				Editor:           one.Editor,
				ExportedAt:       one.ExportedAt.UTC(),
			})
		} else {
			err = s.print(
				plain(
					fmt.Sprintf(
						"%s%s (%s, %s)",
						s.prefix(),
						one.Describe(),
						one.Editor,
						one.ExportedAt.UTC().Format(instantLayout),
					),
				) + "\n",
			)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case len(stale) == 0:
		if !s.several {
			s.say("No export is stale.")
		}
	case f.dismiss:
		if err = s.store.DismissStale(ctx, stale...); err == nil {
			s.say("Dismissed %s.", text.Plural(len(stale), "stale export"))
		}
	default:
		s.say("Export them again, or pass --dismiss.")
		err = exit.ErrReported
	}
	return err
}

// changesPuzzles marks a command after which exports may be stale.
var changesPuzzles = map[string]string{"changes": "puzzles"}

// watchExports returns a function that tells the editor, and alert_url, of the exports that have gone stale since.
func (s *session) watchExports(ctx context.Context) (tell func()) {
	if s.command.Annotations["changes"] == "" {
		return func() {}
	}
	known := map[string]bool{}
	before, _ := s.store.StaleExports(ctx) // failing which, all are told
	for _, one := range before {
		known[one.Stamp()] = true
	}
	return func() {
		stale, err := s.store.StaleExports(ctx)
		if stale = slices.DeleteFunc(
			stale,
			func(one store.Stale) bool { return known[one.Stamp()] },
		); err != nil &&
			ctx.Err() == nil {
			s.say("warning: %v", err)
		}
		if s.sayStale("stale export", stale); len(stale) > 0 && s.config.Alerts.URL != "" {
			server.NewMonitor(s.config, s.series, len(s.list) > 1, s.store, true, s.logger).CheckExports(ctx)
		}
	}
}

func (s *session) sayStale(what string, stale []store.Stale) {
	const most = 20
	for _, one := range stale[:min(len(stale), most)] {
		s.say("warning: %s: %s", what, plain(one.Describe()))
	}
	if len(stale) > 0 {
		s.say("`gridpress stale` lists each until it is exported again to the same path, or dismissed with --dismiss.")
	}
}
