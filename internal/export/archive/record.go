package archive

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/text"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// recordFile has a head, and then a making for each day, in order. Whatever takes each *.json for a day passes it by.
const recordFile = "series.jsonl"

// Series is what an export records of its series.
type Series struct {
	pipeline.Series
	Name string
	// Settings are those that package config keeps.
	Settings json.RawMessage
}

// head and making are a stored format: add to them, and rename nothing.
type head struct {
	Format         string          `json:"format"`
	Series         string          `json:"series"`
	FirstDay       string          `json:"first_day"`
	FirstNumber    int             `json:"first_number"`
	Timezone       string          `json:"timezone"`
	ReleaseOffset  string          `json:"release_offset"`
	ReviewRequired bool            `json:"review_required"`
	Publishes      string          `json:"publishes"`
	DaysOff        string          `json:"days_off"`
	Settings       json.RawMessage `json:"settings"`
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
		Format: indexFormat, Series: s.Name, FirstDay: s.FirstDay.String(), FirstNumber: s.FirstNumber, Timezone: s.Zone.String(),
		ReleaseOffset: s.ReleaseOffset.String(), ReviewRequired: s.ReviewRequired, Publishes: string(s.Weekdays), DaysOff: s.DaysOff.String(),
		Settings: s.Settings,
	}
}

// calendar checks each key, as the config's reader would.
func (h head) calendar() (pipeline.CalendarSettings, error) {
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
	return pipeline.CalendarSettings{
		FirstDay: &first, FirstNumber: &h.FirstNumber, Timezone: &h.Timezone, ReleaseOffset: &offset,
		ReviewRequired: &h.ReviewRequired, Weekdays: &publishes, DaysOff: &off,
	}, err
}

func (d Day) making() making {
	m := making{
		Number: d.Stored.Number, Approved: d.Stored.Approved, Locked: d.Stored.Locked, Slots: d.Stored.Slots, Recipes: map[string]*puzzles.Recipe{},
	}
	for _, told := range d.Public.Puzzles {
		if p, _ := d.Stored.Puzzle(told.Slot); p.Recipe != nil && (d.Private || told.Solution != "") { // a seed gives the solution
			m.Recipes[p.Slot] = p.Recipe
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
		return false, fmt.Errorf("%s, line %d: %.200s: mend the file, or move it away", r.file.Name(), r.line, err.Error())
	}
	return ok, nil
}

// merged is the new recordFile: the days' lines among the earlier ones. Writing it visits each day.
func (r *record) merged(h head, days iter.Seq2[Day, error], visit func(wire.Day) error) files.File {
	var waiting struct{ Number int }
	var more bool
	// copyBefore passes on the earlier lines below a number, and drops the one that has it.
	copyBefore := func(w io.Writer, number int) (err error) {
		for more && waiting.Number <= number && err == nil {
			if waiting.Number < number {
				_, err = fmt.Fprintf(w, "%s\n", r.lines.Bytes())
			}
			if err == nil {
				more, err = r.next(&waiting)
			}
		}
		return err
	}
	return files.File{Name: recordFile, Write: func(w io.Writer) (err error) {
		lines := json.NewEncoder(w)
		if more, err = r.next(&waiting); err != nil {
			return err
		}
		if err := lines.Encode(h); err != nil {
			return err
		}
		for day, err := range days {
			if err != nil {
				return err
			}
			if err := cmp.Or(copyBefore(w, day.Stored.Number), lines.Encode(day.making()), visit(day.Public)); err != nil {
				return err
			}
		}
		return copyBefore(w, math.MaxInt)
	}}
}
