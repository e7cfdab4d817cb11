package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/results"
)

func (a *app) namesCommand() *cobra.Command {
	var asJSON bool
	var editor string
	run := func(work func(context.Context, *session, string) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			return a.withSession(cmd.Context(), needs{}, func(ctx context.Context, s *session) error {
				ctx, cancel := context.WithTimeout(ctx, 25*time.Second)
				defer cancel()
				return work(ctx, s, strings.Join(args, ""))
			})
		}
	}
	list := &cobra.Command{
		Use: "list [TEXT]", Short: "List the newest names in circles, or those that hold some text", Args: takes(0, 1),
		RunE: run(func(ctx context.Context, s *session, holding string) error {
			names, err := s.results.Names(ctx, holding)
			if err != nil {
				return err
			}
			return printEach(a, names, asJSON, func(name results.Name) any { return name }, describeName)
		}),
	}
	jsonFlag(list, &asJSON)
	set := func(hidden bool) func(*cobra.Command, []string) error {
		return run(func(ctx context.Context, s *session, name string) error {
			return s.results.SetHidden(ctx, a.editorName(editor), name, hidden)
		})
	}
	hide := &cobra.Command{Use: "hide NAME", Short: "Hide a name in every circle", Args: takes(1, 1), RunE: set(true)}
	editorFlag(hide, &editor)
	return parentCommand("names", "Look after the names that readers give in circles", list, hide,
		&cobra.Command{Use: "show NAME", Short: "Undo hide", Args: takes(1, 1), RunE: set(false)})
}

func describeName(name results.Name) string {
	line := plain(name.Name) + "\t" + text.Plural(name.Uses, "use")
	if name.Hidden {
		line += ", hidden"
	}
	return line + "\n"
}
