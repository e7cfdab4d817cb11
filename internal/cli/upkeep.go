package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/series/registry"
)

func (a *app) migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "migrate",
		Short: "Bring the database's schema up to date",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withSession(cmd.Context(), needs{upgrade: true}, func(ctx context.Context, s *session) error {
				schema, err := s.store.Migrate(ctx) // which also finishes what an earlier one left
				if err != nil {
					return err
				}
				if err := registry.Tighten(ctx, s.store, s.list); err != nil {
					return err
				}
				return s.print(fmt.Sprintf("The schema is up to date, at version %d.\n", schema.Version))
			})
		},
	}
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  takes(0, 0),
		RunE:  func(*cobra.Command, []string) error { return a.print("gridpress " + version() + "\n") },
	}
}

// stamped is set by make dist.
var stamped string

// version is what make dist stamped into the binary, or else the tag or commit that the Go toolchain did.
func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(stamped, release), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
