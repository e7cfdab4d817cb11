package cli

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/server"
	"github.com/gridpress/gridpress/store"
)

const readDatabaseVariable = "GRIDPRESS_READ_DATABASE_URL"

type serveFlags struct {
	listen, deskListen string
	noSchedule         bool
}

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Fill on schedule, and serve the player, the API and the desk",
		Long: `Fill at start and at each tick of the schedule. Serve the player, the API and the feed on --listen,
and the editor's desk and /metrics on --desk-listen. "player: false" in the config turns the player off.
It outlives a lost database, and stops on SIGINT or SIGTERM. It reads released days from
$GRIDPRESS_READ_DATABASE_URL, which may list standbys, if that is set.
It prints the two addresses that it has bound, so port 0 picks a free one.
With no editor added, it also prints a one-time link that signs in to the desk.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), f) },
	}
	cmd.Flags().StringVar(&f.listen, "listen", "127.0.0.1:8080", "`ADDR` for the public")
	cmd.Flags().StringVar(&f.deskListen, "desk-listen", "127.0.0.1:8081", "`ADDR` for staff and metrics")
	cmd.Flags().BoolVar(&f.noSchedule, "no-schedule", false, "make no days, as another process does that")
	return cmd
}

func (a *app) serve(ctx context.Context, f serveFlags) error {
	s, err := a.prepare(needs{})
	if err != nil {
		return exit.Usage(err)
	}
	if err := s.checkSeries(); err != nil && (s.config.Main.Origin == series.FromFile || !s.mayHoldSeries()) {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()

	public, err := listen(ctx, "--listen", f.listen)
	if err != nil {
		return err
	}
	defer func() { _ = public.Close() }()
	staff, err := listen(ctx, "--desk-listen", f.deskListen)
	if err != nil {
		return err
	}
	defer func() { _ = staff.Close() }()

	url, err := s.findDatabase(ctx)
	if err != nil {
		return err
	}
	s.store, err = store.New(url)
	if err != nil {
		return exit.Usage(err)
	}
	defer closeSoon(s.store)
	reading := s.store
	if readURL := s.Getenv(readDatabaseVariable); readURL != "" {
		reading, err = store.New(s.withPoolSize(readURL))
		if err != nil {
			return exit.Usagef("%s: %w", readDatabaseVariable, err)
		}
		defer closeSoon(reading)
	}
	s.results, err = results.New(url)
	if err != nil {
		return err
	}
	defer closeSoon(s.results)
	listensAs, _, _ := net.SplitHostPort(f.deskListen) // listen has checked it
	s.config.Desk.Hosts = append(s.config.Desk.Hosts, listensAs)
	return server.Run(ctx, server.Options{
		Config:     s.config,
		Store:      s.store,
		ReadStore:  reading,
		Results:    s.results,
		Public:     public,
		Staff:      staff,
		NoSchedule: f.noSchedule,
		Only:       s.value(s.seriesName),
		Print:      s.print,
		Logger:     s.logger,
		Reach:      func(ctx context.Context) error { return s.reachDatabase(ctx, !f.noSchedule) },
	})
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return nil, exit.Usagef("%s is %.40q: want HOST:PORT, such as 127.0.0.1:8080, or :8080 for every interface",
			flag, address)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: give %s another address", err, flag)
	}
	return listener, nil
}
