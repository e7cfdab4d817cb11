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
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/importer"
)

// Options are a user's choices.
type Options struct {
	table.Options
	// Order settles dates such as 4/1/2027.
	Order dates.Order
}

// Loaded is an archive as it was read. It has either days, in gridpress's own JSON, or rows: the dated puzzles of a
// table, of sdk files or of other JSON.
type Loaded struct {
	// Settings are the series' own, if an export has them.
	Settings json.RawMessage
	// Notes say what was passed over or worked out.
	Notes []string
	// Refused names the first of the rows that belong to no day. RefusedRows counts them all.
	Refused     []error
	RefusedRows int

	opts Options
	// head is what an export says of its series. It has no days.
	head importer.Archive
	// spoilers are the rules in Settings.
	spoilers *series.Spoilers
	days     []*savedDay
	rows     []*row
	spool    spool
	used     usage
}

var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*($|[]{["\d]))`)

// Read loads a folder, a file or, for "-", stdin. JSON that cannot be read fails the whole; a row that cannot fails
// only itself. Close the result after use.
func Read(path string, stdin io.Reader, opts Options) (*Loaded, error) {
	l := &Loaded{opts: opts}
	if err := l.read(path, stdin); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close lets go of the puzzles, after which no day can be loaded.
func (l *Loaded) Close() { l.spool.close() }

func (l *Loaded) read(path string, stdin io.Reader) error {
	if err := l.readPath(path, stdin); err != nil {
		return err
	}
	if err := l.checkDates(); err != nil {
		return err
	}
	switch {
	case len(l.days)+len(l.rows) > 0:
		return nil
	case l.RefusedRows > 0:
		return errors.Join(append(l.Refused, errors.New("every row is refused, so nothing was imported; "+
			"if the dates or numbers stand under another name, pass --column date=NAME or --column number=NAME"))...)
	}
	return fmt.Errorf("%s holds no days: want a table of dates and puzzles, dated .sdk files, "+
		"or what `gridpress export --format json` writes", path)
}

func (l *Loaded) readPath(path string, stdin io.Reader) error {
	if path == "-" {
		return l.readAny(stdin)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.IsDir() && isSDK(path):
		return l.readSDK(filepath.Dir(path), filepath.Base(path))
	case !info.IsDir():
		return readFile(path, l.readAny)
	}
	if _, err := os.Stat(filepath.Join(path, layout.IndexFile)); err != nil {
		if err := l.readSDKFolder(path); err != nil || len(l.rows) > 0 {
			return err
		}
	}
	return l.readJSONFolder(path)
}

func readFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() > maxBytes {
		return fmt.Errorf("%s: %w", path, errTooLarge)
	}
	if err := read(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// readAny tells JSON from a table by how it begins.
func (l *Loaded) readAny(r io.Reader) error {
	in := bufio.NewReaderSize(text.NewReader(r), table.Head)
	head, err := in.Peek(table.Head)
	isWhole := errors.Is(err, io.EOF)
	switch {
	case err != nil && !isWhole:
		return err
	case isWhole && len(bytes.TrimSpace(head)) == 0:
		return errors.New("it is empty")
	case jsonStart.Match(head):
		return l.readJSON(in, "")
	default:
		return l.readTable(in)
	}
}

// HasRows reports whether the archive has anything but gridpress's own JSON, which names its slots and dates in full.
func (l *Loaded) HasRows() bool { return len(l.rows) > 0 }

// Series lists the series that the days say they are from.
func (l *Loaded) Series() []string {
	var names []string
	for _, day := range l.days {
		if day.series != "" {
			names = append(names, day.series)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Only drops the days of other series.
func (l *Loaded) Only(name string) {
	l.days = slices.DeleteFunc(l.days, func(day *savedDay) bool { return day.series != name })
}

// Target is the series that rows go into.
type Target struct {
	Slots []series.Slot
	Zone  *time.Location
	// Slot, if set, is that of the rows which name none.
	Slot string
}

// Archive returns the days. It fails only for a row whose slot cannot be told.
func (l *Loaded) Archive(target Target) (importer.Archive, error) {
	if l.HasRows() {
		return l.archiveOfRows(target)
	}
	archive := l.head
	archive.Days = make([]importer.ArchivedDay, len(l.days))
	for i, day := range l.days {
		archive.Days[i] = l.archived(day)
	}
	return archive, nil
}

func (l *Loaded) note(format string, args ...any) {
	switch {
	case len(l.Notes) < maxMessages:
		l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
	case len(l.Notes) == maxMessages:
		l.Notes = append(l.Notes, "further warnings are left out")
	}
}
