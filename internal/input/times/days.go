package times

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// What a dayRef has in the place of a number.
const (
	absent  = -1 // the row does not say, or its date has no such reading
	noIssue = -2 // nothing came out on its date
)

// dayRef is the number of the day that a row gives, and that of its date when read in either order.
// Which order holds is known only at the end of the table.
type dayRef struct{ number, dayFirst, monthFirst int32 }

// dayReader reads the cells that name a row's day.
type dayReader struct {
	rows     *table.Reader
	calendar pipeline.Calendar
	now      time.Time
	survey   dates.Survey

	// The last date and its readings are kept, as many rows in a run share one.
	lastDate string
	last     dayRef
}

// read passes over a weekday under "day" if the row has a date or a number too.
func (d *dayReader) read(cells []string) (dayRef, error) {
	date := d.rows.Cell(cells, "date")
	number := int32(absent)
	var unread error
	for _, field := range []string{"day", "number"} {
		cell := d.rows.Cell(cells, field)
		if cell == "" || number != absent {
			continue
		}
		if len(cell) > len("999999") && dates.Find(cell) != "" {
			date = cell
			break
		}
		parsed, err := d.parseDay(cell)
		if err != nil {
			unread = cmp.Or(unread, err)
			continue
		}
		number = int32(parsed)
	}
	if date == "" && number == absent {
		return dayRef{}, cmp.Or(unread, errors.New("it has no day"))
	}
	ref, err := d.readDate(date)
	ref.number = number
	return ref, err
}

func (d *dayReader) parseDay(cell string) (int, error) {
	if number, err := table.ParseIssueNumber(cell); err == nil {
		return number, nil
	}
	return d.calendar.ParseDay(cell, d.now)
}

func (d *dayReader) readDate(date string) (dayRef, error) {
	if date == "" {
		return dayRef{dayFirst: absent, monthFirst: absent}, nil
	}
	if date == d.lastDate {
		return d.last, nil
	}
	d.survey.Add(date, fmt.Sprint("line ", d.rows.Line))
	dayFirst, dayErr := d.numberOn(date, dates.DayFirst)
	monthFirst, monthErr := d.numberOn(date, dates.MonthFirst)
	if dayErr != nil && monthErr != nil {
		return dayRef{}, dayErr
	}
	d.lastDate, d.last = date, dayRef{dayFirst: dayFirst, monthFirst: monthFirst}
	return d.last, nil
}

func (d *dayReader) numberOn(text string, order dates.Order) (int32, error) {
	midnight, err := dates.ParseIn(text, order, d.calendar.Zone)
	if err != nil {
		return absent, err
	}
	date := calendar.DateOf(midnight)
	if issues := d.calendar.Between(date, date); issues.Len() > 0 && issues.From >= 0 {
		return int32(issues.From), nil
	}
	return noIssue, nil
}

// dayOf returns the number of a game's day.
func (t *Table) dayOf(g game) (int, error) {
	byDate := g.day.dayFirst
	if t.order == dates.MonthFirst || t.order == dates.Unknown && byDate == absent {
		byDate = g.day.monthFirst
	}
	switch {
	case g.day.number != absent && (byDate == absent || byDate == g.day.number):
		return int(g.day.number), nil
	case g.day.number != absent:
		return 0, fmt.Errorf("%.40[1]q and %.40[2]q name different days: "+
			"pass --column day=%.40[1]q or --column day=%.40[2]q for the one that is the puzzle's", t.dayHeader, t.dateHeader)
	case byDate == absent:
		return 0, errors.New("its date has day and month in another order than the others")
	case byDate == noIssue:
		return 0, errors.New("the series has no issue on its date")
	}
	return int(byDate), nil
}

// timedPuzzle is what a game needs to know of a stored puzzle.
type timedPuzzle struct {
	key        results.PuzzleKey
	label      string
	minSeconds float64
}

// Solves finds each game's puzzle, and leaves out those that have none, or an implausible time.
func (t *Table) Solves(ctx context.Context, db *store.Store) (results.Solves, error) {
	released, err := t.loadDays(ctx, db)
	if err != nil {
		return nil, err
	}
	solves := results.Solves{}
	for _, g := range t.games {
		puzzle, err := t.puzzleOf(g, released)
		switch {
		case err != nil:
			t.refuse(int(g.line), err)
		case g.seconds < puzzle.minSeconds || g.seconds > results.MaxSeconds:
			t.skip(int(g.line), fmt.Errorf("%g seconds is implausible: want %g to %d",
				g.seconds, puzzle.minSeconds, results.MaxSeconds))
		default:
			solves[puzzle.key] = append(solves[puzzle.key], int(g.seconds+0.5))
		}
	}
	slices.SortStableFunc(t.Reasons, func(a, b Reason) int { return a.Line - b.Line })
	return solves, nil
}

// loadDays reads the days that the games name and no others, and returns the puzzles of the released ones.
func (t *Table) loadDays(ctx context.Context, db *store.Store) (map[int][]timedPuzzle, error) {
	var named []int
	for _, g := range t.games {
		if number, err := t.dayOf(g); err == nil {
			named = append(named, number)
		}
	}
	slices.Sort(named)
	stored, err := db.Readiness(ctx)
	if err != nil {
		return nil, err
	}
	var runs []store.Range
	for _, day := range stored {
		_, isNamed := slices.BinarySearch(named, day.Number)
		switch last := len(runs) - 1; {
		case !isNamed:
		case last >= 0 && runs[last].To == day.Number-1:
			runs[last].To = day.Number
		default:
			runs = append(runs, store.Range{From: day.Number, To: day.Number})
		}
	}
	released := map[int][]timedPuzzle{}
	for _, run := range runs {
		for day, err := range db.Days(ctx, run) {
			if err != nil {
				return nil, err
			}
			if day.Released {
				released[day.Number] = timedPuzzles(day)
			}
		}
	}
	return released, nil
}

func timedPuzzles(day store.Day) (puzzles []timedPuzzle) {
	for _, p := range day.Puzzles {
		slot, _ := day.Slot(p.Slot)
		puzzles = append(puzzles, timedPuzzle{results.KeyOf(p), slot.Label, results.MinSeconds(p)})
	}
	return puzzles
}

// puzzleOf takes a game that names no slot for its day's only puzzle.
func (t *Table) puzzleOf(g game, released map[int][]timedPuzzle) (timedPuzzle, error) {
	number, err := t.dayOf(g)
	if err != nil {
		return timedPuzzle{}, err
	}
	puzzles, slot := released[number], t.slots[g.slot]
	at := slices.IndexFunc(puzzles, func(p timedPuzzle) bool { return strings.EqualFold(p.key.Slot, slot) })
	if at < 0 {
		at = slices.IndexFunc(puzzles, func(p timedPuzzle) bool { return strings.EqualFold(p.label, slot) })
	}
	switch {
	case len(puzzles) == 0:
		return timedPuzzle{}, fmt.Errorf("day %d is not released", number)
	case slot == "" && len(puzzles) == 1:
		return puzzles[0], nil
	case slot == "":
		return timedPuzzle{}, fmt.Errorf("it names no slot, and day %d has several: pass --column slot=HEADER", number)
	case at < 0:
		return timedPuzzle{}, fmt.Errorf("day %d has no slot %.40q", number, slot)
	}
	return puzzles[at], nil
}
