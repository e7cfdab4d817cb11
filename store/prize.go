package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/entry"
)

// isPinned is the condition that a puzzle p of a day d may be in someone's hands, so that its entry cells must stay.
const isPinned = `(d.locked OR ` + isReleased + ` OR ` + isImminent + ` OR EXISTS (
	SELECT FROM gridpress.exports e WHERE (e.series, e.day_number, e.slot) = (p.series, p.day_number, p.slot)
		AND e.content = gridpress.content_of(p, e.only_solved)))`

// prizeUnder returns the prize that a puzzle should have, given its slot's. A pinned puzzle keeps its cells.
func (p Puzzle) prizeUnder(slot series.Prize, pinned bool) series.Prize {
	hasCells := len(p.Prize.Cells) > 0
	switch {
	case slot.IsZero() && pinned:
		return p.Prize
	case hasCells && pinned, hasCells && slot.Count == len(p.Prize.Cells) && p.Prize.Count > 0:
		return series.Prize{Cells: p.Prize.Cells, Count: p.Prize.Count, Instructions: slot.Instructions}
	case slot.Count > 0:
		slot.Cells = p.chooseEntryCells(slot.Count)
		return slot
	}
	// The slot may once have had another size.
	slot.Cells = slices.DeleteFunc(slices.Clone(slot.Cells), func(cell puzzles.Cell) bool {
		return min(cell.Row, cell.Col) < 1 || max(cell.Row, cell.Col) > p.Shape.Size()
	})
	return slot
}

func (p Puzzle) chooseEntryCells(count int) (cells []puzzles.Cell) {
	givens, _, err := p.Grids()
	if err != nil {
		return nil // a damaged row is the audit's to report
	}
	var indexes []int
	if p.CellsByLot {
		indexes = entry.CellsByLot(givens, count)
	} else {
		indexes = entry.Cells(givens, p.Ladder, count)
	}
	for _, index := range indexes {
		cells = append(cells, givens.Shape().Cell(index))
	}
	return cells
}

// storedPrizes returns the prizes of the stored settings or, if there are none, of those that are about to be stored.
func (l link) storedPrizes(ctx context.Context, coming json.RawMessage) (map[string]series.Prize, error) {
	return pg.Value[map[string]series.Prize](ctx, l.conn, `
		SELECT coalesce(settings #> '{print,prizes}', '{}')
		FROM coalesce((SELECT settings FROM gridpress.calendar WHERE series = $1), $2) settings`,
		l.series, []byte(coming))
}

// givePrizes is for puzzles that replace others. One that has been in its place before gets its old cells back.
func (l link) givePrizes(ctx context.Context, rows []Puzzle) error {
	prizes, err := l.storedPrizes(ctx, nil)
	if err != nil {
		return err
	}
	for i, row := range rows {
		if prizes[row.Slot].IsZero() {
			continue
		}
		before, err := pg.Value[Puzzle](ctx, l.conn, `
			SELECT previous FROM gridpress.history
			WHERE (series, day_number, slot, previous ->> 'givens', previous ->> 'solution') = ($1, $2, $3, $4, $5)
			ORDER BY id DESC LIMIT 1`, l.series, row.Day, row.Slot, row.Givens, row.Solution)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		row.Prize, row.CellsByLot = before.Prize, before.CellsByLot
		rows[i].Prize = row.prizeUnder(prizes[row.Slot], true)
	}
	return nil
}

// SetPrizes brings the stored puzzles into line with their slots' prizes. A puzzle that is locked, exported or
// released keeps the entry cells that it has. Most calls change nothing, and those take no lock.
func (s *Store) SetPrizes(ctx context.Context, prizes map[string]series.Prize) error {
	const atOnce = 200
	changes, err := s.prizeChanges(ctx, prizes)
	if err != nil {
		return fmt.Errorf("read the prizes: %w", err)
	}
	for some := range slices.Chunk(changes, atOnce) {
		err := s.Edit(ctx, func(ctx context.Context, tx *Tx) error {
			// The cells were chosen outside the lock, so pass over a puzzle that has changed or been pinned since.
			_, err := tx.conn.Exec(ctx, `
				UPDATE gridpress.puzzles p SET prize = nullif(c.prize, '{}')
				FROM gridpress.days d,
					jsonb_to_recordset($2) c (day integer, slot text, revision integer, pinned boolean, prize jsonb)
				WHERE (p.series, p.day_number, p.slot, p.revision) = ($1, c.day, c.slot, c.revision)
					AND (d.series, d.number) = (p.series, p.day_number)
					AND (c.pinned OR p.prize IS NULL OR NOT `+isPinned+`)`, s.series, some)
			return err
		})
		if err != nil {
			return fmt.Errorf("store the prizes: %w", err)
		}
	}
	return nil
}

type prizeChange struct {
	Day      int          `json:"day"`
	Slot     string       `json:"slot"`
	Revision int          `json:"revision"`
	Pinned   bool         `json:"pinned"`
	Prize    series.Prize `json:"prize"`
}

func (l link) prizeChanges(ctx context.Context, prizes map[string]series.Prize) (changes []prizeChange, err error) {
	type candidate struct {
		Puzzle
		pinned bool
	}
	// The last condition passes over the many old puzzles that can need nothing.
	candidates, err := pg.Collect(ctx, l.conn, func(c *candidate) []any { return []any{&c.Puzzle, &c.pinned} }, `
		SELECT to_jsonb(p), `+isPinned+`
		FROM gridpress.puzzles p JOIN gridpress.days d ON (d.series, d.number) = (p.series, p.day_number)
		WHERE p.series = $1 AND (p.slot = ANY ($2) OR p.prize IS NOT NULL) AND NOT coalesce(
			`+isReleased+` AND p.prize ? 'cells'
			AND p.prize -> 'instructions' IS NOT DISTINCT FROM $3::jsonb -> p.slot -> 'instructions', false)`,
		l.series, slices.Collect(maps.Keys(prizes)), prizes)
	for _, c := range candidates {
		if prize := c.prizeUnder(prizes[c.Slot], c.pinned); !prize.Equal(c.Prize) {
			changes = append(changes, prizeChange{c.Day, c.Slot, c.Revision, c.pinned, prize})
		}
	}
	return changes, err
}

// upgradePrizes stores the cells of puzzles from before cells were stored, by the config or else the stored settings.
func (s *Store) upgradePrizes(ctx context.Context, configured []series.Settings) error {
	records, err := s.AllSeries(ctx)
	if err != nil {
		return err
	}
	for _, record := range records {
		one := s.Series(record.Name)
		prizes, err := one.storedPrizes(ctx, nil)
		if err != nil {
			return err
		}
		for _, settings := range configured {
			if settings.Name == record.Name && settings.Origin == series.FromFile {
				prizes = settings.Print.Prizes
			}
		}
		if err := one.SetPrizes(ctx, prizes); err != nil {
			return err
		}
	}
	return nil
}
