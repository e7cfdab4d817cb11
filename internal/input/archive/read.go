// Package archive reads JSON exports, and the tables and folders in which publishers keep their own archives.
package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/importer"
)

// Loaded is an archive as it was read: days in JSON, or rows of a table or of a folder of sdk files.
type Loaded struct {
	// Settings are the series' own, if an export has them.
	Settings json.RawMessage
	// Notes say what was passed over or worked out. Refused names the rows that belong to no day.
	Notes   []string
	Refused []error

	archive importer.Archive
	// spoilers are the rules in Settings.
	spoilers *series.Spoilers
	// owners has the series of each day in JSON, or "".
	owners []string
	rows   []row
	used   usage
}

var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*($|[]{["\d]))`)

// Read loads a folder, a file or, for "-", stdin. The order settles dates such as 4/1/2027.
// JSON that cannot be read fails the whole; a row that cannot fails only itself.
func Read(path string, stdin io.Reader, order dates.Order) (*Loaded, error) {
	l := &Loaded{}
	err := l.readPath(path, stdin)
	if err == nil {
		err = l.readDates(order)
	}
	switch {
	case err != nil || len(l.archive.Days)+len(l.rows) > 0:
		return l, err
	case len(l.Refused) > 0:
		return l, errors.Join(append(l.Refused, errors.New("every row is refused, so nothing was imported"))...)
	}
	return l, fmt.Errorf(
		"%s holds no days: want a table of dates and puzzles, dated .sdk files, or what `gridpress export --format json` writes",
		path,
	)
}

func (l *Loaded) readPath(path string, stdin io.Reader) error {
	if path == "-" {
		return l.readAny(stdin)
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.IsDir() && isSDK(path):
		return l.readSDK(filepath.Dir(path), filepath.Base(path))
	case !info.IsDir():
		return l.readFile(path, l.readAny)
	}
	if _, err := os.Stat(filepath.Join(path, layout.IndexFile)); err != nil {
		if err := l.readSDKFolder(path); err != nil || len(l.rows) > 0 {
			return err
		}
	}
	return l.readExport(path)
}

func (l *Loaded) readFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Size() > maxBytes {
		err = errTooLarge
	} else if err == nil {
		err = read(file)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// readAny tells JSON from a table by how it begins.
func (l *Loaded) readAny(r io.Reader) error {
	in := bufio.NewReaderSize(text.NewReader(r), table.Head)
	switch head, err := in.Peek(table.Head); {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(bytes.TrimSpace(head)) == 0 && err != nil:
		return errors.New("it is empty")
	case jsonStart.Match(head):
		return l.readDays(in)
	default:
		return l.readTable(in)
	}
}

// IsJSON reports whether the archive names its own slots, and writes its dates one way.
func (l *Loaded) IsJSON() bool { return len(l.rows) == 0 }

// Series lists the series that the days say they are from.
func (l *Loaded) Series() []string {
	return slices.DeleteFunc(
		slices.Compact(slices.Sorted(slices.Values(l.owners))),
		func(name string) bool { return name == "" },
	)
}

// Only drops the days of other series.
func (l *Loaded) Only(name string) {
	var days []importer.ArchivedDay
	for i, owner := range l.owners {
		if owner == name {
			days = append(days, l.archive.Days[i])
		}
	}
	l.archive.Days, l.owners = days, slices.Repeat([]string{name}, len(days))
}

func (l *Loaded) note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}
