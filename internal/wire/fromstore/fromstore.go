// Package fromstore turns stored rows into the shapes of package wire, whole. It stands apart so
// that the commands on puzzles link no database driver.
package fromstore

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Day returns a stored day, with nothing withheld.
func Day(day store.Day) wire.Day {
	whole := wire.Day{
		Series:        day.Series,
		Number:        day.Number,
		Date:          day.Date.Format(time.DateOnly),
		ReleaseAt:     day.ReleaseAt,
		NextReleaseAt: day.NextReleaseAt,
		Released:      day.Released,
		Puzzles:       make([]wire.DayPuzzle, len(day.Puzzles)),
	}
	if day.Released && day.OutAt.After(day.ReleaseAt) {
		whole.OutAt = day.OutAt
	}
	for i, puzzle := range day.Puzzles {
		whole.Puzzles[i] = DayPuzzle(puzzle)
	}
	return whole
}

// DayPuzzle returns a stored puzzle, with nothing withheld.
func DayPuzzle(p store.Puzzle) wire.DayPuzzle {
	puzzle := wire.DayPuzzle{
		ID:       store.Place{Day: p.Day, Slot: p.Slot}.ID(),
		Slot:     p.Slot,
		Label:    p.Label,
		Title:    p.Title,
		Author:   p.Author,
		Revision: p.Revision,
		Puzzle:   storedPuzzle(p),
		Minutes:  p.Minutes(),
		Fallback: p.Fallback,

		EntryCells:   p.Prize.Cells,
		Instructions: p.Prize.Instructions,
	}
	if !p.IsOpen() || p.Solution == "" {
		puzzle.Spoilers = &p.Rule
	}
	return puzzle
}

func storedPuzzle(p store.Puzzle) wire.Puzzle {
	var rules puzzles.Rules
	_ = json.Unmarshal(
		[]byte(p.Rules),
		&rules,
	) // a standard puzzle has none, and damaged ones are the audit's to report
	return wire.Puzzle{
		Givens:     p.Givens,
		Variant:    cmp.Or(p.Variant, puzzles.VariantStandard),
		Rules:      rules,
		Size:       p.Shape.Size(),
		BoxRows:    p.Shape.BoxRows(),
		BoxCols:    p.Shape.BoxCols(),
		Clues:      p.Clues(),
		Solutions:  1,
		Solution:   p.Solution,
		Ladder:     p.Ladder,
		Level:      p.Level,
		Techniques: p.Techniques,
		Effort:     p.Effort,
		Rating:     p.Rating,
	}
}

// EditorDay returns a stored day with its review fields.
func EditorDay(day store.Day) wire.EditorDay {
	status := "draft"
	if day.Approved {
		status = "approved"
	}
	return wire.EditorDay{
		Day:         Day(day),
		Status:      status,
		Locked:      day.Locked,
		Stamp:       day.Stamp(),
		ReviewStamp: day.ReviewStamp(),
	}
}

// Candidate returns a puzzle that a reroll could give, with the seed that chooses it.
func Candidate(p store.Puzzle) wire.Puzzle {
	candidate := storedPuzzle(p)
	candidate.Seed = strconv.FormatUint(p.Recipe.Seed, 10)
	return candidate
}

// Event returns a stored line of history.
func Event(e store.Event) wire.Event {
	event := wire.Event{
		Day:      e.Day,
		At:       e.At,
		Editor:   e.Editor,
		Action:   e.Action,
		Text:     e.Text,
		Slot:     e.Slot,
		Revision: e.Revision,
	}
	if e.Previous != nil {
		event.Previous = new(DayPuzzle(*e.Previous))
	}
	return event
}
