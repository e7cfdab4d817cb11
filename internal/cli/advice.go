package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

// advised words an error with its way out at the command line. The pipeline names no flag, since
// the desk shows its errors too.
func advised(command *cobra.Command, err error) string {
	text := err.Error()
	has := func(flag string) bool { return command.Flags().Lookup(flag) != nil }
	_, isRepeat := errors.AsType[*store.RepeatError](err)
	var advice string
	switch {
	case errors.Is(err, store.ErrSealed) && has("correct"):
		advice = "pass --correct REASON"
	case errors.Is(err, store.ErrOffLevel) && has("any-level"):
		advice = "pass --any-level to overrule the level"
	case isRepeat && has("allow-repeat"):
		advice = "pass --allow-repeat to overrule"
	case errors.Is(err, pipeline.ErrNoDay):
		advice = "`gridpress fill --days-ahead N` makes coming days, and `gridpress backfill` past ones"
	case errors.Is(err, pipeline.ErrDates) && has("dates"):
		advice = "pass --dates ignore to take the puzzles in turn, " +
			"or --dates day-first or month-first to say how the dates read"
	case errors.Is(err, format.ErrCannotHold) && has("slot"):
		return text + ", or leave it out with --slot"
	case errors.Is(err, pipeline.ErrWouldRelease):
		advice = "pass --release-now if that is meant"
	case errors.Is(err, pipeline.ErrRenumber):
		advice = "leave them out to keep the series, " +
			"or begin a new one in an empty database (`gridpress db reset` sets the private one aside)"
	case errors.Is(err, pipeline.ErrCalendarDiffers):
		advice = "run `gridpress reconfigure` to apply the config to unreleased days, " +
			"or leave such keys out to keep what is stored"
	default:
		return text
	}
	if strings.Contains(text, "\n") {
		return text + "\nnothing was changed: " + advice
	}
	return text + ": " + advice
}
