package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// recordFile has a head, and then a making for each day, in order. Whatever takes each *.json for a day passes it by.
const recordFile = "series.jsonl"

// Series is what an export records of its series.
type Series struct {
	pipeline.Calendar
	Name string
	// Settings are as series.Settings.Encode writes them.
	Settings    json.RawMessage
	Calibration store.Calibration
}

// head and making are a stored format: add to them, and rename nothing.
type head struct {
	Format         string            `json:"format"`
	Series         string            `json:"series"`
	FirstDay       string            `json:"first_day"`
	FirstNumber    int               `json:"first_number"`
	Timezone       string            `json:"timezone"`
	ReleaseOffset  string            `json:"release_offset"`
	ReviewRequired bool              `json:"review_required"`
	Publishes      string            `json:"publishes"`
	DaysOff        string            `json:"days_off"`
	Settings       json.RawMessage   `json:"settings"`
	Calibration    store.Calibration `json:"calibration,omitempty"`
}

type making struct {
	Number   int          `json:"number"`
	Approved bool         `json:"approved,omitempty"`
	Locked   bool         `json:"locked,omitempty"`
	Slots    []store.Slot `json:"slots"`
	// Recipes are by slot. A puzzle that was brought in has none.
	Recipes map[string]*puzzles.Recipe `json:"recipes,omitempty"`
}

func (s Series) head() head {
	return head{
		Format:         indexFormat,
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

// calendar checks each key, as the config's reader would.
func (h head) calendar() (series.Calendar, error) {
	first, firstErr := calendar.ParseDate(h.FirstDay)
	offset, offsetErr := calendar.ParseOffset(h.ReleaseOffset)
	_, zoneErr := calendar.LoadZone(h.Timezone)
	off, offErr := calendar.ParseDaysOff(strings.FieldsFunc(h.DaysOff, func(r rune) bool { return r == ',' })...)
	var weekdays []time.Weekday
	for weekday := range time.Weekday(7) {
		if calendar.Weekdays(h.Publishes).Has(weekday) {
			weekdays = append(weekdays, weekday)
		}
	}
	err := errors.Join(firstErr, offsetErr, zoneErr, offErr)
	publishes := calendar.WeekdaysOf(weekdays...)
	if string(publishes) != h.Publishes {
		err = fmt.Errorf("publishes is %.40q: want weekdays in order, such as mon,wed", h.Publishes)
	} else if h.FirstNumber < 0 || h.FirstNumber > calendar.MaxNumber {
		err = fmt.Errorf("first_number is %d: want 0 to %d", h.FirstNumber, calendar.MaxNumber)
	}
	return series.Calendar{
		FirstDay: &first, FirstNumber: &h.FirstNumber, Timezone: &h.Timezone, ReleaseOffset: &offset,
		ReviewRequired: &h.ReviewRequired, Weekdays: &publishes, DaysOff: &off,
	}, err
}

func makingOf(day public.Day) making {
	stored := day.Stored()
	m := making{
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

// record reads a folder's recordFile. Where there is none, it has no head and no days.
type record struct {
	head  head
	file  *os.File
	lines *bufio.Scanner
	line  int
}

func openRecord(dir string) (*record, error) {
	file, err := os.Open(filepath.Join(dir, recordFile))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return &record{}, nil
	} else if err != nil {
		return nil, err
	}
	r := &record{file: file, lines: bufio.NewScanner(text.NewReader(file))}
	r.lines.Buffer(nil, maxItem)
	if _, err := r.next(&r.head); err != nil || r.head.Format != indexFormat {
		r.close()
		return nil, cmp.Or(err, fmt.Errorf("%s is not from a gridpress export: move it away", file.Name()))
	}
	return r, nil
}

func (r *record) close() { _ = r.file.Close() } // only read, and perhaps nil

// next decodes a line, unless there is no more.
func (r *record) next(into any) (ok bool, err error) {
	if r.file == nil {
		return false, nil
	}
	r.line++
	if ok, err = r.lines.Scan(), r.lines.Err(); ok {
		err = explainType(json.Unmarshal(r.lines.Bytes(), into))
	}
	if err != nil {
		return false, fmt.Errorf(
			"%s, line %d: %.200s: mend the file, or move it away",
			r.file.Name(),
			r.line,
			err.Error(),
		)
	}
	return ok, nil
}

// readMakings returns the head of a folder's recordFile, and its other lines by the number of their days.
func readMakings(dir string) (head, map[int]json.RawMessage, error) {
	r, err := openRecord(dir)
	if err != nil {
		return head{}, nil, err
	}
	defer r.close()
	makings := map[int]json.RawMessage{}
	for {
		var line struct{ Number int }
		if more, err := r.next(&line); !more {
			return r.head, makings, err
		}
		makings[line.Number] = bytes.Clone(r.lines.Bytes())
	}
}

func recordOf(h head, makings map[int]json.RawMessage) files.File {
	return files.File{Name: recordFile, Write: func(w io.Writer) error {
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
