package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/export/archive/layout"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// day is what an import takes from a day's JSON. All else is worked out again.
type day struct {
	Series        string      `json:"series"`
	Number        *int        `json:"number"`
	Date          string      `json:"date"`
	ReleaseAt     time.Time   `json:"release_at"`
	NextReleaseAt time.Time   `json:"next_release_at"`
	OutAt         time.Time   `json:"went_out_at"`
	Released      bool        `json:"released"`
	Status        string      `json:"status"`
	Locked        bool        `json:"locked"`
	Puzzles       []dayPuzzle `json:"puzzles"`
}

type dayPuzzle struct {
	Slot       string          `json:"slot"`
	Label      string          `json:"label"`
	Title      string          `json:"title"`
	Author     string          `json:"author"`
	Givens     string          `json:"givens"`
	Solution   string          `json:"solution"`
	Variant    puzzles.Variant `json:"variant"`
	Rules      store.Rules     `json:"rules"`
	Ladder     puzzles.Ladder  `json:"ladder"`
	Level      puzzles.Level   `json:"level"`
	Revision   int             `json:"revision"`
	Spoilers   *series.Rule    `json:"spoilers"`
	Hints      *bool           `json:"hints"`
	SolutionAt time.Time       `json:"solution_at"`

	EntryCells   []puzzles.Cell `json:"entry_cells"`
	Instructions string         `json:"instructions"`
}

// ruleOf returns what a puzzle withholds. JSON from before puzzles carried their rules has it in the series'
// settings or, failing those, shows it by what it leaves out.
func (l *Loaded) ruleOf(d day, p dayPuzzle) series.Rule {
	switch {
	case p.Spoilers != nil:
		return *p.Spoilers
	case l.spoilers != nil:
		return l.spoilers.Of(p.Slot)
	case p.Hints == nil: // so it has not passed a gate
		return series.Rule{}
	}
	var rule series.Rule
	switch {
	case p.Solution != "":
	case p.SolutionAt.IsZero():
		rule.Solutions = series.SolutionsNever
	case p.SolutionAt.Equal(d.NextReleaseAt):
		rule.Solutions = series.SolutionsNextDay
	default:
		rule.Solutions = series.SolutionRule(fmt.Sprintf("%.0fd", max(1, p.SolutionAt.Sub(d.ReleaseAt).Hours()/24)))
	}
	if *p.Hints != (p.Solution != "") {
		rule.Hints = p.Hints
	}
	return rule
}

func (l *Loaded) readExport(dir string) error {
	names, err := dayFiles(dir)
	if err != nil {
		return err
	}
	kept, err := layout.OpenRecord(dir)
	if err != nil {
		return err
	}
	defer kept.Close()
	if err := l.takeHead(kept); err != nil {
		return err
	}
	for _, name := range names {
		if err := l.readFile(
			filepath.Join(dir, name),
			func(r io.Reader) error { return l.readDays(text.NewReader(r)) },
		); err != nil {
			return err
		}
	}
	if err := l.takeMakings(kept); err != nil {
		return err
	}
	listed, err := layout.ReadIndex(dir)
	if errors.Is(err, layout.ErrForeignIndex) || err == nil && listed.Format == "" {
		return nil
	} else if err != nil {
		return err
	}
	offset, offsetErr := calendar.ParseOffset(listed.ReleaseOffset)
	_, zoneErr := calendar.LoadZone(listed.Timezone)
	if err := errors.Join(offsetErr, zoneErr); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, layout.IndexFile), err)
	}
	l.archive.Calendar.Timezone = cmp.Or(l.archive.Calendar.Timezone, &listed.Timezone)
	l.archive.Calendar.ReleaseOffset = cmp.Or(l.archive.Calendar.ReleaseOffset, &offset)
	return nil
}

// takeHead takes what an export's layout.RecordFile says of its series.
func (l *Loaded) takeHead(kept *layout.Record) (err error) {
	if kept.Head.Format == "" {
		return nil
	}
	l.archive.Calendar, err = kept.Head.Calendar()
	if err = cmp.Or(err, kept.Head.Calibration.Check()); err != nil {
		return fmt.Errorf("%s: %w", layout.RecordFile, err)
	}
	l.Settings, l.archive.Calibration = kept.Head.Settings, kept.Head.Calibration
	if settings, err := series.Decode(series.Main, l.Settings); err == nil { // the importer reports any fault in them
		l.spoilers = &settings.Plan.Spoilers
	}
	return nil
}

