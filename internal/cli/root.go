// Package cli is the gridpress command line: the root command and the commands on days.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/cli/puzzlecli"
)

// Env is the process that the command line runs in.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
}

// app is one run of the command line.
type app struct {
	Env
	configPath, databaseURL, dataDir, logFormat, seriesName setting
	// command is the one that is running.
	command *cobra.Command
}

// setting is a flag with an environment variable behind it. The variable is read late, so that
// help never prints it as a default.
type setting struct {
	flag, variable string
}

func (a *app) value(s setting) string { return cmp.Or(s.flag, a.Getenv(s.variable)) }

// Run runs one command and returns the exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := &app{Env: env}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // never nil, for which cobra would read os.Args
	started := false
	onStart(root, func(command *cobra.Command) { started, a.command = true, command })
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		err = exit.Usagef("%w\nsee `%s --help`", err, command.CommandPath())
	}
	if err != nil && !errors.Is(err, exit.ErrReported) {
		a.command = command
		a.complain(err)
	}
	return exit.Code(err)
}

func (a *app) complain(err error) {
	a.tell(slog.LevelError, "gridpress: "+text.Scrub(advised(a.command, err)))
}

// onStart has each command call back as it begins. Any error before that is cobra's, about usage.
func onStart(command *cobra.Command, started func(*cobra.Command)) {
	if run := command.RunE; run != nil {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			started(cmd)
			return run(cmd, args)
		}
	}
	for _, child := range command.Commands() {
		onStart(child, started)
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gridpress",
		Short: "Make, verify, review and publish daily Sudoku",
		Long: `gridpress makes, verifies, reviews and publishes daily Sudoku. Start with "gridpress fill".

DAY is a number, a YYYY-MM-DD date, today, tomorrow or yesterday. SPAN is DAY, DAY..DAY, this-week or next-week.
Exit status: 0 all well, 1 a problem found or a refusal, 2 wrong usage or config.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	root.SetVersionTemplate("gridpress {{.Version}}\n")
	bind := func(s *setting, name, variable, usage string) {
		s.variable = variable
		root.PersistentFlags().StringVar(&s.flag, name, "", usage+" [$"+variable+"]")
	}
	bind(&a.configPath, "config", "GRIDPRESS_CONFIG", "config `FILE`, over the built-in defaults")
	bind(&a.seriesName, "series", "GRIDPRESS_SERIES", "`NAME` of the series to work on, instead of main or of all")
	bind(&a.databaseURL, "database-url", "DATABASE_URL",
		"Postgres `URL`, instead of a private server in the data folder")
	bind(&a.dataDir, "data-dir", "GRIDPRESS_DATA_DIR", "data `FOLDER`, for the private Postgres")
	bind(&a.logFormat, "log-format", "GRIDPRESS_LOG_FORMAT", "`FORMAT` of logs: text (default) or json")

	addGroup(root, "Days", a.fillCommand(), a.backfillCommand(), a.serveCommand(), a.daysCommand(), a.showCommand(),
		a.statusCommand(), a.seriesCommand(), a.auditCommand(), a.exportCommand(), a.publishCommand(),
		a.staleCommand(), a.importCommand())
	addGroup(
		root,
		"Review",
		append(a.markCommands(), a.rerollCommand(), a.remakeCommand(), a.replaceCommand(), a.swapCommand(),
			a.restoreCommand(), a.noteCommand(), a.historyCommand(), a.findCommand(), a.editorCommand())...)
	addGroup(root, "Packs", a.packCommand())
	addGroup(root, "Readers", a.timesCommand(), a.calibrateCommand(), a.namesCommand(), a.readersCommand(),
		a.languageCommand())
	addGroup(root, "Puzzles, with no database", puzzlecli.Commands()...)
	addGroup(root, "Upkeep", a.migrateCommand(), a.reconfigureCommand(), a.dbCommand(), a.versionCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// parentCommand only holds others. Left to cobra, a mistyped child would print help and exit 0.
func parentCommand(use, short string, children ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return exit.Usagef("%s needs a command: see `%s --help`", use, cmd.CommandPath())
		},
	}
	parent.AddCommand(children...)
	return parent
}

// takes checks the number of arguments, and names them if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("too few arguments: want %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %.40q: want %s", text.Scrub(args[most]), cmd.UseLine())
		}
		return nil
	}
}

func jsonFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON Lines")
}
