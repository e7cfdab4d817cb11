package wire

import (
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// Day is a day as readers get it, without review fields.
type Day struct {
	Number        int       `json:"number"`
	Date          string    `json:"date"`
	ReleaseAt     time.Time `json:"release_at"`
	NextReleaseAt time.Time `json:"next_release_at"`
	// OutAt is when readers really got the day, if that was after ReleaseAt.
	OutAt    time.Time   `json:"went_out_at,omitzero"`
	Released bool        `json:"released"`
	Puzzles  []DayPuzzle `json:"puzzles"`
	Series   string      `json:"series"`
	// Closed means that the day is for subscribers, and that its puzzles have only their names.
	Closed bool `json:"closed,omitempty"`
}

// ClosedDay is a day that is for subscribers, as others see it in a list.
type ClosedDay struct {
	Day
	Puzzles []ClosedPuzzle `json:"puzzles"`
}

// ClosedPuzzle has no grid.
type ClosedPuzzle struct {
	ID      string          `json:"id"`
	Slot    string          `json:"slot"`
	Label   string          `json:"label"`
	Size    int             `json:"size"`
	Variant puzzles.Variant `json:"variant"`
	Level   puzzles.Level   `json:"level"`
}

// NewClosedDay leaves out of a day's puzzles the fields that a closed one has no value for.
func NewClosedDay(day Day) ClosedDay {
	return ClosedDay{Day: day, Puzzles: convert(day.Puzzles, func(p DayPuzzle) ClosedPuzzle {
		return ClosedPuzzle{ID: p.ID, Slot: p.Slot, Label: p.Label, Size: p.Size, Variant: p.Variant, Level: p.Level}
	})}
}

// DayPuzzle is a puzzle in its slot.
type DayPuzzle struct {
	ID       string `json:"id"`
	Slot     string `json:"slot"`
	Label    string `json:"label"`
	Title    string `json:"title"`
	Author   string `json:"author"`
	Revision int    `json:"revision"`
	Puzzle
	// Minutes is the effort as calibrated, or the effort where there is no calibration.
	Minutes float64 `json:"minutes"`
	// Hints says whether readers may have any. SolutionAt and SolutionDate say when a withheld solution comes.
	// All three are only in what readers get.
	Hints        *bool     `json:"hints,omitempty"`
	SolutionAt   time.Time `json:"solution_at,omitzero"`
	SolutionDate string    `json:"solution_date,omitempty"`
	// Spoilers is the puzzle's rule. It is left out beside a solution that it never withheld.
	Spoilers *series.Rule `json:"spoilers,omitempty"`
	// EntryCells and Instructions are a prize puzzle's: the cells that readers send in, and how.
	EntryCells   []puzzles.Cell `json:"entry_cells,omitempty"`
	Instructions string         `json:"instructions,omitempty"`
	// Fallback says what was loosened to make the puzzle, and why. Only staff get it.
	Fallback string `json:"fallback,omitempty"`
	// Walkthrough is only in an export that asks for it.
	Walkthrough []WalkthroughEntry `json:"walkthrough,omitempty"`
}

// Page is a run of days, newest first. Each is a Day or a ClosedDay, and both can be read as the first.
type Page[D any] struct {
	Days []D `json:"days"`
	// NextBefore is the value of before that gives the next page, or nil on the last.
	NextBefore *int `json:"next_before"`
}

// SeriesName is a series' name for programs, and its title for people.
type SeriesName struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// HasPlayer means that readers can play it on this address.
	HasPlayer bool `json:"has_player,omitempty"`
}
