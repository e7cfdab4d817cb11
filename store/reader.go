package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Reader sees released days only, judged by the database's clock. To it an unreleased day is one
// that does not exist: ErrNotFound. Hand it, and not the Store, to anything that faces the public.
type Reader struct {
	// link is not embedded, as its methods see unreleased days.
	link link
}

// Reader returns a reader of the series, on connections that only readers use.
func (s *Store) Reader() *Reader {
	return &Reader{link{s.series, pg.Conn{Pool: s.public, DB: s.public, ReadOnly: true}}}
}

// released is the only way in which a Reader reads days. The condition's arguments count from $3.
func (r *Reader) released(ctx context.Context, condition string, limit int, args ...any) ([]Day, error) {
	return r.link.days(
		ctx,
		`d.visible_from <= statement_timestamp() AND `+condition+` LIMIT $2`,
		append([]any{limit}, args...)...)
}

// Latest returns the released day with the highest number.
func (r *Reader) Latest(ctx context.Context) (Day, error) {
	return pg.First(r.released(ctx, `true ORDER BY d.number DESC`, 1))
}

// LatestOnOrBefore returns the latest released day that is not past the date that t has in its own location.
func (r *Reader) LatestOnOrBefore(ctx context.Context, t time.Time) (Day, error) {
	return pg.First(r.released(ctx, `d.date <= $3::date ORDER BY d.date DESC`, 1, t))
}

// Day returns the released day with that number.
func (r *Reader) Day(ctx context.Context, number int) (Day, error) {
	return pg.First(r.released(ctx, `d.number = $3::bigint`, 1, number))
}

// DayOn returns the released day on the date that t has in its own location.
func (r *Reader) DayOn(ctx context.Context, t time.Time) (Day, error) {
	return pg.First(r.released(ctx, `d.date = $3::date`, 1, t))
}

// Numbered returns in order the released days that have any of those numbers.
func (r *Reader) Numbered(ctx context.Context, numbers []int) ([]Day, error) {
	return r.released(ctx, `d.number = ANY ($3::integer[]) ORDER BY d.number`, len(numbers), numbers)
}

// Lacks lists in order those of some numbers that have no released day.
func (r *Reader) Lacks(ctx context.Context, numbers []int) ([]int, error) {
	return pg.Column[int](ctx, r.link.conn, `
		SELECT unnest($2::integer[])
		EXCEPT SELECT number FROM gridpress.days d WHERE series = $1 AND `+isReleased+` ORDER BY 1`, r.link.series, numbers)
}

// Bounds choose days by number and by date. A zero field chooses all.
type Bounds struct {
	// Least is the lowest number, and Below one more than the highest.
	Least int
	Below *int
	// From and To are dates, both included.
	From, To time.Time
}

// Within returns up to limit released days that lie within bounds, newest first.
func (r *Reader) Within(ctx context.Context, b Bounds, limit int) ([]Day, error) {
	return r.released(
		ctx,
		`d.number >= $3::bigint AND d.number < $4::bigint AND d.date BETWEEN $5::date AND $6::date ORDER BY d.number DESC`,
		max(0, limit),
		b.Least,
		*cmp.Or(b.Below, new(math.MaxInt32)),
		b.From,
		cmp.Or(b.To, time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)),
	)
}

// Digests maps the number of each released day to a short text that changes with anything that readers are told of the
// day, bar the calibration and the passing of time. It holds no answer, and is the same in any database.
func (r *Reader) Digests(ctx context.Context) (map[int]string, error) {
	digests, err := pg.Value[map[int]string](ctx, r.link.conn, `
		SELECT coalesce(json_object_agg(d.number, left(md5(concat(
			date_send(d.date), timestamptz_send(d.release_at), timestamptz_send(d.next_release_at),
			timestamptz_send(d.visible_from), d.approved, d.locked, p.told)), 16)), '{}')
		FROM gridpress.days d LEFT JOIN (
			SELECT day_number, string_agg(concat_ws('|', slot, revision, label, title, author, givens, rules, level,
				effort, rating, solutions, hints, prize), '' ORDER BY position) AS told
			FROM gridpress.puzzles WHERE series = $1 GROUP BY day_number) p ON p.day_number = d.number
		WHERE d.series = $1 AND `+isReleased, r.link.series)
	if err != nil {
		return nil, fmt.Errorf("list the released days: %w", err)
	}
	return digests, nil
}

