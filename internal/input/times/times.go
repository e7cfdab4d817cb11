// Package times reads a publisher's own table of readers' times, which has a row for each game.
package times

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/pipeline"
)

const (
	// maxSlotNames bounds the different texts in the column of slots.
	maxSlotNames = 1000
	// maxSkipped is how many skipped rows are named.
	maxSkipped = 50
)

// Schema has the columns of a table of times, and its limits.
var Schema = table.Schema{
	Fields: []table.Field{
		{Name: "day"},
		{Name: "number", Aliases: table.NumberAliases},
		{Name: "date", Aliases: table.DateAliases},
		{Name: "slot"},
		{Name: "level", Aliases: table.LevelAliases},
		{Name: "hours", Aliases: namesForTime("hours hrs h stunden")},
		{Name: "minutes", Aliases: namesForTime("minutes mins min m minuten")},
		{Name: "milliseconds", Aliases: namesForTime("milliseconds millis msec ms")},
		{Name: "seconds", Aliases: append(namesForTime("seconds secs sec s sekunden"), "time")},
		{Name: "solved", Aliases: strings.Fields(`issolved completed iscompleted complete finished isfinished success
			won done solvedat completedat finishedat status outcome result state gelost`)},
		{Name: "abandoned", Aliases: strings.Fields("isabandoned gaveup givenup quit dnf unfinished")},
	},
	Needed:   [][]string{{"day", "number", "date"}, {"seconds", "minutes", "milliseconds"}},
	MaxBytes: 64 << 20,
	MaxRows:  1_000_000,
}

// namesForTime returns the headers that give a time in a unit, such as "min" and "solve time in min".
func namesForTime(units string) (names []string) {
	for _, what := range []string{"", "time", "duration", "elapsed", "solvetime", "timetaken", "total", "zeit"} {
		for unit := range strings.FieldsSeq(units) {
			names = append(names, what+unit, what+"in"+unit)
		}
	}
	return names
}

// Table is a table of times as it was read, before its puzzles are looked up.
type Table struct {
	// Notes say what was passed over or worked out.
	Notes []string
	// Skipped counts the rows that are left out, and Reasons explains the first of them.
	Skipped int
	Reasons []Reason
	// Faulty means that a row could not be read. One that is merely implausible is no fault.
	Faulty bool
	// Unfinished counts the games that were not solved.
	Unfinished int

	games []game
	slots []string
	order dates.Order
	// dayHeader and dateHeader name the columns that games take their days from.
	dayHeader, dateHeader string
}

// Reason says why a row is left out.
type Reason struct {
	Line int
	Err  error
}

// game is a solve. It is small, as there may be a million.
type game struct {
	line int32
	slot int32 // an index into Table.slots
	day  dayRef
	// seconds is not yet known to be plausible.
	seconds float64
}

// Read takes a table for a series with that calendar. The order settles dates such as 4/1/2027.
func Read(in io.Reader, opts table.Options, order dates.Order, cal pipeline.Calendar) (*Table, error) {
	rows, err := table.Open(text.NewReader(in), Schema, opts)
	if errors.Is(err, table.ErrNoHeader) {
		return nil, fmt.Errorf("%w: want a row that names the columns day, slot and seconds", err)
	}
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	dropRivalColumns(rows, opts.Columns)
	t := &Table{dayHeader: cmp.Or(rows.Name("day"), rows.Name("number")), dateHeader: rows.Name("date")}
	days := &dayReader{rows: rows, calendar: cal, now: time.Now()}
	if err := t.readRows(rows, days); err != nil {
		return nil, err
	}
	order, orderNote, err := days.survey.Order(order)
	t.order = order
	t.Notes = slices.DeleteFunc([]string{rows.NoteUnread(), orderNote}, func(note string) bool { return note == "" })
	return t, err
}

// dropRivalColumns leaves a column unread if the user has named another for the same purpose.
func dropRivalColumns(rows *table.Reader, given map[string]string) {
	isGiven := func(field string) bool { return given[field] != "" }
	if forDay := []string{"day", "number", "date"}; slices.ContainsFunc(forDay, isGiven) {
		for _, field := range slices.DeleteFunc(forDay, isGiven) {
			delete(rows.Columns, field)
		}
	}
	if rows.Has("slot") {
		delete(rows.Columns, "level")
	}
	// Beside a column that has a unit, one that is only called "time" is the time of day.
	hasUnit := rows.Has("minutes") || rows.Has("milliseconds")
	if hasUnit && !isGiven("seconds") && strings.EqualFold(rows.Name("seconds"), "time") {
		delete(rows.Columns, "seconds")
	}
}

func (t *Table) readRows(rows *table.Reader, days *dayReader) error {
	slotIndex := map[string]int32{}
	for {
		cells, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		g, solved, err := readGame(rows, cells, days)
		if err != nil {
			t.refuse(rows.Line, err)
			continue
		}
		if !solved {
			t.Unfinished++
			continue
		}
		slot := fmt.Sprintf("%.200s", cmp.Or(rows.Cell(cells, "slot"), rows.Cell(cells, "level")))
		if _, known := slotIndex[slot]; !known {
			slotIndex[slot] = int32(len(t.slots))
			t.slots = append(t.slots, slot)
		}
		if len(t.slots) > maxSlotNames {
			return fmt.Errorf("it names over %d slots: pass --column slot=HEADER if they stand elsewhere", maxSlotNames)
		}
		g.slot = slotIndex[slot]
		t.games = append(t.games, g)
	}
}

func readGame(rows *table.Reader, cells []string, days *dayReader) (g game, solved bool, err error) {
	if len(cells) > len(rows.Header) && rows.Separator != 0 {
		return g, false, fmt.Errorf("it has %d cells, and the header %d", len(cells), len(rows.Header))
	}
	solved, err = isSolved(rows, cells)
	if !solved {
		return g, false, err
	}
	day, dayErr := days.read(cells)
	seconds, timeErr := readSeconds(rows, cells)
	return game{line: int32(rows.Line), day: day, seconds: seconds}, true, errors.Join(dayErr, timeErr)
}

// refuse leaves out a row that is at fault.
func (t *Table) refuse(line int, why error) {
	t.Faulty = true
	t.skip(line, why)
}

func (t *Table) skip(line int, why error) {
	t.Skipped++
	if len(t.Reasons) < maxSkipped {
		t.Reasons = append(t.Reasons, Reason{line, why})
	}
}
