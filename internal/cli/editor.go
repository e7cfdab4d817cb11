package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store"
	"github.com/spf13/cobra"
)

func (a *app) editorCommand() *cobra.Command {
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Revoke an editor's token", Args: takes(1, 1), RunE: a.onEditors(removeEditor),
	}
	return parentCommand("editor", "Say who may use the desk, and for what",
		a.listEditorsCommand(), a.addEditorCommand(), a.setEditorCommand(), remove)
}

func (a *app) onEditors(work func(context.Context, *session, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.withSession(cmd.Context(), needs{},
			func(ctx context.Context, s *session) error { return work(ctx, s, args) })
	}
}

// rightsFlags are --role and --only.
type rightsFlags struct {
	cmd  *cobra.Command
	role string
	only []string
}

func newRightsFlags(cmd *cobra.Command, usual staff.Role) *rightsFlags {
	f := &rightsFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.role, "role", string(usual), "`ROLE`: setter, viewer, editor or chief")
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "only these `SERIES`, with commas between")
	return f
}

// read leaves zero what has no flag and no default.
func (f *rightsFlags) read(s *session) (rights staff.Rights, err error) {
	if f.role != "" || f.cmd.Flags().Changed("role") {
		rights.Role, err = staff.ParseRole(f.role)
		if err != nil {
			return rights, exit.Usagef("--role: %w", err)
		}
	}
	if f.cmd.Flags().Changed("only") && len(f.only) == 0 { // an empty shell variable must not give them everything
		return rights, exit.Usagef("--only needs the name of a series")
	}
	var known []string
	for _, one := range s.list {
		known = append(known, one.Name)
	}
	for _, name := range f.only {
		name = strings.TrimSpace(name)
		if !slices.Contains(known, name) {
			return rights, exit.Usagef("--only: there is no series %.40q: want %s", name, strings.Join(known, ", "))
		}
		rights.Only = append(rights.Only, name)
	}
	return rights, nil
}

func (a *app) addEditorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "add NAME", Short: "Add an editor, and print their token once", Args: takes(1, 1)}
	flags := newRightsFlags(cmd, staff.RoleChief)
	cmd.RunE = a.onEditors(func(ctx context.Context, s *session, args []string) error {
		rights, err := flags.read(s)
		if err != nil {
			return err
		}
		token, err := staff.In(s.store).Add(ctx, args[0], rights)
		if errors.Is(err, store.ErrExists) {
			return fmt.Errorf("%w: for a new token, remove the editor and add them again", err)
		} else if err != nil {
			return err
		}
		s.say("Added %s as %s. Their token is shown only this once:", plain(args[0]), describeRights(rights))
		return s.print(token + "\n")
	})
	return cmd
}

func (a *app) setEditorCommand() *cobra.Command {
	var allSeries, unbind bool
	cmd := &cobra.Command{Use: "set NAME", Short: "Change what an editor may do", Args: takes(1, 1)}
	flags := newRightsFlags(cmd, "")
	cmd.Flags().BoolVar(&allSeries, "all-series", false, "undo --only")
	cmd.Flags().BoolVar(&unbind, "unbind", false, "forget who they are at the company's sign-on, and sign them out")
	cmd.RunE = a.onEditors(func(ctx context.Context, s *session, args []string) error {
		rights, err := flags.read(s)
		change := staff.Change{Role: rights.Role, Only: rights.Only, Unbind: unbind}
		switch {
		case err != nil:
			return err
		case allSeries && change.Only != nil:
			return exit.Usagef("give --only or --all-series, and not both")
		case allSeries:
			change.Only = []string{}
		case change.Role == "" && change.Only == nil && !unbind:
			return exit.Usagef("say what to change: --role, --only, --all-series or --unbind")
		}
		editor, err := staff.In(s.store).Set(ctx, args[0], change)
		if err != nil {
			return err
		}
		return s.print(fmt.Sprintf("%s is now %s.\n", plain(editor.Name), describeRights(editor.Rights)))
	})
	return cmd
}

func describeRights(rights staff.Rights) string {
	if rights.HasAll() {
		return string(rights.Role)
	}
	return fmt.Sprintf("%s of %s", rights.Role, strings.Join(rights.Only, ", "))
}

func removeEditor(ctx context.Context, s *session, args []string) error {
	if err := staff.In(s.store).Remove(ctx, args[0]); err != nil {
		return err
	}
	return s.print(fmt.Sprintf("Removed %s. Their token no longer works.\n", plain(args[0])))
}

func (a *app) listEditorsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "list", Short: "List the editors", Args: takes(0, 0)}
	jsonFlag(cmd, &asJSON)
	toJSON := func(e staff.Editor) any {
		return wire.Editor{Name: e.Name, AddedAt: e.AddedAt.UTC(), Role: string(e.Role), Only: e.Only, Bound: e.Bound}
	}
	toText := func(e staff.Editor) string {
		added := e.AddedAt.UTC().Format(time.DateOnly)
		return fmt.Sprintf("%s\tadded %s\t%s\n", plain(e.Name), added, describeRights(e.Rights))
	}
	cmd.RunE = a.onEditors(func(ctx context.Context, s *session, _ []string) error {
		editors, err := staff.In(s.store).List(ctx)
		if err != nil {
			return err
		}
		if len(editors) == 0 {
			s.say("There are no editors: `gridpress editor add NAME` adds one.")
		}
		return printEach(s.app, editors, asJSON, toJSON, toText)
	})
	return cmd
}
