package wire

import (
	"time"
)

// Status says how far ahead the series is safe. Its lists hold day numbers, and are never null.
type Status struct {
	// Retired means that the series has left the config. It is never a reason not to be OK.
	Retired     bool       `json:"retired,omitempty"`
	OK          bool       `json:"ok"`
	Today       int        `json:"today"`
	Date        string     `json:"date"`
	DaysReady   int        `json:"days_ready"`
	DaysSafe    int        `json:"days_safe"`
	Missing     []int      `json:"missing"`
	Unapproved  []int      `json:"unapproved"`
	Incomplete  []int      `json:"incomplete"`
	FellBack    []int      `json:"fell_back"`
	Unsuited    []int      `json:"unsuited"`
	LastRun     *Run       `json:"last_run"`
	LastSuccess *time.Time `json:"last_success"`
	Series      string     `json:"series"`
}

// Run is the record of a fill or a backfill.
type Run struct {
	Trigger    string     `json:"trigger"`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt *time.Time `json:"finished_at"`
	DaysMade   int        `json:"days_made"`
	Tries      int        `json:"tries"`
	Error      string     `json:"error,omitempty"`
}

// SeriesRow is a series as staff see it listed.
type SeriesRow struct {
	SeriesName
	Retired    bool   `json:"retired"`
	Publishes  string `json:"publishes"`
	Timezone   string `json:"timezone"`
	NextNumber int    `json:"next_number"`
	NextDate   string `json:"next_date"`
}

// Finding is something that an audit found wrong.
type Finding struct {
	Day     int    `json:"day"`
	Slot    string `json:"slot"`
	Problem string `json:"problem"`
	Series  string `json:"series"`
}
