// Package archive writes days as a folder of JSON that any static host can serve. Package layout defines its files.
package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/wire"
)

// Folder is an export's folder while it is being changed.
type Folder struct {
	dir   string
	files *files.Folder
	// entries and makings are by number, and hold the folder's days as they will be.
	entries map[int]layout.IndexEntry
	makings map[int]json.RawMessage
	// latest is the last released day that was put in.
	latest *wire.Day
}

// Update has change put days into a folder, beside any that earlier exports left there. The index comes last.
func Update(staged *files.Folder, series SeriesRecord, change func(*Folder) error) error {
	f := &Folder{dir: staged.Dir(), files: staged, entries: map[int]layout.IndexEntry{}}
	if err := f.read(series); err != nil {
		return err
	}
	if err := change(f); err != nil {
		return err
	}
	return f.finish(series.head())
}

func (f *Folder) read(series SeriesRecord) error {
	earlier, err := layout.ReadIndex(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range earlier.Days {
		f.entries[entry.Number] = entry
	}
	was, makings, err := readMakings(f.dir)
	if err != nil {
		return err
	}
	f.makings = makings
	if err := checkSameSeries(series, series.head(), was, earlier); err != nil {
		return fmt.Errorf("it holds %w: export to another folder", err)
	}
	return nil
}

// Numbers lists the folder's days in order.
func (f *Folder) Numbers() []int { return slices.Sorted(maps.Keys(f.entries)) }

// Has reports whether the folder lists a day.
func (f *Folder) Has(number int) bool {
	_, listed := f.entries[number]
	return listed
}

// SetToday gives the folder its latest released day, which need not have been put in by this change.
func (f *Folder) SetToday(day wire.Day) { f.latest = &day }

// Held returns a day as the folder had it before this change. It has no puzzles if the folder lacked it.
func (f *Folder) Held(number int) (wire.Day, error) {
	return readDay(filepath.Join(f.dir, numberFile(number)))
}

func readDay(path string) (day wire.Day, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return day, nil
	} else if err != nil {
		return day, err
	}
	_ = json.Unmarshal(content, &day) // a damaged file has no puzzles, and no reader has a game on it
	return day, nil
}

// ErrOtherPuzzle means that a folder has another puzzle under the id and revision of one that is to go into it.
var ErrOtherPuzzle = errors.New("readers' saved games would land on another grid")

// Put adds a day with its JSON, in place of any of that number. Its error may be an ErrOtherPuzzle, and then nothing is
// changed.
func (f *Folder) Put(opened public.Day, day wire.Day) error {
	held, err := f.Held(day.Number)
	if err != nil {
		return err
	}
	if err := checkSamePuzzles(held, day); err != nil {
		return err
	}
	f.makings[day.Number], err = json.Marshal(makingOf(opened))
	if err != nil {
		return err
	}
	name := numberFile(day.Number)
	f.entries[day.Number] = layout.IndexEntry{Number: day.Number, Date: day.Date, Released: day.Released, File: name}
	if day.Released && (f.latest == nil || f.latest.Number < day.Number) {
		f.latest = &day
	}
	return f.files.Add(jsonFile(name, day), jsonFile(day.Date+".json", day))
}

// checkSamePuzzles lets only a later revision replace a puzzle with another.
func checkSamePuzzles(held, day wire.Day) error {
	for _, was := range held.Puzzles {
		for _, is := range day.Puzzles {
			same := is.Givens == was.Givens && reflect.DeepEqual(is.Rules, was.Rules)
			if is.Slot == was.Slot && is.Revision <= was.Revision && !same {
				return fmt.Errorf("it has another puzzle as %s, at revision %d, and %w: "+
					"import the folder first, before a fill makes those days anew, or export to another folder",
					was.ID, was.Revision, ErrOtherPuzzle)
			}
		}
	}
	return nil
}

// Drop takes a day out of the folder.
func (f *Folder) Drop(number int) {
	delete(f.entries, number)
	delete(f.makings, number)
	f.files.Remove(numberFile(number))
}

func (f *Folder) finish(head layout.Head) error {
	listed := make([]layout.IndexEntry, 0, len(f.entries))
	lastReleased := -1
	for _, number := range f.Numbers() {
		listed = append(listed, f.entries[number])
		if f.entries[number].Released {
			lastReleased = number
		}
	}
	if f.latest != nil && f.latest.Number == lastReleased {
		if err := f.files.Add(jsonFile(layout.TodayFile, f.latest)); err != nil {
			return err
		}
	}
	if lastReleased < 0 {
		f.files.Remove(layout.TodayFile)
	}
	if err := f.removeOldDates(listed); err != nil {
		return err
	}
	index := layout.Index{
		IndexHead: layout.IndexHead{Format: layout.Format, Timezone: head.Timezone, ReleaseOffset: head.ReleaseOffset},
		Days:      listed,
	}
	return f.files.Add(recordOf(head, f.makings), jsonFile(layout.IndexFile, index))
}

// removeOldDates removes each day's file under a date that no day has now. It goes by what is in the folder, so
// that it also finishes the work of an export that was killed.
func (f *Folder) removeOldDates(listed []layout.IndexEntry) error {
	current := map[string]bool{}
	for _, entry := range listed {
		current[entry.Date] = true
	}
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		date, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON || current[date] || len(date) != len(time.DateOnly) {
			continue
		}
		// A file of the publisher's own may have such a name too.
		if day, _ := readDay(filepath.Join(f.dir, entry.Name())); day.Date == date && len(day.Puzzles) > 0 {
			f.files.Remove(entry.Name())
		}
	}
	return err
}

func numberFile(number int) string { return fmt.Sprintf("%d.json", number) }

// checkSameSeries says what else a folder holds. A day that was not out may have moved since.
func checkSameSeries(series SeriesRecord, is, was layout.Head, earlier layout.Index) error {
	if was.Series != "" && was.Series != is.Series {
		return fmt.Errorf("the series %.40q", was.Series)
	}
	for _, entry := range earlier.Days {
		date := series.Date(entry.Number).String()
		mayHaveMoved := !entry.Released && was.FirstDay == is.FirstDay
		if date != entry.Date && !mayHaveMoved {
			return fmt.Errorf("another series, whose day %d is on %.10s and not %s", entry.Number, entry.Date, date)
		}
	}
	return nil
}

func jsonFile(name string, value any) files.File {
	return files.File{Name: name, Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }}
}
