package archive

import (
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/cmd/internal/export"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// ForPrint returns a stored day as package export takes it.
func ForPrint(day store.Day) (export.Day, error) {
	printed := export.Day{Number: day.Number, Date: day.Date}
	for _, p := range day.Puzzles {
		givens, givensErr := puzzles.ParseGrid(p.Givens)
		solution, solutionErr := puzzles.ParseGrid(p.Solution)
		if err := errors.Join(givensErr, solutionErr); err != nil {
			return export.Day{}, fmt.Errorf("day %d %s is damaged; run `gridpress audit`: %w", day.Number, p.Slot, err)
		}
		printed.Puzzles = append(printed.Puzzles, export.Puzzle{
			Slot: p.Slot, Label: p.Label, Title: p.Title, Author: p.Author, Level: p.Level, Givens: givens, Solution: solution,
		})
	}
	return printed, nil
}