// takeMakings adds to the days what an export's layout.RecordFile says of them.
func (l *Loaded) takeMakings(kept *layout.Record) error {
	byNumber := map[int]*importer.ArchivedDay{}
	for i, day := range l.archive.Days {
		byNumber[day.Number] = &l.archive.Days[i]
	}
	for {
		var made layout.Making
		line, err := kept.Next(&made)
		if line == nil {
			return err
		}
		if err := l.used.add(len(line), 0); err != nil {
			return err
		}
		if day, ok := byNumber[made.Number]; ok && len(made.Slots) == len(day.Puzzles) {
			day.Slots, day.Approved, day.Locked = made.Slots, made.Approved, made.Locked
			for i, p := range day.Puzzles {
				day.Puzzles[i].Recipe = made.Recipes[p.Slot]
			}
		}
	}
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

// readDays takes days one after another or in an array. It refuses what is not Unicode, whose accents
// the decoder would silently spoil.
func (l *Loaded) readDays(r io.Reader) error {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(buffered.Size()) // an error comes again
	inArray := bytes.HasPrefix(bytes.TrimSpace(start), []byte("["))
	in := &meter{in: transform.NewReader(buffered, encoding.UTF8Validator), used: &l.used}
	err := l.decodeDays(json.NewDecoder(in), in, inArray)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return fmt.Errorf("line %d is not UTF-8: save the file in that encoding", in.lineEnds+1)
	}
	return err
}

func (l *Loaded) decodeDays(decoder *json.Decoder, in *meter, inArray bool) error {
	if inArray {
		_, _ = decoder.Token() // the bracket
	}
	count := 0
	for ; decoder.More(); count++ {
		unread, _ := io.ReadAll(decoder.Buffered())
		line := 1 + in.lineEnds - bytes.Count(bytes.TrimLeft(unread, ", \t\r\n"), []byte("\n"))
		in.item = 0
		switch err := l.decodeDay(decoder); {
		case errors.Is(err, encoding.ErrInvalidUTF8), errors.Is(err, errTooLarge), errors.Is(err, errTooMany):
			return err
		case err != nil:
			return fmt.Errorf("from line %d, item %d is not a day in JSON: %.200s", line, count+1, err.Error())
		}
	}
	_, err := decoder.Token()
	if inArray && errors.Is(err, io.EOF) {
		return fmt.Errorf("the array of days is cut short after item %d", count)
	} else if inArray && err == nil {
		_, err = decoder.Token()
	}
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8), errors.Is(err, errTooLarge):
		return err
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("something that is not a day follows item %d", count)
	case count == 0 && !inArray:
		return errors.New("it is empty")
	}
	return nil
}

func (l *Loaded) decodeDay(decoder *json.Decoder) error {
	var read day
	var raw json.RawMessage
	if err := decoder.Decode(&raw); err != nil {
		return err
	}
	if err := layout.Unmarshal(raw, &read); err != nil {
		return err
	}
	if read.Number == nil {
		return errors.New("it has no number")
	}
	date, err := calendar.ParseDate(read.Date)
	if err = cmp.Or(err, l.used.add(0, max(1, len(read.Puzzles)))); err != nil {
		return err
	}
	archived := importer.ArchivedDay{
		Number:    *read.Number,
		Date:      date,
		Released:  read.Released,
		Approved:  read.Status == "approved",
		Locked:    read.Locked,
		ReleaseAt: read.ReleaseAt,
		OutAt:     read.OutAt,
		Puzzles:   make([]importer.ArchivedPuzzle, len(read.Puzzles)),
	}
	for i, p := range read.Puzzles {
		archived.Puzzles[i] = importer.ArchivedPuzzle{
			Slot: p.Slot, Label: p.Label, Title: p.Title, Author: p.Author, Givens: p.Givens, Solution: p.Solution,
			Ladder: p.Ladder, Level: p.Level, Revision: p.Revision, Rules: p.Rules, Rule: l.ruleOf(read, p),
			Prize: series.Prize{Cells: p.EntryCells, Count: len(p.EntryCells), Instructions: p.Instructions},
		}
		if p.Rules == "" && p.Variant != "" && p.Variant != puzzles.VariantStandard {
			archived.Err = fmt.Errorf("slot %.40q is a %.40q, but has no rules", p.Slot, p.Variant)
		}
	}
	l.archive.Days, l.owners = append(l.archive.Days, archived), append(l.owners, read.Series)
	return nil
}
