package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

var columns = table.Columns{Needed: []string{"date", "puzzle"}, Names: map[string][]string{
	"date":   {"date", "publicationdate", "issuedate", "datepublished", "published", "day"},
	"number": {"number", "issuenumber", "issueno", "puzzlenumber", "puzzleno", "no", "nr", "num", "issue", "#"},
	"slot":   {"slot"},
	"puzzle": {"puzzle", "givens", "grid", "sudoku", "clues"},
	"title":  {"title"},
	"author": {"author", "setter"},
}}

var issueNumber = regexp.MustCompile(
	`(?i)^(?:issue)?\s*(?:n[or°º]\.?|№|#)?\s*(\d+|[1-9]\d?\d?(?:[,. '’]\d{3})+)(?:[.,]00?)?$`,
)

func (l *Loaded) readTable(decoded io.Reader) error {
	in := &meter{in: decoded, used: &l.used}
	rows, err := table.Open(in, columns)
	if errors.Is(err, table.ErrNoHeader) {
		return errors.New(
			"it is neither JSON nor a table with a header: want a row that names the columns date and puzzle, and perhaps number and slot",
		)
	} else if err != nil {
		return err
	}
	unused, err := rows.Unused()
	if len(unused) > 0 { // one may hold the numbers under a name that is not known
		l.note("these columns are not read: %s", strings.Join(unused, ", "))
	}
	for ; err == nil; in.item = 0 {
		cells, readErr := rows.Next()
		switch {
		case errors.Is(readErr, io.EOF):
			return nil
		case errors.Is(readErr, errLongItem):
			return fmt.Errorf("the row after line %d cannot be read, as %w: is a quote left open?", rows.Line, readErr)
		case readErr != nil:
			return readErr
		}
		err = cmp.Or(l.used.add(0, 1), l.addRow(rows, cells))
	}
	return fmt.Errorf("line %d: %w", rows.Line, err)
}

// shifted reports whether a row's cells beyond the header may have pushed others out of their columns.
func shifted(h *table.Reader, cells []string) bool {
	return !cellRun.MatchString(h.Cell(cells, "puzzle")) ||
		h.Columns["puzzle"] < max(h.Columns["date"], h.Columns["number"], h.Columns["slot"])
}

func (l *Loaded) addRow(h *table.Reader, cells []string) error {
	line, separator := h.Line, h.Separator
	for _, cell := range cells {
		if _, more, _ := strings.Cut(
			cell,
			"\n",
		); strings.ContainsRune(more, separator) && cellRun.MatchString(more) &&
			dates.Find(more) != "" {
			return errors.New("a quote is left open, and swallows the rows below: close it")
		}
	}
	r := row{source: fmt.Sprint("line ", line), spelt: h.Cell(cells, "date"), slot: h.Cell(cells, "slot")}
	number, puzzle := h.Cell(cells, "number"), h.Cell(cells, "puzzle")
	r.number, r.fault = parseNumber(number)
	if len(cells) > len(h.Header) && shifted(h, cells) {
		r.fault = fmt.Errorf(
			"it has %d cells, and the header %d: put quotes around a cell that holds %q",
			len(cells),
			len(h.Header),
			separator,
		)
	}
	if r.damage = errNoPuzzle; puzzle != "" {
		r.readPuzzle(strings.NewReader(puzzle), false)
	}
	r.title, r.author = h.Cell(cells, "title"), h.Cell(cells, "author")
	switch _, dateErr := dates.Parse(r.spelt, dates.DayFirst); {
	case slices.ContainsFunc(cells, cellRun.MatchString) || r.givens != "":
	case dateErr != nil && dates.Find(r.spelt) != r.spelt || r.spelt == "" && r.number < 0:
		l.note("line %d has neither a date nor a puzzle, and is passed over", line)
		return nil
	case puzzle == "" && number == "":
		l.note("line %d has no puzzle, so %.40s counts as a day with no issue", line, r.spelt)
		return nil
	}
	l.rows = append(l.rows, r.detached())
	return nil
}

// cellRun is what only a puzzle, whole or damaged, has in it.
var cellRun = regexp.MustCompile(`[\d.]{30}`)

// parseNumber returns -1 for an empty cell.
func parseNumber(cell string) (int, error) {
	if cell == "" {
		return -1, nil
	}
	if match := issueNumber.FindStringSubmatch(strings.Join(strings.Fields(cell), " ")); match != nil {
		digits := strings.Join(strings.FieldsFunc(match[1], func(r rune) bool { return !unicode.IsDigit(r) }), "")
		if number, err := strconv.Atoi(digits); err == nil && number <= calendar.MaxNumber {
			return number, nil
		}
	}
	return -1, fmt.Errorf("%.40q is not an issue's number: want one such as 6212", cell)
}
