package cli

import (
	"cmp"
	"os/user"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// editFlags are the flags that the review commands share.
type editFlags struct {
	pipeline.Edit
	asJSON bool
}

// bindEdit gives a command the flags of any edit, and completes them before it runs.
func (a *app) bindEdit(cmd *cobra.Command, f *editFlags) {
	jsonFlag(cmd, &f.asJSON)
	editorFlag(cmd, &f.Editor)
	cmd.Flags().StringSliceVar(&f.Seen, "seen", nil,
		"refuse unless each day still has one of these `STAMPS`, from days or show")
	cmd.Flags().StringSliceVar(&f.SeenReview, "seen-review", nil,
		"the same for `REVIEW_STAMPS`, from --json, which also cover approvals, locks and notes")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		f.Editor = a.editorName(f.Editor)
		// An empty shell variable must not switch a safeguard off.
		if cmd.Flags().Changed("seen") && len(f.Seen) == 0 ||
			cmd.Flags().Changed("seen-review") && len(f.SeenReview) == 0 {
			return exit.Usagef("--seen needs a stamp for each day, and so does --seen-review")
		}
		if cmd.Flags().Changed("correct") && strings.TrimSpace(f.Correct) == "" {
			return exit.Usagef("--correct needs a reason")
		}
		return nil
	}
}

// bindChange gives a command the flags of a change of puzzles.
func (a *app) bindChange(cmd *cobra.Command, f *editFlags) {
	a.bindEdit(cmd, f)
	cmd.Annotations = changesPuzzles
	cmd.Flags().StringVar(&f.Correct, "correct", "", "change a released or locked day, for this `REASON`")
	cmd.Flags().BoolVar(&f.DryRun, "dry-run", false, "check and show the change, but store nothing")
}

// bindWaivers gives a command the flags that set rules aside.
func bindWaivers(cmd *cobra.Command, f *editFlags) {
	cmd.Flags().BoolVar(&f.AnyLevel, "any-level", false, "accept a puzzle of another level than the slot's")
	cmd.Flags().BoolVar(&f.AllowRepeat, "allow-repeat", false, "accept a puzzle that repeats a stored one")
}

func editorFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "editor", "", "your `NAME` in the history, instead of your login [$GRIDPRESS_EDITOR]")
}

func (a *app) editorName(flag string) string {
	if name := cmp.Or(flag, a.Getenv("GRIDPRESS_EDITOR")); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil && account.Username != "" {
		return account.Username
	}
	return "command line"
}

// printChanged prints the days that a change of puzzles returned, and what the editor must do next.
func (a *app) printChanged(f *editFlags, days ...store.Day) error {
	if err := a.printDays(days, f.asJSON); err != nil {
		return err
	}
	if f.DryRun {
		a.say("Dry run: nothing was changed.")
		return nil
	}
	waiting := store.Numbers(days, func(day store.Day) bool { return day.Held })
	if len(waiting) > 0 {
		a.say("Waiting for approval: %s.", calendar.NameDays(waiting))
	}
	locked := store.Numbers(days, func(day store.Day) bool { return day.Locked && !day.GoneOut() })
	if len(locked) > 0 {
		a.say("Still locked, but a draft again, with any approval withdrawn: %s. The printer needs the new puzzle.",
			calendar.NameDays(locked))
	}
	return nil
}
