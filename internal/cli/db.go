package cli

import (
	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/localpg"
)

func (a *app) dbCommand() *cobra.Command {
	return parentCommand(
		"db",
		"Look after the private Postgres",
		&cobra.Command{
			Use:   "url",
			Short: "Start it if need be, and print its superuser's URL for psql",
			Args:  takes(0, 0),
			RunE:  a.dbURL,
		},
		&cobra.Command{Use: "stop", Short: "Stop it", Args: takes(0, 0), RunE: a.dbStop},
		&cobra.Command{
			Use:   "reset",
			Short: "Move it aside, deleting nothing, so that the next command starts afresh",
			Args:  takes(0, 0),
			RunE:  a.dbReset,
		},
	)
}

func (a *app) dbURL(cmd *cobra.Command, _ []string) error {
	s, err := a.prepare(needs{})
	if err != nil {
		return exit.Usage(err)
	}
	a.warnOfOtherServer()
	url, err := s.startPrivate(cmd.Context())
	if err != nil {
		return err
	}
	return a.print(url + "\n")
}

func (a *app) dbStop(cmd *cobra.Command, _ []string) error {
	a.warnOfOtherServer()
	wasRunning, err := localpg.Stop(cmd.Context(), a.privateOptions())
	switch {
	case err != nil:
		return err
	case wasRunning:
		return a.print("Stopped the private Postgres.\n")
	}
	return a.print("The private Postgres is not running.\n")
}

func (a *app) dbReset(cmd *cobra.Command, _ []string) error {
	a.warnOfOtherServer()
	movedTo, err := localpg.Reset(cmd.Context(), a.privateOptions())
	switch {
	case err != nil:
		return err
	case movedTo == "":
		return a.print("There is no private Postgres to reset.\n")
	}
	return a.print("Moved the private Postgres to " + movedTo + "\n")
}

func (a *app) warnOfOtherServer() {
	if a.value(a.databaseURL) != "" {
		a.say("A database URL is set, and other commands use that. This one is only about the private Postgres.")
	}
}
