package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// dayPrinter prints days as they come: as JSON Lines, or as a table with a column for each slot.
type dayPrinter struct {
	*app
	asJSON  bool
	printed int
	// slots heads the columns. A day with other slots starts a new header.
	slots            []string
	waived, variants bool
}

func (p *dayPrinter) add(day store.Day) error {
	p.printed++
	if p.asJSON {
		return p.printJSON(fromstore.EditorDay(day))
	}
	var slots, cells []string
	for _, slot := range day.Slots {
		slots, cells = append(slots, plain(slot.Name)), append(cells, p.cell(day, slot.Name))
	}
	text := ""
	if !slices.Equal(slots, p.slots) {
		if p.slots != nil {
			text = "\n"
		}
		p.slots = slots
		text += p.row("DAY", "DATE", "STATE", slots, "STAMP")
	}
	state := day.State()
	if day.Locked {
		state += " locked"
	}
	return p.print(
		text + p.row(fmt.Sprint(day.Number), day.Date.Format("Mon "+time.DateOnly), state, cells, day.Stamp()),
	)
}

func (p *dayPrinter) row(number, date, state string, cells []string, stamp string) string {
	row := fmt.Sprintf("%5s  %-14s  %-15s", number, date, state)
	for i, cell := range cells {
		row += fmt.Sprintf("  %-*s", max(len("22/15.0"), len([]rune(p.slots[i]))), cell)
	}
	return row + "  " + stamp + "\n"
}

func (p *dayPrinter) cell(day store.Day, slot string) string {
	puzzle, ok := day.Puzzle(slot)
	if !ok {
		return "MISSING"
	}
	cell := fmt.Sprintf("%d/%.1f", puzzle.Clues(), puzzle.Effort)
	p.variants = p.variants || puzzle.Rules != ""
	if puzzle.Waivers != (store.Waivers{}) {
		p.waived = true
		cell += "*"
	}
	return cell
}

// finish explains the table.
func (p *dayPrinter) finish() error {
	if p.asJSON || p.printed == 0 {
		return nil
	}
	legend := []string{"Each puzzle: clues/minutes of effort."}
	if p.variants {
		legend = append(legend, "A variant's effort only orders its kind.")
	}
	if p.waived {
		legend = append(legend, "* A waived repeat, or not its slot's level.")
	}
	return p.print("\n" + strings.Join(legend, " ") + "\n")
}

// printDays prints days that are in hand.
func (a *app) printDays(days []store.Day, asJSON bool) error {
	printer := dayPrinter{app: a, asJSON: asJSON}
	for _, day := range days {
		if err := printer.add(day); err != nil {
			return err
		}
	}
	return printer.finish()
}

// printSpan prints the stored days of a span, all of them or those that keep accepts, and counts them.
func (s *session) printSpan(
	ctx context.Context,
	span calendar.Span,
	asJSON bool,
	keep func(number int) bool,
) (int, error) {
	printer := dayPrinter{app: s.app, asJSON: asJSON}
	for day, err := range s.store.Days(ctx, store.Range(span)) {
		if err == nil && (keep == nil || keep(day.Number)) {
			err = printer.add(day)
		}
		if err != nil {
			return 0, err
		}
	}
	return printer.printed, printer.finish()
}
