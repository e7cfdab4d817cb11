package archive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles/format"
)

const noNumber = -1

// row is one dated puzzle: of a table, an sdk file, or another program's JSON.
type row struct {
	source string
	// written is the date as the archive has it.
	written string
	date    calendar.Date
	number  int
	slot    string
	// hint may tell the slot of a row that names none. It is a level, a key or a file's path.
	hint       string
	hintIsPath bool
	// inStandardSlot means that the row names a slot of standard puzzles, whatever else that name could mean.
	inStandardSlot bool
	// fault keeps the row from any day.
	fault error
	// lacks names a refused row that may be of the same day.
	lacks string

	puzzle extent
	// digest is of the givens and rules, or 0 if the puzzle is damaged.
	digest uint64
}

var digestSeed = maphash.MakeSeed()

// addRow takes a row with its puzzle, or with the damage that refuses its day.
func (l *Loaded) addRow(r *row, entry format.Entry, damage error) error {
	puzzle := newRowPuzzle(r, entry, damage)
	if damage == nil {
		r.digest = maphash.String(digestSeed, puzzle.Givens+puzzle.Rules)
	}
	encoded, err := json.Marshal(puzzle)
	if err != nil {
		return err
	}
	r.puzzle, err = l.spool.put(encoded)
	if err != nil {
		return err
	}
	labels := []*string{&r.written, &r.slot}
	if !r.hintIsPath { // a path is a part of the source
		labels = append(labels, &r.hint)
	}
	l.used.labels += len(r.source)
	for _, label := range labels {
		*label = strings.Clone(*label) // as a part of its line, it would keep all of that in memory
		l.used.labels += len(*label)
	}
	if r.fault != nil {
		l.used.labels += len(r.fault.Error())
	}
	l.rows = append(l.rows, r)
	l.used.puzzles++
	return l.used.check()
}

// checkDates settles the order of day and month, and refuses the rows that belong to no day.
func (l *Loaded) checkDates() error {
	var survey dates.Survey
	for _, r := range l.rows {
		survey.Add(r.written, r.source)
	}
	order, note, err := survey.Order(l.opts.Order)
	if err != nil {
		return err
	}
	if note != "" {
		l.note("%s", note)
	}
	l.opts.Order = order
	numbered := slices.ContainsFunc(l.rows, func(r *row) bool { return r.number != noNumber })
	for _, r := range l.rows {
		r.fault = cmp.Or(r.fault, r.readDate(order))
		if r.fault == nil && numbered && r.number == noNumber {
			r.fault = errors.New("it has no number, though other rows have")
		}
		if r.fault != nil {
			l.refuse(r, r.fault)
		}
	}
	markIncompleteDays(l.rows)
	l.rows = slices.DeleteFunc(l.rows, func(r *row) bool { return r.fault != nil })
	return nil
}

// markIncompleteDays keeps a day from being stored without a refused row, as no slot can be added to it later.
// That row belongs to the day of its number or date. With neither, as under a merged cell, it belongs to the row above.
func markIncompleteDays(rows []*row) {
	byNumber, byDate := map[int]string{}, map[calendar.Date]string{}
	var above *row
	for _, r := range rows {
		switch {
		case r.fault == nil:
			above = r
		case r.number != noNumber:
			byNumber[r.number] = r.source
		case r.date != calendar.Date{}:
			byDate[r.date] = r.source
		case above != nil && r.digest != 0 && (r.slot != above.slot || !r.hintIsPath && r.hint != above.hint):
			above.lacks = r.source
		}
	}
	for _, r := range rows {
		r.lacks = cmp.Or(r.lacks, byNumber[r.number], byDate[r.date])
	}
}

func (l *Loaded) refuse(r *row, why error) {
	l.RefusedRows++
	if len(l.Refused) < maxMessages {
		l.Refused = append(l.Refused, fmt.Errorf("%s is refused: %w", r.source, why))
	}
}

// readDate takes the date as it is written. The series' zone may yet move it.
func (r *row) readDate(order dates.Order) error {
	if r.written == "" {
		return errors.New("it has no date")
	}
	date, err := dates.Parse(r.written, order)
	if err != nil {
		return err
	}
	r.date = calendar.DateOf(date)
	if r.date.Sub(calendar.DateOf(time.Now())) > series.MaxDaysAhead {
		return fmt.Errorf("%.40q reads as %v, over ten years from now: write the year in full", r.written, r.date)
	}
	return nil
}

