package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Export is one run of an export: for whom it was, and how it was made.
type Export struct {
	// Job numbers it. It is 0 for an export of which only the puzzles were recorded, and which has no Days or Request.
	Job int64
	// Destination is the client's name, or else the path.
	Destination, Format, Editor string
	ExportedAt                  time.Time
	Days                        Range
	// Request is all that it takes to make the files again, in the exporter's own terms.
	Request json.RawMessage
}

// Shown is one thing that an export's files show: a puzzle, or its solution at the foot of a later day.
// It is small, as an export may hold decades of them.
type Shown struct {
	Place
	// Page is the day on whose page it stands.
	Page, Revision int
	OnlySolved     bool
	// HasSolution means that the files have the puzzle together with its solution.
	HasSolution bool
	// Content is a digest of the puzzle, and Prize of its entry cells and instructions, where those are shown.
	Content, Prize string
	// Date is the puzzle's, and Promised the one given for its solution. Each is "" if the files do not show it.
	Date, Promised string
}

// NewShown describes a puzzle as it stands on a day's page, without its dates and its prize.
func NewShown(p Puzzle, page int) Shown {
	onlySolved := page != p.Day
	return Shown{
		Place: Place{p.Day, p.Slot}, Page: page, Revision: p.Revision, OnlySolved: onlySolved,
		Content: contentOf(p, onlySolved),
	}
}

// contentOf is the twin of gridpress.content_of in SQL.
func contentOf(p Puzzle, onlySolved bool) string {
	shown := fmt.Sprintf("%s\n%s\n%d\n%s", p.Givens, p.Solution, p.Fingerprint, p.Label)
	if !onlySolved {
		shown += "\n" + p.Title + "\n" + p.Author
	}
	return digest(shown)
}

// PrizeDigest is what Shown.Prize holds of a puzzle: "" if it is no prize.
func (p Puzzle) PrizeDigest() string {
	if p.Prize.IsZero() {
		return ""
	}
	return digest(fmt.Sprint(p.Prize.Cells, p.Prize.Instructions))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Replaces says which earlier exports to the same destination, in the same format, a new one takes the place of.
type Replaces struct {
	// Slots are the only ones that it replaces, if any are named.
	Slots []string
	// Whole means that its pages do not stand alone, as a book's do not. It then replaces only exports that lie
	// within its days.
	Whole bool
}

// RecordExport remembers what an export shows, and forgets what the pages that it replaces showed.
func (s *Store) RecordExport(ctx context.Context, e Export, shown []Shown, replaces Replaces) error {
	var pages []int
	for _, one := range shown {
		pages = append(pages, one.Page)
	}
	return s.Edit(ctx, func(ctx context.Context, tx *Tx) error {
		if err := tx.forgetPages(ctx, e, slices.Compact(pages), replaces); err != nil {
			return err
		}
		err := tx.tx.QueryRow(ctx, `
			INSERT INTO gridpress.export_jobs (series, first_day, last_day, request) VALUES ($1, $2, $3, $4)
			RETURNING id, statement_timestamp()`,
			s.series, e.Days.From, e.Days.To, e.Request).Scan(&e.Job, &e.ExportedAt)
		if err != nil {
			return err
		}
		if err := tx.insertShown(ctx, e, shown); err != nil {
			return err
		}
		// A foot whose page is not known is mended by any export that solves the same puzzle.
		_, err = tx.conn.Exec(ctx, `
			DELETE FROM gridpress.exports old USING gridpress.exports e
			WHERE e.job = $1 AND old.job = 0 AND old.only_solved AND old.page = old.day_number AND e.only_solved
				AND (old.series, old.day_number, old.slot, old.destination, old.format)
					= (e.series, e.day_number, e.slot, e.destination, e.format)`, e.Job)
		if err != nil {
			return err
		}
		_, err = tx.conn.Exec(ctx, `
			DELETE FROM gridpress.export_jobs j
			WHERE series = $1 AND NOT EXISTS (SELECT FROM gridpress.exports WHERE job = j.id)`, s.series)
		return err
	})
}

// forgetPages also forgets a slot that the export does not take, if its day has lost it.
func (l link) forgetPages(ctx context.Context, e Export, pages []int, replaces Replaces) error {
	_, err := l.conn.Exec(ctx, `
		DELETE FROM gridpress.exports e
		WHERE (series, destination, format) = ($1, $2, $3) AND page = ANY ($4)
			AND (coalesce(slot = ANY (nullif($5::text[], '{}')), true) OR NOT EXISTS (
				SELECT FROM gridpress.puzzles p WHERE (p.series, p.day_number, p.slot) = ($1, e.day_number, e.slot)))
			AND NOT ($6 AND EXISTS (
				SELECT FROM gridpress.export_jobs j WHERE j.id = e.job AND (first_day < $7 OR last_day > $8)))`,
		l.series, e.Destination, e.Format, pages, replaces.Slots, replaces.Whole, e.Days.From, e.Days.To)
	return err
}

func (l link) insertShown(ctx context.Context, e Export, shown []Shown) error {
	const atOnce = 2000
	for some := range slices.Chunk(shown, atOnce) {
		_, err := l.conn.Exec(ctx, `
			INSERT INTO gridpress.exports (series, destination, format, editor, exported_at, job,
				day_number, slot, page, revision, only_solved, has_solution, content, prize, date, promised)
			SELECT $1, $2, $3, $4, $5, $6, "Day", "Slot", "Page", "Revision", "OnlySolved", "HasSolution",
				"Content", "Prize", nullif("Date", '')::date, nullif("Promised", '')::date
			FROM jsonb_to_recordset($7) s ("Day" integer, "Slot" text, "Page" integer, "Revision" integer,
				"OnlySolved" boolean, "HasSolution" boolean, "Content" text, "Prize" text, "Date" text, "Promised" text)
			ON CONFLICT DO NOTHING`,
			l.series, e.Destination, e.Format, e.Editor, e.ExportedAt, e.Job, some)
		if err != nil {
			return err
		}
	}
	return nil
}

// ExportOf returns the export that a job made, or ErrNotFound once later ones have replaced all of it.
func (s *Store) ExportOf(ctx context.Context, job int64) (Export, error) {
	return pg.First(pg.Collect(ctx, s.conn, exportFields, `
		SELECT `+exportColumns+` FROM gridpress.exports e JOIN gridpress.export_jobs j ON j.id = e.job
		WHERE e.series = $1 AND e.job = $2 LIMIT 1`, s.series, job))
}

// Clients lists the names that exports have been made for, the latest first.
func (s *Store) Clients(ctx context.Context) ([]string, error) {
	return pg.Column[string](ctx, s.conn, `
		SELECT request ->> 'client' FROM gridpress.export_jobs WHERE series = $1 AND request ? 'client'
		GROUP BY 1 ORDER BY max(id) DESC LIMIT 50`, s.series)
}

// exportColumns are of an export e and its job j.
const exportColumns = `e.job, e.destination, e.format, e.editor, e.exported_at,
	coalesce(j.first_day, 0), coalesce(j.last_day, 0), j.request`

func exportFields(e *Export) []any {
	return []any{
		&e.Job, &e.Destination, &e.Format, &e.Editor, &e.ExportedAt, &e.Days.From, &e.Days.To, (*[]byte)(&e.Request),
	}
}
