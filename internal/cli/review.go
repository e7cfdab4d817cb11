package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

type markFunc func(*pipeline.Pipeline, context.Context, calendar.Span, pipeline.Edit) ([]store.Day, error)

func (a *app) markCommands() []*cobra.Command {
	return []*cobra.Command{
		a.markCommand("approve", "Approve days", (*pipeline.Pipeline).Approve),
		a.markCommand("unapprove", "Make unreleased days drafts again", (*pipeline.Pipeline).Unapprove),
		a.markCommand("lock", "Mark days as gone to print, so that only a correction changes them",
			(*pipeline.Pipeline).Lock),
		a.markCommand("unlock", "Undo lock", (*pipeline.Pipeline).Unlock),
	}
}

func (a *app) markCommand(name, short string, mark markFunc) *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use: name + " SPAN", Short: short, Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// A lock may be what keeps reconfigure from making the config and the calendar agree.
			n := needs{spans: args, asStored: name == "unlock"}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				span, err := s.span(ctx, args[0])
				if err != nil {
					return err
				}
				days, err := mark(s.pipeline, ctx, span, f.Edit)
				if err != nil {
					return err
				}
				if absent := span.Len() - len(days); absent > 0 {
					s.say("Skipped %s of the span, not stored.", text.Plural(absent, "day"))
				}
				return s.printDays(days, f.asJSON)
			})
		},
	}
	a.bindEdit(cmd, &f)
	return cmd
}

func (a *app) noteCommand() *cobra.Command {
	var editor string
	cmd := &cobra.Command{
		Use: "note DAY TEXT", Short: "Add a note for editors to a day", Args: takes(2, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withDay(cmd.Context(), args[0], func(ctx context.Context, s *session, number int) error {
				note, edit := strings.Join(args[1:], " "), pipeline.Edit{Editor: a.editorName(editor)}
				if err := s.pipeline.Note(ctx, number, note, edit); err != nil {
					return err
				}
				return s.print(fmt.Sprintf("Noted on day %d.\n", number))
			})
		},
	}
	editorFlag(cmd, &editor)
	return cmd
}

func (a *app) historyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "history DAY", Short: "List what was done to a day, with every earlier puzzle", Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withDay(cmd.Context(), args[0], func(ctx context.Context, s *session, number int) error {
				return s.history(ctx, number, asJSON)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

func (s *session) history(ctx context.Context, number int, asJSON bool) error {
	cal, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return err
	}
	events, err := s.pipeline.History(ctx, number)
	if err != nil {
		return err
	}
	if len(events) == 0 {
		s.say("Day %d is as it was first stored.", number)
	}
	toJSON := func(event store.Event) any { return fromstore.Event(event) }
	toText := func(event store.Event) string { return describeEvent(event, cal.Zone) }
	return printEach(s.app, events, asJSON, toJSON, toText)
}

func describeEvent(event store.Event, zone *time.Location) string {
	line := fmt.Sprintf("%s  %s  %s", event.At.In(zone).Format(instantLayout), event.Editor, event.Action)
	if event.Slot != "" {
		line += fmt.Sprintf(" %s, to revision %d", event.Slot, event.Revision)
		if event.Text != "" {
			line += ", a correction"
		}
	}
	if event.Text != "" {
		line += ": " + event.Text
	}
	line = plain(line) + "\n"
	if old := event.Previous; old != nil {
		was := fmt.Sprintf("    revision %d was %s (%s", old.Revision, oneLine(*old), old.Level)
		if old.Author != "" {
			was += ", by " + old.Author
		}
		line += plain(was) + ")\n"
	}
	return line
}

// oneLine writes a puzzle so that any command can read it.
func oneLine(p store.Puzzle) string {
	if p.Rules == "" {
		return p.Givens
	}
	return fmt.Sprintf(`{"givens":%q,"rules":%s}`, p.Givens, p.Rules)
}
