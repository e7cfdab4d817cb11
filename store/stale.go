package store

import (
	"context"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Recorded is something that an export showed, beside what it would show now.
type Recorded struct {
	Export
	// Was has no Content if the files lack something that they would now have, and Is has none for the reverse.
	Was, Is Shown
	// PageDate is the present date of the page.
	PageDate time.Time
	// Change rises with each change of a puzzle in the series.
	Change int
}

// RecordedExports returns what exports showed, by page: everything whose puzzle or date is no longer the same, and
// all of each page that is recent or promises a recent date. Is tells of the puzzle and its date alone.
func (s *Store) RecordedExports(ctx context.Context, recentSince time.Time) (changed, recent []Recorded, err error) {
	type row struct {
		Recorded
		isRecent bool
	}
	fields := func(r *row) []any {
		return append(exportFields(&r.Export),
			&r.Was.Day, &r.Was.Slot, &r.Was.Page, &r.Was.OnlySolved, &r.Was.HasSolution, &r.Was.Prize, &r.Was.Promised,
			&r.Was.Revision, &r.Was.Content, &r.Was.Date, &r.Is.Revision, &r.Is.Content, &r.Is.Date,
			&r.PageDate, &r.Change, &r.isRecent)
	}
	const isRecent = `e.job > 0 AND (e.destination, e.format, e.page) IN (SELECT * FROM recent)`
	rows, err := pg.Collect(ctx, s.conn, fields, `
		WITH recent AS (
			SELECT DISTINCT e.destination, e.format, e.page
			FROM gridpress.exports e JOIN gridpress.days d ON (d.series, d.number) = (e.series, e.page)
			WHERE e.series = $1 AND e.job > 0 AND greatest(d.date, e.promised) >= $2::date)
		SELECT `+exportColumns+`,
			e.day_number, e.slot, e.page, e.only_solved, e.has_solution,
			e.prize, coalesce(to_char(e.promised, 'YYYY-MM-DD'), ''),
			e.revision, e.content, coalesce(to_char(e.date, 'YYYY-MM-DD'), ''),
			coalesce(p.revision, 0), CASE WHEN p.slot IS NULL THEN '' ELSE gridpress.content_of(p, e.only_solved) END,
			CASE WHEN e.date IS NULL THEN '' ELSE to_char(d.date, 'YYYY-MM-DD') END,
			page.date, coalesce(h.id, 0), `+isRecent+`
		FROM gridpress.exports e
		JOIN gridpress.days d ON (d.series, d.number) = (e.series, e.day_number)
		JOIN gridpress.days page ON (page.series, page.number) = (e.series, e.page)
		LEFT JOIN gridpress.export_jobs j ON j.id = e.job
		LEFT JOIN gridpress.puzzles p ON (p.series, p.day_number, p.slot) = (e.series, e.day_number, e.slot)
		LEFT JOIN (SELECT day_number, slot, max(id) AS id FROM gridpress.history WHERE series = $1 GROUP BY 1, 2) h
			ON (h.day_number, h.slot) = (e.day_number, e.slot)
		WHERE e.series = $1
			AND (`+isRecent+` OR e.date <> d.date OR e.content <> gridpress.content_of(p, e.only_solved))
		ORDER BY e.page, e.only_solved, e.day_number, p.position, e.slot, e.destination, e.format, e.job`,
		s.series, recentSince)
	if err != nil {
		return nil, nil, fmt.Errorf("look for stale exports: %w", err)
	}
	for _, r := range rows {
		is := r.Was
		is.Revision, is.Content, is.Date = r.Is.Revision, r.Is.Content, r.Is.Date
		r.Is = is
		if r.isRecent {
			recent = append(recent, r.Recorded)
		} else {
			changed = append(changed, r.Recorded)
		}
	}
	return changed, recent, nil
}

// AcceptExport takes it that a destination has what its files would now show. A further change makes them stale again.
// It does nothing if a later export has replaced the page.
func (s *Store) AcceptExport(ctx context.Context, r Recorded) error {
	err := s.Edit(ctx, func(ctx context.Context, tx *Tx) error {
		const onPage = `(series, destination, format, page, job) = ($1, $2, $3, $4, $5)`
		exists, err := pg.Value[bool](ctx, tx.conn, `SELECT EXISTS (SELECT FROM gridpress.exports WHERE `+onPage+`)`,
			s.series, r.Destination, r.Format, r.Was.Page, r.Job)
		if err != nil || !exists {
			return err
		}
		_, err = tx.conn.Exec(ctx, `DELETE FROM gridpress.exports WHERE `+onPage+` AND (day_number, slot) = ($6, $7)`,
			s.series, r.Destination, r.Format, r.Was.Page, r.Job, r.Was.Day, r.Was.Slot)
		if err != nil || r.Is.Content == "" {
			return err
		}
		return tx.insertShown(ctx, r.Export, []Shown{r.Is})
	})
	if err != nil {
		return fmt.Errorf("dismiss the export of %v: %w", r.Was.Place, err)
	}
	return nil
}
