package archive

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
)

// Schema has the columns of an archive's table, which are also the keys of other programs' JSON.
var Schema = table.Schema{
	Fields: []table.Field{
		{Name: "date", Aliases: slices.Concat(table.DateAliases, []string{"day"})},
		{Name: "puzzle", Aliases: strings.Fields(`givens grid sudoku clues board quiz puzzlestring
			ratsel raetsel grille puzzel 問題`)},
		{Name: "number", Aliases: table.NumberAliases},
		{Name: "slot"},
		{Name: "level", Aliases: table.LevelAliases},
		{Name: "solution", Aliases: strings.Fields("solutions answer losung loesung solucion soluzione oplossing")},
		{Name: "title", Aliases: strings.Fields("titel titre titulo")},
		{Name: "author", Aliases: strings.Fields("setter autor auteur")}, //nolint:misspell // German
	},
	Needed:   [][]string{{"date"}, {"puzzle"}},
	MaxBytes: maxBytes,
	MaxRows:  maxPuzzles,
}

// cellRun is what only a puzzle, whole, damaged or rounded, has in it.
var cellRun = regexp.MustCompile(`[\d.]{30}|^\d[.,]\d+[eE]\+?[2-8]\d$`)

// tableReader makes rows of a table's.
type tableReader struct {
	*table.Reader
	archive *Loaded
	// titleFaults has, for each variant so far, whether the table's title names a rule that it lacks.
	titleFaults map[puzzles.Variant]error
}

func (l *Loaded) readTable(decoded io.Reader) error {
	opened, err := table.Open(decoded, Schema, l.opts.Options)
	if errors.Is(err, table.ErrNoHeader) {
		return errors.New("it is neither JSON nor a table with a header: " +
			"want a row that names the columns date and puzzle, and perhaps number and slot")
	}
	if err != nil {
		return err
	}
	defer opened.Close()
	if note := opened.NoteUnread(); note != "" {
		l.note("%s", note)
	}
	t := tableReader{Reader: opened, archive: l, titleFaults: map[puzzles.Variant]error{}}
	for {
		cells, err := t.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := t.addRow(cells); err != nil {
			return fmt.Errorf("line %d: %w", t.Line, err)
		}
	}
}

func (t tableReader) addRow(cells []string) error {
	if slices.ContainsFunc(cells, t.swallowsRows) {
		return errors.New("a quote is left open, and swallows the rows below: close it")
	}
	r := &row{
		source:  fmt.Sprint("line ", t.Line),
		written: t.Cell(cells, "date"),
		slot:    t.Cell(cells, "slot"),
		hint:    t.Cell(cells, "level"),
	}
	number, puzzle := t.Cell(cells, "number"), t.Cell(cells, "puzzle")
	r.number, r.fault = parseNumber(number)
	if t.isShifted(cells) {
		r.fault = fmt.Errorf("it has %d cells, and the header %d: put quotes around a cell that holds %q",
			len(cells), len(t.Header), t.Separator)
	}
	entry, err := readOne(strings.NewReader(puzzle))
	if err == nil {
		err = t.checkBeside(entry, cells)
	} else if errors.Is(err, errNoPuzzle) && !slices.ContainsFunc(cells, cellRun.MatchString) {
		switch {
		case !mayBeDate(r.written) && (r.written != "" || r.number == noNumber):
			t.archive.note("line %d has neither a date nor a puzzle, and is passed over", t.Line)
			return nil
		case puzzle == "" && number == "":
			t.archive.note("line %d has no puzzle, so %.40s counts as a day with no issue", t.Line, r.written)
			return nil
		}
	}
	entry.Title, entry.Author = t.Cell(cells, "title"), t.Cell(cells, "author")
	addSolution(&entry, t.Cell(cells, "solution"))
	return t.archive.addRow(r, entry, withoutLine(err))
}

// mayBeDate is true also for a date that lacks its year, or is not in the calendar.
func mayBeDate(cell string) bool {
	_, err := dates.Parse(cell, dates.DayFirst)
	return err == nil || isDate(cell)
}

// swallowsRows reports whether a cell of several lines has what looks like a whole row below its first.
func (t tableReader) swallowsRows(cell string) bool {
	_, below, _ := strings.Cut(cell, "\n")
	return strings.ContainsRune(below, t.Separator) && cellRun.MatchString(below) && dates.Find(below) != ""
}

// isShifted reports whether a row has cells beyond the header that may have pushed others out of their columns.
func (t tableReader) isShifted(cells []string) bool {
	if len(cells) <= len(t.Header) || t.Separator == 0 {
		return false
	}
	lastNeeded := max(t.Columns["date"], t.Columns["number"], t.Columns["slot"])
	return !cellRun.MatchString(t.Cell(cells, "puzzle")) || t.Columns["puzzle"] < lastNeeded
}

// checkBeside refuses a puzzle if the table's title, or another cell of its row, could be a rule.
func (t tableReader) checkBeside(entry format.Entry, cells []string) error {
	variant := entry.Grid.Variant()
	if _, known := t.titleFaults[variant]; !known {
		title := []format.Field{{Name: "header", Value: t.Name("puzzle")}}
		for _, line := range t.Title {
			title = append(title, format.Field{Name: "title", Value: line})
		}
		t.titleFaults[variant] = entry.CheckBeside(title...)
	}
	if err := t.titleFaults[variant]; err != nil {
		return err
	}
	var beside []format.Field
	for i, cell := range cells {
		if field := t.FieldAt(i); cell == "" || field != "" && field != "title" {
			continue
		}
		name := "(no header)"
		if i < len(t.Header) && t.Header[i] != "" {
			name = t.Header[i]
		}
		beside = append(beside, format.Field{Name: name, Value: cell})
	}
	return entry.CheckBeside(beside...)
}

// parseNumber returns noNumber for an empty cell, and with an error.
func parseNumber(cell string) (int, error) {
	if cell == "" {
		return noNumber, nil
	}
	number, err := table.ParseIssueNumber(cell)
	if err != nil {
		return noNumber, err
	}
	return number, nil
}
