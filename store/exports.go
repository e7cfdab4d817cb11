package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"
	"unique"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Export is a set of files that has gone out. A later one to the same destination, in the same format, takes its place.
type Export struct {
	Destination, Format, Editor string
	// Dated means that the files show their days' dates.
	Dated bool

	puzzles []exportedPuzzle
}

// exportedPuzzle is small, as an export may hold decades of them.
type exportedPuzzle struct {
	slot          unique.Handle[string]
	content       [8]byte
	date          int64
	day, revision int32
	onlySolved    bool
}

// MarshalJSON gives the table's columns.
func (p exportedPuzzle) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{
		"day_number":  p.day,
		"slot":        p.slot.Value(),
		"revision":    p.revision,
		"content":     hex.EncodeToString(p.content[:]),
		"date":        time.Unix(p.date, 0).UTC().Format(time.DateOnly),
		"only_solved": p.onlySolved,
	})
}

// contentOfP is what Export.Add works out, for a puzzle p. A restored puzzle has a new revision, and its old content.
const contentOfP = `left(encode(sha256(convert_to(concat_ws(E'\n', p.givens, p.solution, p.fingerprint, p.label, p.title, p.author), 'UTF8')), 'hex'), 16)`

// Add notes puzzles of a day as they were read for the files.
func (e *Export) Add(day Day, puzzles ...Puzzle) { e.add(day, puzzles, false) }

// AddSolved is Add for puzzles of which the files have only the solutions. That mends no stale export of the puzzles themselves.
func (e *Export) AddSolved(day Day, puzzles ...Puzzle) { e.add(day, puzzles, true) }

func (e *Export) add(day Day, puzzles []Puzzle, onlySolved bool) {
	for _, p := range puzzles {
		sum := sha256.Sum256(
			fmt.Appendf(nil, "%s\n%s\n%d\n%s\n%s\n%s", p.Givens, p.Solution, p.Fingerprint, p.Label, p.Title, p.Author),
		)
		e.puzzles = append(
			e.puzzles,
			exportedPuzzle{
				unique.Make(p.Slot),
				[8]byte(sum[:8]),
				day.Date.Unix(),
				int32(day.Number),
				int32(p.Revision),
				onlySolved,
			},
		)
	}
}

// RecordExport remembers an export. It forgets any slot that the destination had, and that those days have since lost.
func (s *Store) RecordExport(ctx context.Context, e Export) error {
	const atOnce = 2000
	for some := range slices.Chunk(e.puzzles, atOnce) {
		rows, _ := json.Marshal(some) // plain values
		if _, err := s.conn.Exec(ctx, `
			WITH sent AS (
				SELECT DISTINCT ON (day_number, slot) * FROM jsonb_populate_recordset(NULL::gridpress.exports, $6::jsonb) ORDER BY day_number, slot, only_solved),
			lost AS (
				DELETE FROM gridpress.exports e WHERE (series, destination, format) = ($1, $2, $3)
				AND day_number IN (SELECT day_number FROM sent WHERE NOT only_solved) AND (day_number, slot) NOT IN (SELECT day_number, slot FROM sent)
				AND NOT EXISTS (SELECT FROM gridpress.puzzles p WHERE (p.series, p.day_number, p.slot) = ($1, e.day_number, e.slot)))
			INSERT INTO gridpress.exports AS e (series, day_number, slot, destination, format, revision, content, date, only_solved, editor)
			SELECT $1, day_number, slot, $2, $3, revision, content, CASE WHEN $5 THEN date END, only_solved, $4 FROM sent
			ON CONFLICT (series, day_number, slot, destination, format) DO UPDATE SET (revision, content, date, only_solved, editor, exported_at) =
				(excluded.revision, excluded.content, excluded.date, excluded.only_solved, excluded.editor, excluded.exported_at)
			WHERE e.only_solved OR NOT excluded.only_solved`,
			s.series, e.Destination, e.Format, e.Editor, e.Dated, string(rows)); err != nil {
			return err
		}
	}
	return nil
}

