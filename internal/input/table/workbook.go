package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetRows are the rows of one sheet.
type sheetRows struct {
	book *excelize.File
	rows *excelize.Rows
	line int
	// size is about what the rows so far would take as CSV. A few bytes of XML can stand for a very wide row.
	size, maxSize int
}

func openWorkbook(in io.Reader, schema Schema, opts Options) (*Reader, error) {
	packed, maxUnpackedInMemory, err := vetWorkbook(in)
	if err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{
		UnzipSizeLimit:    maxUnpacked,
		UnzipXMLSizeLimit: maxUnpackedInMemory,
		ShortDatePattern:  "yyyy-mm-dd",
	})
	var r *Reader
	if err == nil {
		plainFormats(book)
		r, err = chooseSheet(book, schema, opts)
	} else {
		err = damaged(err)
	}
	if err != nil && book != nil {
		_ = book.Close()
	}
	return r, err
}

// chooseSheet opens the sheet that was asked for, or else the only visible one that has a header.
func chooseSheet(book *excelize.File, schema Schema, opts Options) (*Reader, error) {
	all := book.GetSheetList()
	if len(all) > maxParts {
		return nil, errOversized
	}
	search := &headerSearch{schema: schema, given: opts.Columns}
	var fitting []string
	for _, name := range all {
		isVisible, _ := book.GetSheetVisible(name) // openSheet reports a bad name
		if opts.Sheet == "" && !isVisible || opts.Sheet != "" && !strings.EqualFold(name, opts.Sheet) {
			continue
		}
		r, sheet, err := openSheet(book, name, search)
		if err != nil {
			return nil, err
		}
		if r != nil {
			_ = sheet.rows.Close()
			fitting = append(fitting, name)
		}
	}
	isAskedFor := func(name string) bool { return strings.EqualFold(name, opts.Sheet) }
	switch {
	case len(fitting) == 1:
		r, _, err := openSheet(book, fitting[0], search)
		return r, err
	case len(fitting) > 1:
		return nil, fmt.Errorf("the sheets %s each hold such a table: choose one with --sheet NAME", QuoteAll(fitting))
	case opts.Sheet != "" && !slices.ContainsFunc(all, isAskedFor):
		return nil, fmt.Errorf("it has no sheet %.40q, but %s", opts.Sheet, QuoteAll(all))
	}
	return nil, search.failure()
}

// openSheet returns nil for a sheet with no header.
func openSheet(book *excelize.File, name string, search *headerSearch) (*Reader, *sheetRows, error) {
	rows, err := book.Rows(name)
	if _, isChart := errors.AsType[excelize.ErrSheetNotExist](err); isChart {
		return nil, nil, nil
	}
	if err != nil {
		return nil, nil, damaged(err)
	}
	sheet := &sheetRows{book: book, rows: rows, maxSize: search.schema.MaxBytes}
	title := []string{name}
	for sheet.size < Head {
		cells, line, err := sheet.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			_ = rows.Close()
			return nil, nil, err
		}
		cells = tidy(cells)
		if r := search.try(cells); r != nil {
			r.Title, r.Line, r.source = title, line, sheet
			return r, sheet, nil
		}
		title = append(title, strings.TrimSpace(strings.Join(cells, "\t")))
	}
	return nil, nil, rows.Close()
}

func (s *sheetRows) next() ([]string, int, error) {
	if !s.rows.Next() {
		if err := s.rows.Error(); err != nil {
			return nil, 0, damaged(err)
		}
		return nil, 0, io.EOF
	}
	s.line++
	cells, err := s.rows.Columns()
	if err != nil {
		return nil, 0, damaged(err)
	}
	size := 1
	for _, cell := range cells {
		size += len(cell) + 1
	}
	s.size += size
	switch {
	case size > MaxRow:
		return nil, 0, fmt.Errorf("row %d is over %d KiB long", s.line, MaxRow>>10)
	case s.size > s.maxSize:
		return nil, 0, TooLarge(s.maxSize)
	}
	return cells, s.line, nil
}

func (s *sheetRows) close() {
	_ = s.rows.Close() // both were only read
	_ = s.book.Close()
}

// Number formats that are built into every spreadsheet.
const (
	generalFormat  = 0
	dateFormat     = 14 // as Options.ShortDatePattern has it
	durationFormat = 46 // [h]:mm:ss
)

// formatLiteral is what stands for itself in a number format, or gives a colour or a language.
var formatLiteral = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^hms\]][^\]]*\]|\[m[^m\]][^\]]*\]|general|am/pm`)

// plainFormats has every date shown as YYYY-MM-DD, every time as H:MM:SS and every number in full. As the user sees
// it, a date may lack its year, and a number its decimals.
func plainFormats(book *excelize.File) {
	styles := book.Styles
	if styles == nil || styles.CellXfs == nil {
		return
	}
	custom := map[int]int{}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = plainCustomFormat(format.FormatCode)
		}
		styles.NumFmts = nil
	}
	for i, style := range styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		plain, isCustom := custom[*style.NumFmtID]
		if !isCustom {
			plain = plainBuiltInFormat(*style.NumFmtID)
		}
		styles.CellXfs.Xf[i].NumFmtID = &plain
	}
}

func plainCustomFormat(code string) int {
	code = formatLiteral.ReplaceAllString(strings.ToLower(code), "")
	switch {
	case strings.ContainsAny(code, "yd"):
		return dateFormat
	case strings.ContainsAny(code, "hs"):
		return durationFormat
	}
	return generalFormat
}

// plainBuiltInFormat goes by the table in ECMA-376, part 1, 18.8.30. The ids 27 to 36 and from 50 are Asian.
func plainBuiltInFormat(id int) int {
	within := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case within(18, 21), within(32, 33), within(45, 47):
		return durationFormat
	case within(14, 22), within(27, 36), within(50, 58):
		return dateFormat
	}
	return generalFormat
}
