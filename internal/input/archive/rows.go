package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

var errNoPuzzle = errors.New("it holds no puzzle: want 81 or 36 cells")

// row is one dated puzzle of a table, or one sdk file.
type row struct {
	source string
	// name is a file's, which may tell the slot. spelt is the date as written.
	name, spelt, slot     string
	date                  calendar.Date
	number                int // or -1
	givens, title, author string
	rules                 store.Rules
	// fault keeps the row from any day. damage refuses its day, which keeps its number.
	fault, damage error
}

// detached lets go of the line that the row's texts are parts of.
func (r row) detached() row {
	r.spelt, r.slot, r.title, r.author = strings.Clone(
		r.spelt,
	), strings.Clone(
		r.slot,
	), strings.Clone(
		r.title,
	), strings.Clone(
		r.author,
	)
	return r
}

// readPuzzle takes the one puzzle of a cell or of a file.
func (r *row) readPuzzle(in io.Reader, isFile bool) {
	for entry, err := range format.Read(in) {
		damaged, isDamaged := errors.AsType[*format.PuzzleError](err)
		switch {
		case isDamaged && !isFile:
			err = errors.New(damaged.Reason)
		case errors.Is(err, format.ErrNoPuzzle):
			err = errNoPuzzle
		case err == nil && r.givens != "":
			err = errors.New("it holds more than one puzzle")
		}
		if r.damage = err; err != nil {
			return
		}
		if r.givens, r.rules = entry.Grid.String(), store.Rules(entry.Grid.RulesText()); isFile {
			r.spelt, r.title, r.author = entry.Date, entry.Title, entry.Author
		}
	}
}

// readDates dates the rows in one order of day and month, and moves those that belong to no day to Refused.
func (l *Loaded) readDates(order dates.Order) (err error) {
	if order, err = l.dateOrder(order); err != nil {
		return err
	}
	numbered := slices.ContainsFunc(l.rows, func(r row) bool { return r.number >= 0 })
	l.archive.Unnumbered, l.archive.Predates = len(l.rows) > 0 && !numbered, len(l.rows) > 0
	kept := l.rows[:0]
	for _, r := range l.rows {
		date, err := dates.Parse(r.spelt, order)
		switch r.date = calendar.DateOf(date); {
		case r.spelt == "":
			err = errors.New("it has no date")
		case r.date.Sub(calendar.DateOf(time.Now())) > series.MaxDaysAhead:
			err = fmt.Errorf("%.40q reads as %v, over ten years from now: write the year in full", r.spelt, r.date)
		case err == nil && numbered && r.number < 0:
			err = errors.New("it has no number, though other rows have")
		}
		if err = cmp.Or(r.fault, err); err != nil {
			l.Refused = append(l.Refused, fmt.Errorf("%s is refused: %w", r.source, err))
		} else {
			kept = append(kept, r)
		}
	}
	l.rows = kept
	return nil
}

// dateOrder holds the order that was asked for against the dates that have only one reading, or else goes by them.
func (l *Loaded) dateOrder(asked dates.Order) (dates.Order, error) {
	var dayFirst, monthFirst, either string
	for _, r := range l.rows {
		one, oneErr := dates.Parse(r.spelt, dates.DayFirst)
		other, otherErr := dates.Parse(r.spelt, dates.MonthFirst)
		switch example := fmt.Sprintf("%.40q (%s)", r.spelt, r.source); {
		case oneErr == nil && otherErr != nil:
			dayFirst = cmp.Or(dayFirst, example)
		case oneErr != nil && otherErr == nil:
			monthFirst = cmp.Or(monthFirst, example)
		case !one.Equal(other):
			either = cmp.Or(either, example)
		}
	}
	switch {
	case asked == dates.DayFirst && dayFirst == "" && monthFirst != "":
		return asked, fmt.Errorf("the dates cannot have the day first, as %s shows", monthFirst)
	case asked == dates.MonthFirst && monthFirst == "" && dayFirst != "":
		return asked, fmt.Errorf("the dates cannot have the month first, as %s shows", dayFirst)
	case asked != dates.Unknown || either == "":
		return asked, nil
	case dayFirst != "" && monthFirst != "":
		return asked, fmt.Errorf(
			"%s has the day first and %s the month, so for %s %w",
			dayFirst,
			monthFirst,
			either,
			dates.ErrAmbiguous,
		)
	case dayFirst != "":
		l.note("the dates are read with the day first, as in %s", dayFirst)
		return dates.DayFirst, nil
	case monthFirst != "":
		l.note("the dates are read with the month first, as in %s", monthFirst)
		return dates.MonthFirst, nil
	}
	return asked, fmt.Errorf("the date %s: %w", either, dates.ErrAmbiguous)
}

