package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// ErrSectionChanged means that another process has given a section other settings.
var ErrSectionChanged = errors.New("another run has changed the section meanwhile: run it again, with one config")

// writePacks sends statements as one transaction, which no other writer of packs or days overlaps.
func (s *Store) writePacks(ctx context.Context, queue func(*pgx.Batch)) error {
	return s.writing(ctx, func(ctx context.Context) error {
		var batch pgx.Batch
		batch.Queue(`SELECT gridpress.hold_packs()`)
		queue(&batch)
		return s.conn.DB.SendBatch(ctx, &batch).Close()
	})
}

// SavePack stores a pack's title and the slots and counts of the sections that it lists; any others follow them.
// A section whose slot changes loses the puzzles that wait for an id, and no other.
func (s *Store) SavePack(ctx context.Context, pack Pack) error {
	err := s.writePacks(ctx, func(batch *pgx.Batch) {
		batch.Queue(`INSERT INTO gridpress.packs VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET title = $2`,
			pack.Name, pack.Title)
		batch.Queue(`
			UPDATE gridpress.pack_sections s SET position = $2::integer + ranked.position
			FROM (SELECT name, row_number() OVER (ORDER BY position) AS position
				FROM gridpress.pack_sections WHERE pack = $1) ranked
			WHERE (s.pack, s.name) = ($1, ranked.name)`, pack.Name, len(pack.Sections))
		for i, section := range pack.Sections {
			batch.Queue(`
				DELETE FROM gridpress.pack_puzzles p USING gridpress.pack_sections s
				WHERE (s.pack, s.name) = ($1, $2) AND (p.pack, p.section) = ($1, $2) AND p.number IS NULL
					AND s.slot - 'label' <> $3::jsonb - 'label'`, pack.Name, section.Name, section.Slot)
			batch.Queue(`
				INSERT INTO gridpress.pack_sections (pack, name, slot, position, wanted) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (pack, name) DO UPDATE SET slot = $3, position = $4, wanted = $5`,
				pack.Name, section.Name, section.Slot, i+1, section.Wanted)
		}
	})
	if pg.Violated(err) == "pack_ids_differ" {
		return fmt.Errorf("a section of the pack %s would have the ids of a stored one: give it another name",
			pack.Name)
	} else if err != nil {
		return fmt.Errorf("store the pack %s: %w", pack.Name, err)
	}
	return nil
}

// packColumns are those that a PackPuzzle fills.
const packColumns = `pack, section, size, givens, solution, fingerprint, variant, rules, ladder, level, techniques, effort,
	effort_model, rating, recipe`

// AddToSection stores as many of the entries as a section still wants, leaving out repeats and any that are easier than
// its last puzzle. They wait for OrderSection. It returns how many it took, and how many the section then holds in all.
func (s *Store) AddToSection(ctx context.Context, section Section, entries []Entry) (taken, held int, err error) {
	rows := make([]PackPuzzle, len(entries))
	for i, entry := range entries {
		rows[i].PackPlace = PackPlace{Pack: section.Pack, Section: section.Name}
		rows[i].Puzzle, err = entry.In(section.Slot)
		if err != nil {
			return 0, 0, err
		}
	}
	unchanged := false
	err = s.writePacks(ctx, func(batch *pgx.Batch) {
		batch.Queue(`
			WITH section AS (
				SELECT count(*) AS held, coalesce(max(effort) FILTER (WHERE number IS NOT NULL), 0) AS last_effort,
					EXISTS (SELECT FROM gridpress.pack_sections
						WHERE (pack, name) = ($1, $2) AND slot - 'label' = $3::jsonb - 'label') AS unchanged
				FROM gridpress.pack_puzzles WHERE (pack, section) = ($1, $2)
			), taken AS (
				INSERT INTO gridpress.pack_puzzles (`+packColumns+`)
				SELECT `+packColumns+` FROM jsonb_populate_recordset(NULL::gridpress.pack_puzzles, $5::jsonb) p
				WHERE (SELECT unchanged FROM section) AND p.effort >= (SELECT last_effort FROM section)
					AND NOT EXISTS (SELECT FROM gridpress.day_twins(p.size, p.fingerprint, p.givens, p.rules))
				LIMIT greatest(0, $4::integer - (SELECT held FROM section))
				ON CONFLICT DO NOTHING RETURNING key)
			SELECT (SELECT count(*) FROM taken), held, unchanged FROM section`,
			section.Pack, section.Name, section.Slot, section.Wanted, rows,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&taken, &held, &unchanged) })
	})
	switch {
	case err != nil:
		return 0, 0, fmt.Errorf("store puzzles in the pack %s: %w", section.Pack, err)
	case !unchanged:
		return 0, 0, ErrSectionChanged
	}
	return taken, held + taken, nil
}

// OrderSection gives the waiting puzzles the next ids, easiest first, as far as the section's count.
// It returns how many puzzles then have one.
func (s *Store) OrderSection(ctx context.Context, section Section) (count int, err error) {
	const counting = `SELECT count(number) FROM gridpress.pack_puzzles WHERE (pack, section) = ($1, $2)`
	err = s.writePacks(ctx, func(batch *pgx.Batch) {
		batch.Queue(`
			UPDATE gridpress.pack_puzzles p SET number = next.number
			FROM (SELECT key, (`+counting+`) + row_number() OVER (ORDER BY effort, key) AS number
				FROM gridpress.pack_puzzles WHERE (pack, section) = ($1, $2) AND number IS NULL) next
			WHERE p.key = next.key AND next.number <= $3::integer`, section.Pack, section.Name, section.Wanted)
		batch.Queue(counting, section.Pack, section.Name).QueryRow(func(row pgx.Row) error { return row.Scan(&count) })
	})
	if err != nil {
		return 0, fmt.Errorf("put the pack %s in order: %w", section.Pack, err)
	}
	return count, nil
}
