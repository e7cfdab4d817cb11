package wire

import (
	"encoding/json"
	"time"
)

// EditorDay is a day with its review fields.
type EditorDay struct {
	Day
	Status string `json:"status"`
	Locked bool   `json:"locked"`
	// Stamp names exactly these puzzles, for a later approval or change.
	Stamp string `json:"stamp"`
	// ReviewStamp also covers its date, approval, lock and notes.
	ReviewStamp string `json:"review_stamp"`
}

// Event is a line of a day's history.
type Event struct {
	Day      int        `json:"day"`
	At       time.Time  `json:"at"`
	Editor   string     `json:"editor"`
	Action   string     `json:"action"`
	Text     string     `json:"text,omitempty"`
	Slot     string     `json:"slot,omitempty"`
	Revision int        `json:"revision,omitempty"`
	Previous *DayPuzzle `json:"previous,omitempty"`
}

// Match is the stored puzzle nearest to a reader's copy.
type Match struct {
	ID          string           `json:"id"`
	Day         int              `json:"day"`
	Slot        string           `json:"slot"`
	Revision    int              `json:"revision"`
	Replaced    bool             `json:"replaced"`
	Givens      string           `json:"givens"`
	Differences []CellDifference `json:"differences"`
	// Slips are the differences that are mistakes. Dropped is how many cells the copy lacked, or minus how many it had
	// too many.
	Slips   []CellDifference `json:"slips"`
	Dropped int              `json:"dropped"`
	Series  string           `json:"series"`
	// RulesAdded and RulesLacking word what only the copy's rules have, and only the puzzle's.
	Rules        json.RawMessage `json:"rules,omitempty"`
	RulesAdded   []string        `json:"rules_added,omitempty"`
	RulesLacking []string        `json:"rules_lacking,omitempty"`
	// Doubtful means that the copy is probably of no stored puzzle.
	Doubtful bool `json:"doubtful"`
	// Pack, Section and Number stand in for the series, day and slot if the puzzle is a pack's.
	Pack    string `json:"pack,omitempty"`
	Section string `json:"section,omitempty"`
	Number  int    `json:"number,omitempty"`
}

// CellDifference is a cell in which the copy differs. A digit of 0 is an empty cell.
type CellDifference struct {
	Row      int `json:"row"`
	Col      int `json:"col"`
	Stored   int `json:"stored"`
	Copied   int `json:"copy"`
	Solution int `json:"solution"`
}

// Editor is someone who may use the desk.
type Editor struct {
	Name    string    `json:"name"`
	AddedAt time.Time `json:"added_at"`
	Role    string    `json:"role"`
	// Only is empty for an editor of every series.
	Only []string `json:"only"`
	// Bound means that they have signed in through the company's provider.
	Bound bool `json:"bound"`
}
