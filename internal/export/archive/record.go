package archive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// SeriesRecord is what an export records of its series.
type SeriesRecord struct {
	pipeline.Calendar
	Name string
	// Settings are as series.Settings.Encode writes them.
	Settings    json.RawMessage
	Calibration store.Calibration
}

func (s SeriesRecord) head() layout.Head {
	return layout.Head{
		Format:         layout.Format,
		Series:         s.Name,
		FirstDay:       s.FirstDay.String(),
		FirstNumber:    s.FirstNumber,
		Timezone:       s.Zone.String(),
		ReleaseOffset:  s.ReleaseOffset.String(),
		ReviewRequired: s.ReviewRequired,
		Publishes:      string(s.Weekdays),
		DaysOff:        s.DaysOff.String(),
		Settings:       s.Settings,
		Calibration:    s.Calibration,
	}
}

func makingOf(day public.Day) layout.Making {
	stored := day.Stored()
	m := layout.Making{
		Number: stored.Number, Approved: stored.Approved, Locked: stored.Locked, Slots: stored.Slots,
		Recipes: map[string]*puzzles.Recipe{},
	}
	for _, p := range day.Puzzles() {
		if recipe := p.RecipeForImport(); recipe != nil {
			m.Recipes[p.Slot] = recipe
		}
	}
	return m
}

// readMakings returns the head of a folder's record, and its other lines by the number of their days.
func readMakings(dir string) (layout.Head, map[int]json.RawMessage, error) {
	r, err := layout.OpenRecord(dir)
	if err != nil {
		return layout.Head{}, nil, err
	}
	defer r.Close()
	makings := map[int]json.RawMessage{}
	for {
		var making struct{ Number int }
		line, err := r.Next(&making)
		if line == nil {
			return r.Head, makings, err
		}
		makings[making.Number] = bytes.Clone(line)
	}
}

func recordOf(h layout.Head, makings map[int]json.RawMessage) files.File {
	return files.File{Name: layout.RecordFile, Write: func(w io.Writer) error {
		if err := json.NewEncoder(w).Encode(h); err != nil {
			return err
		}
		for _, number := range slices.Sorted(maps.Keys(makings)) {
			if _, err := fmt.Fprintf(w, "%s\n", makings[number]); err != nil {
				return err
			}
		}
		return nil
	}}
}