// Outlook says when the set of released days is next due to grow.
type Outlook struct {
	// Now is the database's clock.
	Now time.Time
	// NextRelease is the first release instant after Now, be that day made and approved or not.
	// It is zero if no stored day has one ahead. A late day, or a correction, can come at any time.
	NextRelease time.Time
	// Timezone is the series' own. UID sets it apart from any other publisher's; a series that is older than
	// its UID has had that since UIDSince. All three are zero until the first day is written.
	Timezone, UID string
	UIDSince      time.Time
	// Latest is the highest released number, or 0. FreeIssues is that of the series' stored Spoilers.
	Latest     int
	FreeIssues *int
}

// Outlook reads the database's clock and the next release instant.
func (r *Reader) Outlook(ctx context.Context) (Outlook, error) {
	var schema int64
	outlook, err := pg.First(pg.Collect(ctx, r.link.conn, func(o *Outlook) []any {
		return []any{
			&o.Now,
			(*zeronull.Timestamptz)(&o.NextRelease),
			&o.Timezone,
			&o.UID,
			(*zeronull.Timestamptz)(&o.UIDSince),
			&schema, &o.Latest, &o.FreeIssues,
		}
	}, `
		SELECT statement_timestamp(), least(
			(SELECT min(release_at) FROM gridpress.days WHERE series = $1 AND release_at > statement_timestamp()),
			(SELECT min(next_release_at) FROM gridpress.days WHERE series = $1
				AND next_release_at > statement_timestamp())),
			coalesce(timezone, ''), coalesce(uid::text, ''), uid_since, `+schemaVersion+`,
			coalesce((SELECT number FROM gridpress.days d WHERE d.series = $1 AND `+isReleased+`
				ORDER BY number DESC LIMIT 1), 0),
			(spoilers ->> 'free_issues')::integer
		FROM (SELECT) one LEFT JOIN gridpress.calendar ON series = $1`, r.link.series))
	if err != nil {
		return Outlook{}, fmt.Errorf("read the next release: %w", err)
	}
	outlook.Now, outlook.NextRelease = outlook.Now.UTC(), outlook.NextRelease.UTC()
	return outlook, checkSchema(schema)
}

// Editions maps each series that withholds anything, and each of those named, to a value that changes with
// each of its releases, corrections and changes of rule.
func (r *Reader) Editions(ctx context.Context, also []string) (map[string]int64, error) {
	return pg.Value[map[string]int64](ctx, r.link.conn, `
		SELECT coalesce(jsonb_object_agg(c.series, c.spoilers_revision
			+ (SELECT count(*) FROM gridpress.days d WHERE d.series = c.series AND `+isReleased+`)
			+ (SELECT count(*) FROM gridpress.history h WHERE h.series = c.series
				AND seen_fingerprint IS NOT NULL)), '{}')
		FROM gridpress.calendar c WHERE c.series = ANY ($1) OR EXISTS (
			SELECT FROM gridpress.puzzles p WHERE p.series = c.series AND (solutions <> 'always' OR NOT hints))`, also)
}

// EachPrinting is Store.EachPrinting for the puzzles of every size that readers of a series have had.
func (r *Reader) EachPrinting(ctx context.Context, series string, visit func(Printing)) error {
	return r.link.eachPrinting(ctx, visit, `d.series = $1 AND p.seen AND `+isReleased, series)
}
