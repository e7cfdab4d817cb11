package wire

import "time"

// Stale is an exported puzzle that is no longer as it went out. Reason is changed, moved or removed.
type Stale struct {
	Series           string    `json:"series"`
	Day              int       `json:"day"`
	Date             string    `json:"date"`
	Slot             string    `json:"slot"`
	Reason           string    `json:"reason"`
	Revision         int       `json:"revision,omitempty"`
	ExportedRevision int       `json:"exported_revision"`
	Format           string    `json:"format"`
	Out              string    `json:"out"`
	Editor           string    `json:"editor"`
	ExportedAt       time.Time `json:"exported_at"`
	// Day and Date are the page's. SolutionOf is set if what is stale is the solution of that earlier day, at its foot.
	SolutionOf *int `json:"solution_of,omitempty"`
	// For is the client, or else the same as Out.
	For string `json:"for"`
}
