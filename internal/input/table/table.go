// Package table reads a table as spreadsheets save it: any separator, a title above the header, and columns in any order.
package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/internal/base/text"
)

// Head is how far into a file its header may stand.
const Head = 32 << 10

// ErrNoHeader means that no line names the needed columns.
var ErrNoHeader = errors.New("it is not a table with a header")

// Columns says what to look for.
type Columns struct {
	// Names has each column's names, the likeliest first, in lower case and with nothing but letters.
	Names  map[string][]string
	Needed []string
}

// Reader gives the rows below a header.
type Reader struct {
	Header []string
	// Columns says where each known column stands.
	Columns   map[string]int
	Separator rune
	// Line is where the last row began, from 1.
	Line int

	rows  *csv.Reader
	above int
}

// Open finds the header of a file that text.NewReader has decoded.
func Open(in io.Reader, columns Columns) (*Reader, error) {
	buffered := bufio.NewReaderSize(in, Head)
	head, err := buffered.Peek(Head)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this is a workbook or a zip archive: save the sheet as CSV, or unpack the files")
	}
	if in = buffered; bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\r\n")) {
		in, head = oldMacLines{buffered}, bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	r := &Reader{}
	for line := range bytes.Lines(head) {
		r.Line++
		_, _ = buffered.Discard(len(line)) // as it was peeked at
		for _, r.Separator = range ",;\t|" {
			cells, _ := newCSV(bytes.NewReader(line), r.Separator).Read() // none, for an empty line
			if r.Header = tidy(cells); r.findColumns(columns) {
				r.rows, r.above = newCSV(in, r.Separator), r.Line
				return r, nil
			}
		}
	}
	return nil, ErrNoHeader
}

var aside = regexp.MustCompile(`\(.*\)`)

func (r *Reader) findColumns(columns Columns) bool {
	names := make([]string, len(r.Header))
	for i, cell := range r.Header {
		names[i] = cmp.Or(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, aside.ReplaceAllString(cell, "")), cell)
	}
	r.Columns = map[string]int{}
	for column, aliases := range columns.Names {
		if i := slices.IndexFunc(aliases, func(alias string) bool { return slices.Contains(names, alias) }); i >= 0 {
			r.Columns[column] = slices.Index(names, aliases[i])
		}
	}
	return !slices.ContainsFunc(
		columns.Needed,
		func(column string) bool { _, found := r.Columns[column]; return !found },
	)
}

// Next returns the next row that is neither empty nor the header again, or io.EOF.
func (r *Reader) Next() ([]string, error) {
	for {
		cells, err := r.rows.Read()
		if err != nil {
			return nil, err
		}
		line, _ := r.rows.FieldPos(0)
		if r.Line, cells = r.above+line, tidy(
			cells,
		); len(cells) > 0 &&
			!slices.EqualFunc(cells, r.Header, strings.EqualFold) {
			return cells, nil
		}
	}
}

// Cell returns a row's cell in a column, or "".
func (r *Reader) Cell(cells []string, column string) string {
	if i, ok := r.Columns[column]; ok && i < len(cells) {
		return cells[i]
	}
	return ""
}

// Unused quotes the names of the other columns. It fails if one has the name of a column that is read.
func (r *Reader) Unused() (names []string, err error) {
	used := slices.Collect(maps.Values(r.Columns))
	for i, cell := range r.Header {
		if slices.Contains(used, i) || cell == "" {
			continue
		}
		if slices.ContainsFunc(used, func(j int) bool { return strings.EqualFold(cell, r.Header[j]) }) {
			return nil, fmt.Errorf("two columns are named %.40q: rename the one that is not meant", cell)
		}
		names = append(names, fmt.Sprintf("%.40q", cell))
	}
	return names, nil
}

func newCSV(in io.Reader, separator rune) *csv.Reader {
	table := csv.NewReader(in)
	table.Comma, table.FieldsPerRecord, table.LazyQuotes, table.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return table
}

// tidy trims cells, and drops the empty ones at the end.
func tidy(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(
			text.String([]byte(cell)),
			func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) },
		)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// oldMacLines turns each CR into LF.
type oldMacLines struct{ io.Reader }

func (r oldMacLines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n"))), err
}
