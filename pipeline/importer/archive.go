package importer

import (
	"encoding/json"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Archive is a set of days published elsewhere. Nothing in it is trusted.
type Archive struct {
	// Calendar stands in for keys that the settings leave out, when the import begins the series.
	Calendar series.Calendar
	Days     []ArchivedDay
	// Settings and Calibration are stored with the first day, where the series has none.
	Settings    json.RawMessage
	Calibration store.Calibration
	// Unnumbered means that the days have only dates. They are numbered as issues in a row that join the series.
	Unnumbered bool
	// Predates means that the days were published without gridpress. Those before today count as released. A series
	// that they begin has its first day today unless the settings say otherwise, so no gap in them counts as missing.
	Predates bool
}

// ArchivedDay is one day of an archive.
type ArchivedDay struct {
	Number int
	Date   calendar.Date
	// Released means that readers have had the day, so that it waits for no approval.
	Released, Approved, Locked bool
	// ReleaseAt, if known, is the instant before which the day must not go out.
	ReleaseAt time.Time
	// OutAt, if known, is when readers really got it.
	OutAt time.Time
	// Source says where it came from in an error, such as "line 3".
	Source string
	// Load is called on a worker when the day's turn comes, so that no archive is in memory whole. Its error refuses
	// the day, which keeps its number.
	Load func() (Contents, error)
	// Size is about how many bytes Load reads.
	Size int
}

// Contents are the puzzles of an archived day.
type Contents struct {
	Puzzles []ArchivedPuzzle
	// Slots, if known, are those that the day was made for.
	Slots []store.Slot
}

func (d ArchivedDay) issue() calendar.Issue { return calendar.Issue{Number: d.Number, Date: d.Date} }

// ArchivedPuzzle is one puzzle of an archived day. Only Slot and Givens are needed.
type ArchivedPuzzle struct {
	Slot, Label, Title, Author string
	// Solution and Level are claims, to be checked.
	Givens, Solution string
	Ladder           puzzles.Ladder
	Level            puzzles.Level
	Revision         int
	// CheckSolution, if set, may refuse the puzzle for its true solution.
	CheckSolution func(puzzles.Grid) error
	// Recipe, if known, is kept if it makes these givens.
	Recipe *puzzles.Recipe
	// Rules are those of a variant.
	Rules store.Rules
	// Rule is what it withholds, besides what the series does.
	Rule series.Rule
	// Prize has the entry cells that it had, which it keeps.
	Prize series.Prize
}

// Outcome says what became of one archived day.
type Outcome struct {
	Number int
	// Source is the archived day's.
	Source string
	// Stored is false if the day was already there, or was refused, as Err then says.
	Stored bool
	// Recovered means that a stored day that was waiting is now approved, as the archive has it.
	Recovered bool
	Err       error
	Warnings  []string
}