// Archive returns the days for a series with those slots. A row that names no slot goes into the given one,
// the one in its file's name, or the only one.
func (l *Loaded) Archive(slots []pipeline.Slot, given string) (importer.Archive, error) {
	position := map[string]int{}
	for i := range l.rows {
		r := &l.rows[i]
		if r.slot = cmp.Or(r.slot, given, slotInName(slots, r.name)); r.slot == "" && len(slots) > 1 {
			return l.archive, fmt.Errorf("%s names no slot, and the series has several", r.source)
		}
		at := slices.IndexFunc(slots, func(s pipeline.Slot) bool {
			return r.slot == "" || strings.EqualFold(s.Name, strings.ReplaceAll(r.slot, " ", "-")) ||
				strings.EqualFold(s.Label, r.slot)
		})
		if at >= 0 {
			r.slot, position[slots[at].Name] = slots[at].Name, at
		} else if r.slot = strings.ToLower(r.slot); position[r.slot] == 0 {
			l.note(
				"the series has no slot %.40q now; its puzzles are stored under that name, from %s on",
				r.slot,
				r.source,
			)
			position[r.slot] = len(slots)
		}
	}
	slices.SortStableFunc(l.rows, func(a, b row) int {
		return cmp.Or(
			a.date.Sub(b.date),
			a.number-b.number,
			position[a.slot]-position[b.slot],
			cmp.Compare(a.slot, b.slot),
		)
	})
	archive := l.archive
	for from, to := 0, 0; from < len(l.rows); from = to {
		for to < len(l.rows) && l.rows[to].date == l.rows[from].date && l.rows[to].number == l.rows[from].number {
			to++
		}
		archive.Days = append(archive.Days, l.dayOf(l.rows[from:to]))
	}
	return archive, nil
}

// slotInName returns the longest name of a slot that stands among a file name's words, or "".
func slotInName(slots []pipeline.Slot, name string) (found string) {
	words := func(text string) string {
		return " " + strings.Join(word.FindAllString(strings.ToLower(text), -1), " ") + " "
	}
	for _, slot := range slots {
		if name != "" && len(slot.Name) > len(found) && strings.Contains(words(name), words(slot.Name)) {
			found = slot.Name
		}
	}
	return found
}

// dayOf joins the rows of one issue, which are in order of slot.
func (l *Loaded) dayOf(rows []row) importer.ArchivedDay {
	day := importer.ArchivedDay{Number: max(0, rows[0].number), Date: rows[0].date}
	var sources []string
	var faults []error
	for i, r := range rows {
		switch again := i > 0 && rows[i-1].slot == r.slot; {
		case r.damage != nil && len(rows) == 1:
			faults = append(faults, r.damage)
		case r.damage != nil:
			faults = append(faults, fmt.Errorf("%s: %w", r.source, r.damage))
		case again && rows[i-1].givens == r.givens && rows[i-1].rules == r.rules:
			l.note("%s repeats %s, and is passed over", r.source, rows[i-1].source)
			continue
		case again:
			faults = append(
				faults,
				fmt.Errorf(
					"%s and %s both have a puzzle for %v in slot %.40s",
					rows[i-1].source,
					r.source,
					r.date,
					r.slot,
				),
			)
		}
		sources = append(sources, r.source)
		day.Puzzles = append(
			day.Puzzles,
			importer.ArchivedPuzzle{Slot: r.slot, Givens: r.givens, Rules: r.rules, Title: r.title, Author: r.author},
		)
	}
	day.Source, day.Err = strings.Join(sources, ", "), errors.Join(faults...)
	return day
}
