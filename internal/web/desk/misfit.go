package desk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// misfit says that a day no longer suits its date or the config.
type misfit struct {
	// Flag is a few words for a list of days. Why and Mend are sentences.
	Flag, Why, Mend string
	// CanRemake means that a remake would mend it as it stands.
	CanRemake bool
}

// flagMisfits marks the coming days that are not as a fill would now make them.
func (v *visit) flagMisfits(days dayList) error {
	coming := slices.DeleteFunc(slices.Clone(days), func(day dayView) bool { return !day.Stored || day.Gone() })
	if len(coming) == 0 || v.config.Retired {
		return nil
	}
	span := calendar.Span{From: coming.First().Number, To: coming.Last().Number}
	remade, err := v.pipeline.Remake(v.ctx, span, pipeline.Edit{Editor: v.editor, DryRun: true})
	if err != nil {
		return err
	}
	for i, day := range days {
		if day.Stored && !day.Gone() {
			days[i].Misfit = misfitOf(day, remade)
		}
	}
	return nil
}

// misfitOf goes by what a remake would change, and by what it would have to leave.
func misfitOf(day dayView, remade pipeline.Remade) *misfit {
	m := misfit{CanRemake: slices.Contains(remade.Days, day.Number)}
	var dayLeft bool
	var broughtIn []string
	for _, left := range remade.Left {
		if left.Day == day.Number && left.Slot == "" {
			dayLeft = true
		} else if left.Day == day.Number {
			broughtIn = append(broughtIn, left.Slot)
		}
	}

	switch {
	case m.CanRemake:
		m.Mend = "Remake it."
	case dayLeft && day.Locked && day.Approved:
		m.Mend = "To mend it, unlock it, unapprove it and then remake it. The printer will need the new puzzles."
	case dayLeft && day.Locked:
		m.Mend = "To mend it, unlock it and then remake it. The printer will need the new puzzles."
	case dayLeft:
		m.Mend = "To mend it, unapprove it and then remake it."
	case len(broughtIn) > 0:
		m.Mend = fmt.Sprintf(
			"A remake spares what was brought in (%s). To mend it, reroll that and then remake the day.",
			strings.Join(broughtIn, ", "),
		)
	default:
		return nil
	}

	m.Flag = "Not as configured"
	m.Why = "The config has changed since this day was made, and its puzzles no longer suit."
	if !day.MadeFor.IsZero() {
		m.Flag = "Made for " + day.MadeFor.Format("Mon 2 Jan")
		m.Why = fmt.Sprintf("This day was made for %s, and its puzzles do not suit %s.",
			day.MadeFor.Format("Monday 2 January"), day.Date.Format("Monday 2 January"))
	}
	return &m
}

// Misfits returns the numbers of the flagged days.
func (s dayList) Misfits() (numbers []int) {
	for _, day := range s {
		if day.Misfit != nil {
			numbers = append(numbers, day.Number)
		}
	}
	return numbers
}