// moveToZone gives each row that is dated by an instant the date of that in a zone.
func (l *Loaded) moveToZone(zone *time.Location) {
	noted := false
	for _, r := range l.rows {
		if !strings.Contains(r.written, ":") {
			continue
		}
		midnight, _ := dates.ParseIn(r.written, l.opts.Order, zone) // readDate has checked it
		date := calendar.DateOf(midnight)
		if date != r.date && !noted {
			l.note("times are read in the series' zone, %v, so %.40q (%s) is on %v", zone, r.written, r.source, date)
			noted = true
		}
		r.date = date
	}
}

func (l *Loaded) archiveOfRows(target Target) (importer.Archive, error) {
	l.moveToZone(target.Zone)
	position, err := l.assignSlots(target)
	if err != nil {
		return importer.Archive{}, err
	}
	slices.SortStableFunc(l.rows, func(a, b *row) int {
		return cmp.Or(a.date.Sub(b.date), a.number-b.number, position[a.slot]-position[b.slot],
			cmp.Compare(a.slot, b.slot))
	})
	var issues [][]*row
	for start, end := 0, 0; start < len(l.rows); start = end {
		first := l.rows[start]
		for end < len(l.rows) && l.rows[end].date == first.date && l.rows[end].number == first.number {
			end++
		}
		issues = append(issues, l.rows[start:end])
	}
	archive := importer.Archive{Predates: true, Unnumbered: l.rows[0].number == noNumber}
	archive.Days = make([]importer.ArchivedDay, len(issues))
	for i, rows := range issues {
		archive.Days[i] = l.dayOf(rows)
	}
	return archive, nil
}

// dayOf joins the rows of one issue, which are in order of slot.
func (l *Loaded) dayOf(all []*row) importer.ArchivedDay {
	const maxSources = 12
	day := importer.ArchivedDay{Number: max(0, all[0].number), Date: all[0].date}
	var rows []*row
	var sources []string
	for i, r := range all {
		if i > 0 && r.repeats(all[i-1]) {
			l.note("%s repeats %s, and is passed over", r.source, all[i-1].source)
			continue
		}
		rows = append(rows, r)
		day.Size += r.puzzle.size
		if len(sources) < maxSources {
			sources = append(sources, r.source)
		}
	}
	day.Source = strings.Join(sources, ", ")
	day.Load = func() (importer.Contents, error) { return l.loadRows(rows) }
	return day
}

func (r *row) repeats(other *row) bool {
	return r.slot == other.slot && r.digest == other.digest && r.digest != 0
}

func (l *Loaded) loadRows(rows []*row) (importer.Contents, error) {
	var contents importer.Contents
	var faults []error
	size := 0
	for i, r := range rows {
		size += r.puzzle.size
		if size > 2*maxItem {
			return contents, fmt.Errorf("%v has %d rows, which are too long together", r.date, len(rows))
		}
		var puzzle rowPuzzle
		if _, err := l.unspool(r.puzzle, &puzzle); err != nil {
			return contents, err
		}
		if !r.inStandardSlot {
			puzzle.Damage = cmp.Or(puzzle.Damage, puzzle.Doubt)
		}
		switch {
		case r.lacks != "" && len(faults) == 0:
			faults = append(faults, fmt.Errorf("%s, which is refused, may be of the same day", r.lacks))
		case puzzle.Damage != "" && len(rows) == 1:
			faults = append(faults, errors.New(puzzle.Damage))
		case puzzle.Damage != "":
			faults = append(faults, fmt.Errorf("%s: %s", r.source, puzzle.Damage))
		case i > 0 && rows[i-1].slot == r.slot:
			faults = append(faults, fmt.Errorf("%s and %s both have a puzzle for %v in slot %.40s",
				rows[i-1].source, r.source, r.date, r.slot))
		}
		contents.Puzzles = append(contents.Puzzles, puzzle.archived(r.slot))
	}
	return contents, errors.Join(faults...)
}
