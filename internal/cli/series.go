package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/wire"
)

func (a *app) seriesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "series", Short: "List the series", Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(a.Stdout, 0, 0, 2, ' ', 0)
			if !asJSON {
				fmt.Fprintln(table, "NAME\tPUBLISHES\tZONE\tNEXT ISSUE\tTITLE")
			}
			err := a.withSession(cmd.Context(), needs{everySeries: true}, func(ctx context.Context, s *session) error {
				cal, err := s.pipeline.Calendar(ctx)
				if err != nil {
					return err
				}
				next := max(cal.Today(time.Now())+1, cal.FirstNumber)
				row := wire.SeriesRow{
					SeriesName: wire.SeriesName{Name: s.series.Name, Title: s.series.Heading()},
					Retired:    s.series.Retired,
					Publishes:  cmp.Or(string(cal.Weekdays), "mon-sun"),
					Timezone:   cal.Zone.String(),
					NextNumber: next,
					NextDate:   cal.Date(next).String(),
				}
				if asJSON {
					return s.printJSON(row)
				}
				issue := fmt.Sprintf("No. %d, %s", next, row.NextDate)
				if row.Retired {
					issue = "none: not in the config"
				}
				_, err = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n",
					row.Name, row.Publishes, row.Timezone, issue, plain(row.Title))
				return err
			})
			if err != nil && !errors.Is(err, exit.ErrReported) {
				return err
			}
			return cmp.Or(err, table.Flush())
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}
