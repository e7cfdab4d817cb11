package layout

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// maxLine is the most bytes in a line of a RecordFile.
const maxLine = 256 << 10

// Head describes the series.
type Head struct {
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

// Making is how a day was made and reviewed.
type Making struct {
	Number   int          `json:"number"`
	Approved bool         `json:"approved,omitempty"`
	Locked   bool         `json:"locked,omitempty"`
	Slots    []store.Slot `json:"slots"`
	// Recipes are by slot. A puzzle that was brought in has none.
	Recipes map[string]*puzzles.Recipe `json:"recipes,omitempty"`
}

// Calendar checks each key, as the config's reader would.
func (h Head) Calendar() (series.Calendar, error) {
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

// Record reads a folder's RecordFile. Where there is none, it has the zero Head and no more lines.
type Record struct {
	Head Head

	file  *os.File
	lines *bufio.Scanner
	line  int
}

// OpenRecord reads the head.
func OpenRecord(dir string) (*Record, error) {
	file, err := os.Open(filepath.Join(dir, RecordFile))
	if isMissing(err) {
		return &Record{}, nil
	}
	if err != nil {
		return nil, err
	}
	r := &Record{file: file, lines: bufio.NewScanner(text.NewReader(file))}
	r.lines.Buffer(nil, maxLine)
	if _, err := r.Next(&r.Head); err != nil || r.Head.Format != Format {
		r.Close()
		return nil, cmp.Or(err, fmt.Errorf("%s is not from a gridpress export: move it away", file.Name()))
	}
	return r, nil
}

// Close has no error to give, as the file is only read.
func (r *Record) Close() { _ = r.file.Close() }

// Next decodes a line, and returns its bytes, which last until the next call. At the end it returns nil.
func (r *Record) Next(into any) ([]byte, error) {
	if r.file == nil {
		return nil, nil
	}
	r.line++
	more := r.lines.Scan()
	err := r.lines.Err()
	if more {
		err = Unmarshal(r.lines.Bytes(), into)
	}
	if err != nil {
		const advice = "mend the file, or move it away"
		return nil, fmt.Errorf("%s, line %d: %.200s: %s", r.file.Name(), r.line, err.Error(), advice)
	}
	if !more {
		return nil, nil
	}
	return r.lines.Bytes(), nil
}

// Unmarshal is json.Unmarshal, but says in the words of JSON, and not of Go, that a value is of the wrong kind.
func Unmarshal(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	want := map[reflect.Kind]string{
		reflect.Int: "a whole number, without quotes or a point", reflect.Bool: "true or false",
		reflect.String: "a string", reflect.Slice: "an array", reflect.Struct: "an object",
	}[mismatch.Type.Kind()]
	return fmt.Errorf("%s is a JSON %.40s: want %s", cmp.Or(mismatch.Field, "it"), mismatch.Value, want)
}
