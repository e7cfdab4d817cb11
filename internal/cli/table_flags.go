package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/input/table"
)

// tableFlags say how to read a publisher's table, for import and times --import alike.
type tableFlags struct {
	sheet, dates string
	columns      []string
}

func (f *tableFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.sheet, "sheet", "", "read the sheet `NAME` of a workbook")
	cmd.Flags().StringArrayVar(&f.columns, "column", nil, "`FIELD=HEADER` names a column; give it once for each")
	cmd.Flags().StringVar(&f.dates, "dates", "", "`HOW` to read a date such as 4/1/2027: day-first or month-first")
}

func (f *tableFlags) isSet() bool { return f.sheet != "" || f.dates != "" || len(f.columns) > 0 }

func (f *tableFlags) parse(schema table.Schema) (table.Options, dates.Order, error) {
	opts := table.Options{Sheet: f.sheet, Columns: map[string]string{}}
	order, known := dates.ParseOrder(f.dates)
	if !known {
		return opts, order, exit.Usagef("--dates %.20q: want day-first or month-first", f.dates)
	}
	for _, pair := range f.columns {
		field, header, _ := strings.Cut(pair, "=")
		field, header = strings.ToLower(strings.TrimSpace(field)), strings.TrimSpace(header)
		switch {
		case header == "" || !slices.Contains(schema.FieldNames(), field):
			return opts, order, exit.Usagef("--column %.60q: want FIELD=HEADER, where FIELD is one of %s",
				pair, strings.Join(schema.FieldNames(), ", "))
		case opts.Columns[field] != "":
			return opts, order, exit.Usagef("--column names two columns for %s: give one", field)
		}
		opts.Columns[field] = header
	}
	return opts, order, nil
}

// adviseOnDates adds the flag that settles a date with two readings.
func adviseOnDates(err error) error {
	if errors.Is(err, dates.ErrAmbiguous) {
		return fmt.Errorf("%w, or pass --dates day-first or --dates month-first", err)
	}
	return err
}

// limitMemory has garbage collected early while a large file is read. Otherwise the heap grows to twice what is in use.
func limitMemory(softLimit int64) (restore func()) {
	before := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(before, softLimit))
	return func() { debug.SetMemoryLimit(before) }
}

// importMemory is the soft limit while a user's file is read.
const importMemory = 150 << 20