// Stale is an exported puzzle that has since changed, moved to another date, or lost its slot.
type Stale struct {
	Place
	Destination, Format, Editor string
	ExportedAt                  time.Time
	// Exported is the revision in the files. Revision is the present one, or 0 if the slot has gone.
	Exported, Revision int
	// Date is the day's present one. Moved means that nothing else differs.
	Date  time.Time
	Moved bool
	// Change rises with each change of a puzzle in the series.
	Change int

	content string
}

// Stamp is a short name for exactly this export against exactly this change.
func (s Stale) Stamp() string {
	sum := sha256.Sum256(
		fmt.Appendf(nil, "%d %q %q %q %d %d", s.Day, s.Slot, s.Destination, s.Format, s.Revision, s.Date.Unix()),
	)
	return hex.EncodeToString(sum[:6])
}

// StaleExports lists them by day, slot and destination.
func (s *Store) StaleExports(ctx context.Context) ([]Stale, error) {
	stale, err := pg.Collect(ctx, s.conn, func(s *Stale) []any {
		return []any{
			&s.Day,
			&s.Slot,
			&s.Destination,
			&s.Format,
			&s.Editor,
			&s.ExportedAt,
			&s.Exported,
			&s.Revision,
			&s.Date,
			&s.content,
			&s.Moved,
			&s.Change,
		}
	}, `
		SELECT e.day_number, e.slot, e.destination, e.format, e.editor, e.exported_at, e.revision, coalesce(p.revision, 0), d.date,
			`+contentOfP+`, e.content = `+contentOfP+`,
			(SELECT coalesce(max(id), 0) FROM gridpress.history h WHERE (h.series, h.day_number, h.slot) = ($1, e.day_number, e.slot))
		FROM gridpress.exports e JOIN gridpress.days d ON (d.series, d.number) = (e.series, e.day_number)
		LEFT JOIN gridpress.puzzles p ON (p.series, p.day_number, p.slot) = (e.series, e.day_number, e.slot)
		WHERE e.series = $1 AND (e.date <> d.date OR e.content <> `+contentOfP+`)
		ORDER BY e.day_number, p.position, e.slot, e.destination, e.format`, s.series)
	if err != nil {
		return nil, fmt.Errorf("look for stale exports: %w", err)
	}
	return stale, nil
}

// DismissStale takes it that the destinations have the puzzles as they were when listed. A further change makes them stale again.
func (s *Store) DismissStale(ctx context.Context, stale ...Stale) error {
	for _, one := range stale {
		if _, err := s.conn.Exec(
			ctx,
			`
			UPDATE gridpress.exports SET revision = $6, content = $7, date = CASE WHEN date IS NOT NULL THEN $8::date END
			WHERE (series, day_number, slot, destination, format) = ($1, $2, $3, $4, $5) AND exported_at = $9`,
			s.series,
			one.Day,
			one.Slot,
			one.Destination,
			one.Format,
			one.Revision,
			one.content,
			one.Date,
			one.ExportedAt,
		); err != nil {
			return fmt.Errorf("dismiss the export of %v: %w", one.Place, err)
		}
	}
	return nil
}

// Reason says in one word why an export is stale: changed, moved or removed.
func (s Stale) Reason() string {
	switch {
	case s.Revision == 0:
		return "removed"
	case s.Moved:
		return "moved"
	}
	return "changed"
}

// Describe words a stale export for an editor.
func (s Stale) Describe() string {
	why := map[string]string{"removed": "has been removed", "moved": "has moved to another date", "changed": "has changed"}[s.Reason()]
	return fmt.Sprintf("%v %s since it went as %s to %s", s.Place, why, s.Format, s.Destination)
}

// StaleDays returns each day of a list once.
func StaleDays(stale []Stale) (numbers []int) {
	for _, s := range stale {
		numbers = append(numbers, s.Day)
	}
	return slices.Compact(numbers)
}
