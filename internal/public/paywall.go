package public

import (
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store"
)

// Paywall says which released issues need a subscriber. It moves with each release, so it is applied to a day as that
// is given out, and never kept with it.
type Paywall struct {
	freeIssues *int
	latest     int
}

// Paywall obeys both the stored number of free issues and the config's.
func (g Gate) Paywall(outlook store.Outlook) Paywall {
	return Paywall{series.FewerIssues(outlook.FreeIssues, g.configured.FreeIssues), outlook.Latest}
}

// IsSet reports whether any issue may be closed.
func (p Paywall) IsSet() bool { return p.freeIssues != nil }

// Closes reports whether the issue of a number needs a subscriber.
func (p Paywall) Closes(number int) bool {
	return p.IsSet() && (*p.freeIssues == 0 || number <= p.latest-*p.freeIssues)
}

// Closed returns what a list tells of a closed day: its number, its dates and its puzzles' names.
func (d Day) Closed() Day {
	was := d.stored
	closed := Day{closed: true, stored: store.Day{
		Series: was.Series, Number: was.Number, Date: was.Date, Released: was.Released,
		ReleaseAt: was.ReleaseAt, NextReleaseAt: was.NextReleaseAt, UpdatedAt: was.UpdatedAt,
	}}
	for _, p := range d.puzzles {
		named := store.Puzzle{
			Series: p.Series, Day: p.Day, Slot: p.Slot, Label: p.Label, Revision: p.Revision,
			Shape: p.Shape, Variant: p.Variant, Level: p.Level,
		}
		closed.puzzles = append(closed.puzzles, Puzzle{Puzzle: named, Withheld: true})
		closed.stored.Puzzles = append(closed.stored.Puzzles, named)
	}
	return closed
}

// Listed returns the day's JSON for a list, where it may be closed.
func (d Day) Listed() any {
	if d.closed {
		return wire.NewClosedDay(d.JSON())
	}
	return d.JSON()
}
