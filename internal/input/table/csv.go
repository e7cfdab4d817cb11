package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
)

// csvRows are the rows below the header of a table in text.
type csvRows struct {
	// in is the very buffer that rows reads from.
	in    *bufio.Reader
	rows  *csv.Reader
	meter *meter
	// skipped counts the lines that rows has not seen.
	skipped int
}

// openCSV tries each separator on each of the first lines. in is a buffer of the size Head over limited.
func openCSV(in *bufio.Reader, limited *meter, schema Schema, opts Options) (*Reader, error) {
	head, _ := in.Peek(in.Buffered())
	if bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\r\n")) {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
		in = bufio.NewReaderSize(oldMacLines{in}, Head)
	} else {
		head = bytes.Clone(head)
	}
	search := headerSearch{schema: schema, given: opts.Columns}
	var above []string
	for line := range bytes.Lines(head) {
		_, _ = in.Discard(len(line)) // it has been read already
		for _, separator := range ",;\t|" {
			cells, _ := newCSV(bytes.NewReader(line), separator).Read() // none, for an empty line
			if r := search.try(tidy(cells)); r != nil {
				r.Title, r.Separator, r.Line = above, separator, len(above)+1
				r.source = &csvRows{in: in, rows: newCSV(in, separator), meter: limited, skipped: r.Line}
				return r, nil
			}
		}
		above = append(above, strings.Trim(text.String(line), ",;\t|\" \r\n"))
	}
	return nil, search.failure()
}

func newCSV(in io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(in)
	rows.Comma = separator
	rows.FieldsPerRecord = -1
	rows.LazyQuotes = true
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

func (c *csvRows) next() ([]string, int, error) {
	if err := c.skipBlankLines(); err != nil {
		return nil, 0, err
	}
	cells, err := c.rows.Read()
	if err != nil {
		return nil, 0, err
	}
	line, _ := c.rows.FieldPos(0)
	return cells, c.skipped + line, nil
}

// skipBlankLines does so ahead of the CSV reader, where they would count towards the length of the next row.
func (c *csvRows) skipBlankLines() error {
	for {
		c.meter.startRow(MaxRow)
		next, err := c.in.ReadByte()
		switch {
		case err != nil:
			return err
		case next == '\n':
			c.skipped++
		case next != '\r':
			return c.in.UnreadByte()
		}
	}
}

func (*csvRows) close() {}

// oldMacLines turns each CR into LF.
type oldMacLines struct{ io.Reader }

func (r oldMacLines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n"))), err
}
