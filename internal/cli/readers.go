package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
)

func (a *app) readersCommand() *cobra.Command {
	erase := &cobra.Command{
		Use:   "erase SUB",
		Short: "Erase the times, games and circles of the reader whose signed token has that sub",
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withSession(cmd.Context(), needs{}, func(ctx context.Context, s *session) error {
				ctx, cancel := context.WithTimeout(ctx, 25*time.Second)
				defer cancel()
				found, err := s.results.EraseSubject(ctx, args[0])
				if err != nil {
					return err
				}
				if !found {
					return s.print("Nothing is kept of that reader.\n")
				}
				return s.print("Erased.\n")
			})
		},
	}
	return parentCommand("readers", "Look after what is kept of the readers whom you sign in", erase)
}
