package wire

import "github.com/gridpress/gridpress/puzzles"

// Pack is a pack of puzzles with no date, as `pack --list` and an export's pack.json give it.
type Pack struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Count    int       `json:"count"`
	Sections []Section `json:"sections"`
}

// Section is a run of a pack's puzzles that climbs in effort.
type Section struct {
	Name    string          `json:"name"`
	Label   string          `json:"label"`
	Variant puzzles.Variant `json:"variant"`
	Size    int             `json:"size"`
	Ladder  puzzles.Ladder  `json:"ladder"`
	Level   puzzles.Level   `json:"level"`
	// Count is how many puzzles it has, and Wanted how many the config asks for.
	Count  int `json:"count"`
	Wanted int `json:"wanted"`
	// FirstEffort and LastEffort are those of its first and last puzzles.
	FirstEffort float64 `json:"first_effort,omitzero"`
	LastEffort  float64 `json:"last_effort,omitzero"`
	// File is only in an export.
	File string `json:"file,omitempty"`
}

// PackPuzzle is one puzzle of a pack.
type PackPuzzle struct {
	ID      string `json:"id"`
	Pack    string `json:"pack"`
	Section string `json:"section"`
	// Number counts from 1 in each section.
	Number int    `json:"number"`
	Label  string `json:"label"`
	Puzzle
	// Minutes is the effort as the main series is calibrated.
	Minutes float64 `json:"minutes"`
	// Walkthrough is only in an export that asks for it.
	Walkthrough []WalkthroughEntry `json:"walkthrough,omitempty"`
}

// PackFinding is what an audit found wrong with a pack's puzzle.
type PackFinding struct {
	ID      string `json:"id"`
	Pack    string `json:"pack"`
	Section string `json:"section"`
	Number  int    `json:"number"`
	Problem string `json:"problem"`
}
