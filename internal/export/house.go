package export

import (
	"cmp"
	"crypto/sha256"
	"math/rand/v2"
	"slices"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// openHouse returns a series' style as far as an export uses it, once it is sure that it can be printed.
func openHouse(settings series.Settings, opts Options) (house print.House, err error) {
	house = print.House{
		Masthead: cmp.Or(settings.Print.Masthead, settings.Title), Copyright: settings.Player.Copyright,
		Language: settings.Player.Catalogues()[cmp.Or(settings.Print.Language, "en")],
	}
	if settings.Print.Font != "" && opts.Format.spec().drawn {
		err = house.OpenFont(settings.Print.Font)
	}
	if err == nil && opts.IsBooklet() {
		if err = house.CheckLanguage(); err != nil {
			house.Close()
		}
	}
	return house, err
}

// entryCells returns the cells that a prize shades. Where it gives only a count, they are empty ones, in rows and columns
// of their own while there are any, and the same for a puzzle in every export.
func entryCells(prize series.Prize, givens puzzles.Grid) (cells []int) {
	shape := givens.Shape()
	for _, cell := range prize.Cells {
		if min(cell.Row, cell.Col) >= 1 &&
			max(cell.Row, cell.Col) <= shape.Size() { // the slot may once have had another size
			cells = append(cells, shape.Index(cell))
		}
	}
	if prize.Count == 0 {
		return cells
	}
	// ChaCha8's stream is specified, so no release of Go moves the cells between a puzzle and its solution.
	random, lots := rand.NewChaCha8(sha256.Sum256([]byte(givens.String()+givens.RulesText()))), map[int]uint64{}
	var empty []int
	for cell := range shape.Cells() {
		if lots[cell] = random.Uint64(); givens.At(cell) == 0 {
			empty = append(empty, cell)
		}
	}
	slices.SortFunc(empty, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	for len(cells) < prize.Count && len(empty) > 0 {
		i := max(0, slices.IndexFunc(empty, func(a int) bool {
			return !slices.ContainsFunc(cells, func(b int) bool {
				return shape.Cell(a).Row == shape.Cell(b).Row || shape.Cell(a).Col == shape.Cell(b).Col
			})
		}))
		cells, empty = append(cells, empty[i]), slices.Delete(empty, i, i+1)
	}
	slices.Sort(cells)
	return cells
}
