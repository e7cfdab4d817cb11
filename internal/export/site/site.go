// Package site writes the player and the released days as a folder that any static host can serve.
//
// Main stands at the top, and each other series in series/NAME. Each has a JSON export in data/, from which an empty
// database can go on. A run reads only the days that have changed or come due since the last, as record.go tells.
package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gridpress/gridpress/internal/export/archive"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/store"
)

// SeriesFolder holds every series but the one at the top.
const SeriesFolder = "series"

// Series is what a site needs of one series.
type Series struct {
	Settings series.Settings
	Reader   *store.Reader
	Record   archive.SeriesRecord
	// Adds, if set, chooses the days that join those which the folder has. By default all do.
	Adds func(number int) bool
	// OnDay, if set, hears of each day that is written, as it is stored and as readers get it.
	OnDay func(store.Day, public.Day)
}

// Site is a folder to write.
type Site struct {
	Dir string
	// BaseURL, if known, is where readers reach it, without a last slash.
	BaseURL string
	// Series has the one that stands at the top first.
	Series []Series
}

// Report says what became of one series. Its lists of days are in order.
type Report struct {
	Series string
	// Days are all that the site has. Of those, Written are new or have changed.
	Days, Written []int
	// Dropped days are no longer for readers. Damaged ones have lost a puzzle, and are left as they were.
	Dropped, Damaged []int
	// Closed days are left out, as being for subscribers.
	Closed []int
}

// Write brings the folder up to date. Whenever it is stopped, the folder is a whole site. A series that fails does not
// stop the others. Only those that were written have a report.
func (s Site) Write(ctx context.Context) (reports []Report, failure error) {
	if err := Check(s.Dir); err != nil {
		return nil, err
	}
	begun := readRecord(s.Dir).Begun
	var others []listing
	for _, one := range s.Series[1:] {
		w := s.newWriter(one, path.Join(SeriesFolder, one.Settings.Name)+"/", begun)
		switch err := w.write(ctx, nil); {
		case errors.Is(err, errNotLaunched):
		case err != nil:
			failure = errors.Join(failure, fmt.Errorf("series %s: %w", one.Settings.Name, err))
		default:
			reports = append(reports, w.report)
		}
		days, err := HeldDays(w.dir)
		failure = errors.Join(failure, err)
		if len(days) > 0 {
			others = append(others, w.listing(days))
		}
	}
	top := s.newWriter(s.Series[0], "", begun)
	err := top.write(ctx, func() []files.File {
		return s.overview(append([]listing{top.listing(top.report.Days)}, others...))
	})
	if err == nil {
		reports = slices.Insert(reports, 0, top.report)
	}
	return reports, errors.Join(err, failure)
}

// Check refuses a folder whose own files a site would overwrite, or put on the web.
func Check(dir string) error {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	index, err := layout.ReadIndexHead(filepath.Join(dir, player.DataFolder))
	switch {
	case err != nil:
		return err
	case has("pack.json") || has(layout.RecordFile):
		return fmt.Errorf("%s holds a JSON export, which may not be for the public: choose another folder", dir)
	case has("index.html") && index.Format == "" && !has(recordFile):
		return fmt.Errorf("%s has an index.html that gridpress did not write: choose an empty folder", dir)
	}
	return nil
}

// Held is a series that a site's folder has.
type Held struct {
	Name string
	// Data is the folder of its JSON export, and Days are the numbers of the days there.
	Data string
	Days []int
	// Closed are the days that it leaves out, as being for subscribers.
	Closed []int
}

// Read lists the series that have a day in a folder, main first.
func Read(dir string) ([]Held, error) {
	if err := Check(dir); err != nil {
		return nil, err
	}
	others, err := readNames(filepath.Join(dir, SeriesFolder))
	if err != nil {
		return nil, err
	}
	var all []Held
	for i, name := range append([]string{store.Main}, others...) {
		folder := dir
		if i > 0 {
			folder = filepath.Join(dir, SeriesFolder, name)
		}
		held, err := readHeld(folder, name)
		if err != nil {
			return nil, err
		}
		if len(held.Days)+len(held.Closed) > 0 {
			all = append(all, held)
		}
	}
	return all, nil
}

func readHeld(dir, name string) (Held, error) {
	held := Held{Name: name, Data: filepath.Join(dir, player.DataFolder), Closed: readRecord(dir).Closed}
	record, err := layout.OpenRecord(held.Data)
	if err != nil {
		return held, err
	}
	defer record.Close()
	if was := record.Head.Series; was != "" && was != name {
		return held, fmt.Errorf("%s holds the series %.40q, where %s belongs: choose another folder", dir, was, name)
	}
	held.Days, err = HeldDays(dir)
	return held, err
}

// HeldDays lists in order the days that readers may have seen: those in the index, and any that a killed run left beside
// it.
func HeldDays(dir string) ([]int, error) {
	data := filepath.Join(dir, player.DataFolder)
	index, err := layout.ReadIndex(data)
	if err != nil {
		return nil, err
	}
	numbers, err := numbersIn(data, ".json")
	for _, entry := range index.Days {
		numbers[entry.Number] = true
	}
	return slices.Sorted(maps.Keys(numbers)), err
}

// numbersIn returns the numbers after which a folder's entries are named.
func numbersIn(dir, suffix string) (map[int]bool, error) {
	names, err := readNames(dir)
	numbers := map[int]bool{}
	for _, name := range names {
		stem, hasSuffix := strings.CutSuffix(name, suffix)
		if number, isNumber := cache.ParseNumber(stem); hasSuffix && isNumber {
			numbers[number] = true
		}
	}
	return numbers, err
}

// readNames finds none where there is no folder.
func readNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}
