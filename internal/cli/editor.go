package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/store"
)

func (a *app) editorCommand() *cobra.Command {
	var asJSON bool
	run := func(work func(context.Context, *session, []string) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			return a.withSession(cmd.Context(), needs{},
				func(ctx context.Context, s *session) error { return work(ctx, s, args) })
		}
	}
	list := &cobra.Command{
		Use: "list", Short: "List the editors", Args: takes(0, 0),
		RunE: run(func(ctx context.Context, s *session, _ []string) error { return s.listEditors(ctx, asJSON) }),
	}
	jsonFlag(list, &asJSON)
	return parentCommand(
		"editor",
		"Say who may use the desk",
		list,
		&cobra.Command{
			Use:   "add NAME",
			Short: "Add an editor, and print their token once",
			Args:  takes(1, 1),
			RunE:  run(addEditor),
		},
		&cobra.Command{
			Use:   "remove NAME",
			Short: "Revoke an editor's token",
			Args:  takes(1, 1),
			RunE:  run(removeEditor),
		},
	)
}

func addEditor(ctx context.Context, s *session, args []string) error {
	token, err := staff.In(s.store).Add(ctx, args[0])
	if errors.Is(err, store.ErrExists) {
		return fmt.Errorf("%w: for a new token, remove the editor and add them again", err)
	} else if err != nil {
		return err
	}
	s.say("Added %s. Their token is shown only this once:", plain(args[0]))
	return s.print(token + "\n")
}

func removeEditor(ctx context.Context, s *session, args []string) error {
	if err := staff.In(s.store).Remove(ctx, args[0]); err != nil {
		return err
	}
	return s.print(fmt.Sprintf("Removed %s. Their token no longer works.\n", plain(args[0])))
}

func (s *session) listEditors(ctx context.Context, asJSON bool) error {
	editors, err := staff.In(s.store).List(ctx)
	if err == nil && len(editors) == 0 {
		s.say("There are no editors: `gridpress editor add NAME` adds one.")
	}
	for i := 0; err == nil && i < len(editors); i++ {
		name, added := editors[i].Name, editors[i].AddedAt.UTC()
		if asJSON {
			err = s.printJSON(struct {
				Name    string    `json:"name"`
				AddedAt time.Time `json:"added_at"`
			}{name, added})
		} else {
			err = s.print(fmt.Sprintf("%s\tadded %s\n", plain(name), added.Format(time.DateOnly)))
		}
	}
	return err
}
