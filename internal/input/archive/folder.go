package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// readJSONFolder takes an export, or any other folder of JSON files.
func (l *Loaded) readJSONFolder(dir string) error {
	names, err := dayFiles(dir)
	if err != nil {
		return err
	}
	record, err := layout.OpenRecord(dir)
	if err != nil {
		return err
	}
	defer record.Close()
	if err := l.takeHead(record.Head); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, layout.RecordFile), err)
	}
	for _, name := range names {
		read := func(r io.Reader) error { return l.readJSON(text.NewReader(r), name) }
		if err := readFile(filepath.Join(dir, name), read); err != nil {
			return err
		}
	}
	if err := l.takeMakings(record); err != nil {
		return err
	}
	return l.takeIndex(dir)
}

// dayFiles lists a folder's JSON files. If some are named by number, it leaves out the copies that
// an export makes of those.
func dayFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	numbered := false
	for _, entry := range entries {
		stem, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if isJSON && !entry.IsDir() && entry.Name() != layout.IndexFile && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
			numbered = numbered || strings.Trim(stem, "0123456789") == ""
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		_, dateErr := calendar.ParseDate(strings.TrimSuffix(name, ".json"))
		return numbered && (name == layout.TodayFile || dateErr == nil)
	}), err
}

// takeHead takes what an export says of its series.
func (l *Loaded) takeHead(head layout.Head) error {
	if head.Format == "" {
		return nil
	}
	cal, err := head.Calendar()
	if err := cmp.Or(err, head.Calibration.Check()); err != nil {
		return err
	}
	l.head.Calendar, l.head.Calibration = cal, head.Calibration
	l.Settings = head.Settings
	if settings, err := series.Decode(series.Main, l.Settings); err == nil { // the command reports any fault in them
		l.spoilers = &settings.Plan.Spoilers
	}
	return nil
}

// takeMakings adds to the days what an export says of how they were made.
func (l *Loaded) takeMakings(record *layout.Record) error {
	byNumber := map[int]*savedDay{}
	for _, day := range l.days {
		byNumber[day.number] = day
	}
	for {
		var making layout.Making
		line, err := record.Next(&making)
		if line == nil {
			return err
		}
		l.used.bytes += len(line)
		if err := l.used.check(); err != nil {
			return err
		}
		day := byNumber[making.Number]
		if day == nil || len(making.Slots) != day.puzzles {
			continue
		}
		day.approved, day.locked = making.Approved, making.Locked
		day.making, err = l.spool.put(line)
		if err != nil {
			return err
		}
	}
}

// takeIndex takes the zone and the release offset from the index, for an export that has no other record of them.
func (l *Loaded) takeIndex(dir string) error {
	index, err := layout.ReadIndexHead(dir)
	if errors.Is(err, layout.ErrForeignIndex) {
		return nil
	}
	if err != nil || index.Format == "" {
		return err
	}
	offset, offsetErr := calendar.ParseOffset(index.ReleaseOffset)
	_, zoneErr := calendar.LoadZone(index.Timezone)
	if err := errors.Join(offsetErr, zoneErr); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, layout.IndexFile), err)
	}
	cal := &l.head.Calendar
	cal.Timezone = cmp.Or(cal.Timezone, &index.Timezone)
	cal.ReleaseOffset = cmp.Or(cal.ReleaseOffset, &offset)
	return nil
}
