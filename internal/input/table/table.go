// Package table reads a table as spreadsheets save it: CSV with any separator or a workbook, with a title above the
// header, and columns in any order.
package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/internal/base/text"
)

const (
	// Head is how far into a file its header may stand.
	Head = 32 << 10
	// MaxRow is the most bytes in one row.
	MaxRow = 256 << 10
)

var errLongRow = fmt.Errorf("it is over %d KiB long", MaxRow>>10)

// Options are a user's choices.
type Options struct {
	// Sheet names one of a workbook's. The default is the only one that has the needed columns.
	Sheet string
	// Columns has the header of each field whose column has a name of its own.
	Columns map[string]string
}

// source gives the rows of one form of table, with empty cells at their ends or not.
type source interface {
	// next returns a row and its line, or io.EOF.
	next() (cells []string, line int, err error)
	close()
}

// Reader gives the rows below a header.
type Reader struct {
	Header []string
	// Columns says where the column of each field stands.
	Columns map[string]int
	// Title is the text above the header, a line for each row, after the sheet's name if there is one.
	Title []string
	// Separator is 0 in a workbook.
	Separator rune
	// Line is where the last row began, from 1.
	Line int

	schema Schema
	source source
	rows   int
}

// Open finds the header of a workbook, or of text that text.NewReader has decoded. Close the reader after use.
func Open(in io.Reader, schema Schema, opts Options) (*Reader, error) {
	limited := &meter{in: in, max: schema.MaxBytes}
	buffered := bufio.NewReaderSize(limited, Head)
	head, err := buffered.Peek(Head)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var r *Reader
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		r, err = openWorkbook(buffered, schema, opts)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("this is an old .xls workbook, or one with a password: save it as .xlsx or CSV, with none")
	case opts.Sheet != "":
		err = errors.New("it is no workbook, so it has no sheets: leave out --sheet")
	default:
		r, err = openCSV(buffered, limited, schema, opts)
	}
	if err != nil {
		return nil, err
	}
	if err := r.checkHeader(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close removes a workbook's temporary files.
func (r *Reader) Close() { r.source.close() }

// checkHeader refuses a second column with the name of one that is read.
func (r *Reader) checkHeader() error {
	for _, used := range r.Columns {
		for i, name := range r.Header {
			if i != used && strings.EqualFold(name, r.Header[used]) {
				return fmt.Errorf(
					"two columns are named %.40q: rename the one that is not meant",
					r.Header[max(i, used)],
				)
			}
		}
	}
	return nil
}

// Next returns the next row that is neither empty nor the header again, or io.EOF.
func (r *Reader) Next() ([]string, error) {
	for {
		cells, line, err := r.source.next()
		if errors.Is(err, errLongRow) {
			return nil, fmt.Errorf("the row after line %d cannot be read, as %w: is a quote left open?", r.Line, err)
		}
		if err != nil {
			return nil, err
		}
		r.Line = line
		cells = tidy(cells)
		if len(cells) == 0 || slices.EqualFunc(cells, r.Header, strings.EqualFold) {
			continue
		}
		r.rows++
		if r.rows > r.schema.MaxRows {
			return nil, fmt.Errorf("it has over %d rows: import it in parts", r.schema.MaxRows)
		}
		return cells, nil
	}
}

// Has reports whether a field has a column.
func (r *Reader) Has(field string) bool {
	_, found := r.Columns[field]
	return found
}

// Cell returns a row's cell for a field, or "".
func (r *Reader) Cell(cells []string, field string) string {
	if i, found := r.Columns[field]; found && i < len(cells) {
		return cells[i]
	}
	return ""
}

// Name returns the header of a field's column, or "".
func (r *Reader) Name(field string) string { return r.Cell(r.Header, field) }

// FieldAt returns the field that a column holds, or "".
func (r *Reader) FieldAt(column int) string {
	for field, at := range r.Columns {
		if at == column {
			return field
		}
	}
	return ""
}

// NoteUnread words a warning about the columns that hold no field. It returns "" if there are none.
func (r *Reader) NoteUnread() string {
	var names []string
	for i, name := range r.Header {
		if r.FieldAt(i) == "" && name != "" {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("these columns are not read: %s; if one holds any of %s, pass --column FIELD=HEADER",
		QuoteAll(names), strings.Join(slices.DeleteFunc(r.schema.FieldNames(), r.Has), ", "))
}

// QuoteAll lists names from a file for a message.
func QuoteAll(names []string) string {
	const maxNames = 30
	var quoted []string
	for _, name := range names {
		if len(quoted) == maxNames {
			return strings.Join(quoted, ", ") + " and more"
		}
		if name != "" {
			quoted = append(quoted, fmt.Sprintf("%.40q", name))
		}
	}
	return strings.Join(quoted, ", ")
}

// tidy trims cells, and drops the empty ones at the end.
func tidy(cells []string) []string {
	isInvisible := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	for i, cell := range cells {
		if cell != "" {
			cells[i] = strings.TrimFunc(text.String([]byte(cell)), isInvisible)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// meter stops a decoder before it has read too much in all, or of one row.
type meter struct {
	in        io.Reader
	read, max int
	// rowEnd, if set, is how far the present row may go.
	rowEnd int
}

// startRow allows a row so many bytes, beyond those that a buffer has read ahead.
func (m *meter) startRow(size int) { m.rowEnd = m.read + size }

func (m *meter) Read(p []byte) (int, error) {
	if m.rowEnd > 0 && m.read > m.rowEnd {
		return 0, errLongRow
	}
	n, err := m.in.Read(p)
	m.read += n
	if m.read > m.max {
		return 0, TooLarge(m.max)
	}
	return n, err
}

// TooLarge is the error for an input past a limit of bytes.
func TooLarge(maxBytes int) error {
	return fmt.Errorf("it is over %d MiB: import it in parts", maxBytes>>20)
}
