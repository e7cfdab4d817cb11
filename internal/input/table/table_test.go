package table_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/gridpress/gridpress/internal/input/table"
)

var schema = table.Schema{
	Fields:   []table.Field{{Name: "date", Aliases: table.DateAliases}, {Name: "value"}},
	Needed:   [][]string{{"date"}, {"value"}},
	MaxBytes: 8 << 20,
	MaxRows:  100,
}

// read gives the line, date and value of each row.
func read(content string, opts table.Options) (rows []string, err error) {
	r, err := table.Open(strings.NewReader(content), schema, opts)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for {
		cells, err := r.Next()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		rows = append(rows, fmt.Sprint(r.Line, " ", r.Cell(cells, "date"), " ", r.Cell(cells, "value")))
	}
}

func workbook(t testing.TB, fill func(*excelize.File)) string {
	book := excelize.NewFile()
	fill(book)
	packed, err := book.WriteToBuffer()
	require.NoError(t, err)
	return packed.String()
}

func fillSheet(t testing.TB, book *excelize.File, name string, rows ...[]any) {
	_, err := book.NewSheet(name)
	require.NoError(t, err)
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow(name, fmt.Sprint("B", i+2), &row))
	}
}

func TestALackingColumnIsNamedWithThoseFound(t *testing.T) {
	const german = "Unser Archiv, alt\nDatum;Nr.;Gr\xf6\xdfe\n3.2.2025;1;x\n"
	_, err := read(german, table.Options{})
	require.EqualError(t, err,
		`it has the columns "Datum", "Nr.", "Größe", and lacks value: say which is meant with --column value=HEADER`)
	_, err = read(german, table.Options{Columns: map[string]string{"value": "Wert"}})
	require.ErrorContains(t, err, `but not "Wert"`)
	rows, err := read(german, table.Options{Columns: map[string]string{"value": "größe"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"3 3.2.2025 x"}, rows)
}

func TestEmptyRowsCountTowardsNoLimit(t *testing.T) {
	for _, empty := range []string{"\r\n", ",,,,,,,,\n"} {
		rows, err := read("date,value\na,1\n"+strings.Repeat(empty, 300_000)+"b,2\n", table.Options{})
		require.NoError(t, err)
		assert.Equal(t, []string{"2 a 1", "300003 b 2"}, rows)
	}
}

func TestACellIsReadWhateverItsFormatShows(t *testing.T) {
	date := time.Date(1998, 2, 3, 0, 0, 0, 0, time.UTC)
	for _, from1904 := range []bool{false, true} {
		for _, c := range []struct {
			style excelize.Style
			value any
			want  string
		}{
			{excelize.Style{NumFmt: 14}, date, "1998-02-03"},
			{excelize.Style{NumFmt: 16}, date, "1998-02-03"},
			{excelize.Style{NumFmt: 22}, date.Add(23 * time.Hour), "1998-02-03"},
			{excelize.Style{CustomNumFmt: new(`[$-407]dddd\,\ d\.\ mmmm`)}, date, "1998-02-03"},
			{excelize.Style{NumFmt: 14}, "3 Feb 1998", "3 Feb 1998"},
			{excelize.Style{NumFmt: 45}, 765.0 / 86400, "0:12:45"},
			{excelize.Style{NumFmt: 3}, 1234.5, "1234.5"},
			{excelize.Style{CustomNumFmt: new(`[Red]0 "seconds"`)}, 95, "95"},
			{excelize.Style{NumFmt: 49}, "000530070", "000530070"},
		} {
			rows, err := read(workbook(t, func(book *excelize.File) {
				require.NoError(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
				fillSheet(t, book, "Archive", []any{"Date", "Value"}, []any{"x", c.value})
				style, err := book.NewStyle(&c.style)
				require.NoError(t, err)
				require.NoError(t, book.SetCellStyle("Archive", "C3", "C3", style))
			}), table.Options{})
			require.NoError(t, err)
			if from1904 && c.style.NumFmt == 45 {
				c.want = "35088:12:45" // the library adds four years, so such a time is left out as implausible
			}
			assert.Equal(t, []string{"3 x " + c.want}, rows)
		}
	}
}

func TestOneOfSeveralSheetsMustBeChosen(t *testing.T) {
	book := workbook(t, func(book *excelize.File) {
		fillSheet(t, book, "Old", []any{"date", "value"}, []any{"a", 1})
		fillSheet(t, book, "New", []any{"date", "value"}, []any{"b", 2})
	})
	_, err := read(book, table.Options{})
	require.ErrorContains(t, err, `the sheets "Old", "New" each hold such a table: choose one with --sheet`)
	_, err = read(book, table.Options{Sheet: "Newer"})
	require.ErrorContains(t, err, `no sheet "Newer", but "Sheet1", "Old", "New"`)
	rows, err := read(book, table.Options{Sheet: "new"})
	require.NoError(t, err)
	assert.Equal(t, []string{"3 b 2"}, rows)
}

// withPart returns an empty workbook with one part replaced.
func withPart(t testing.TB, name, content string) string {
	empty := workbook(t, func(*excelize.File) {})
	parts, err := zip.NewReader(strings.NewReader(empty), int64(len(empty)))
	require.NoError(t, err)
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, part := range parts.File {
		if part.Name != name {
			require.NoError(t, out.Copy(part))
		}
	}
	part, err := out.Create(name)
	require.NoError(t, err)
	_, err = io.WriteString(part, content)
	require.NoError(t, errors.Join(err, out.Close()))
	return packed.String()
}

const (
	sheetPart  = "xl/worksheets/sheet1.xml"
	sheetStart = `<worksheet><sheetData><row r="1"><c t="str"><v>date</v></c><c t="str"><v>value</v></c></row>`
)

func TestADamagedOrSwollenWorkbookIsRefused(t *testing.T) {
	for _, c := range []struct{ part, content, want string }{
		{sheetPart, sheetStart + `<row r="2"><c><v>1`, "damaged"},
		{sheetPart, sheetStart + `<row r="1"></row>`, "row 1 follows row 1"},
		{sheetPart, sheetStart + "<row>" + strings.Repeat("<c><v>1</v></c>", 100_000), "unpacks to more"},
		{sheetPart, sheetStart + strings.Repeat("<a>", 100), "unpacks to more"},
		{"xl/styles.xml", "<styleSheet><cellXfs>" + strings.Repeat("<xf/>", 200_000), "unpacks to more"},
	} {
		_, err := read(withPart(t, c.part, c.content), table.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="3"><c r="A3" s="0"><v>45691</v></c><c r="B3" t="s"><v>0</v></c></row>`)
	f.Add(`<row><c t="inlineStr"><is><t>a</t></is></c><c t="d"><v>2025-02-03</v></c><c t="b"><v>1</v></c></row>`)
	f.Fuzz(func(t *testing.T, rowsXML string) {
		rows, err := read(withPart(t, sheetPart, sheetStart+rowsXML+"</sheetData></worksheet>"), table.Options{})
		if err == nil {
			require.LessOrEqual(t, len(rows), strings.Count(rowsXML, "row"))
		}
	})
}
