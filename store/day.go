package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/series"
)

// Conditions on a day d, all by the database's clock.
const (
	isReleased = `coalesce(d.visible_from <= statement_timestamp(), false)`
	isImminent = `coalesce(d.visible_from > statement_timestamp()
		AND d.visible_from <= statement_timestamp() + interval '1 minute', false)`
)

const (
	dayColumns = `d.series, d.number, d.date, d.release_at, d.next_release_at, ` + isReleased + `, ` + isImminent + `,
		d.visible_from IS NULL, d.approved, d.locked, d.visible_from, d.made_for`
	selectDays = `
		SELECT ` + dayColumns + `, d.slots,
			(SELECT json_agg(p ORDER BY p.position) FROM gridpress.puzzles p
				WHERE (p.series, p.day_number) = (d.series, d.number)),
			coalesce(h.last, 0), greatest(d.release_at, h.corrected), 
			c.calibration, c.timezone, statement_timestamp(), ` + schemaVersion + `
		FROM gridpress.days d JOIN gridpress.calendar c USING (series), LATERAL (
			SELECT max(id) AS last, max(at) FILTER (WHERE slot IS NOT NULL AND at >= d.visible_from) AS corrected
			FROM gridpress.history WHERE (series, day_number) = (d.series, d.number)) h
		WHERE d.series = $1 AND `
	daysPerPage = 128
)

// Range is the days numbered From to To, both included.
type Range struct {
	From, To int
}

// Day is a stored day. Its instants are in UTC.
type Day struct {
	Series                   string
	Number                   int
	Date                     time.Time // a date, as its midnight in UTC
	ReleaseAt, NextReleaseAt time.Time
	// Released and Imminent (due within a minute) are by the database's clock when the day was read.
	Released, Imminent bool
	// OutAt is when readers get the day: ReleaseAt, or later if it was approved or made late. It is zero while Held.
	OutAt time.Time
	// ReadAt is the database's clock when the day was read, in the series' zone.
	ReadAt time.Time
	// MadeFor is the date that its puzzles were made for, if it has since moved to another.
	MadeFor time.Time
	// Held means that the day waits for a required approval.
	Held             bool
	Approved, Locked bool
	// Slots are those that the day was made for. Puzzles are in the same order.
	Slots   []Slot
	Puzzles []Puzzle
	// UpdatedAt is when the day was last corrected after its release, or else ReleaseAt.
	UpdatedAt time.Time
	// Damage says why the slots or the puzzles could not be read whole, as after a change by hand.
	Damage string

	lastEvent int64
}

// Slot returns the day's slot of that name.
func (d Day) Slot(name string) (Slot, bool) {
	if i := d.slotIndex(name); i >= 0 {
		return d.Slots[i], true
	}
	return Slot{}, false
}

func (d Day) slotIndex(name string) int { return series.IndexOf(d.Slots, name) }

// Puzzle returns the puzzle in the slot of that name.
func (d Day) Puzzle(slot string) (Puzzle, bool) {
	if i := slices.IndexFunc(d.Puzzles, func(p Puzzle) bool { return p.Slot == slot }); i >= 0 {
		return d.Puzzles[i], true
	}
	return Puzzle{}, false
}

// Stamp is a short name for exactly these puzzles on this day. Any change of puzzle gives a new one.
func (d Day) Stamp() string {
	text := fmt.Append(nil, d.Number)
	for _, p := range d.Puzzles {
		text = fmt.Appendf(text, " %q %d %s%s", p.Slot, p.Revision, p.Givens, p.Rules)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:4])
}

// ReviewStamp is Stamp for all that an editor sees of the day. An approval, a lock, a note or a new date gives a new
// one too.
func (d Day) ReviewStamp() string {
	sum := sha256.Sum256(fmt.Append(nil, d.Stamp(), d.Approved, d.Locked, d.Date.Unix(), d.lastEvent))
	return hex.EncodeToString(sum[:4])
}

func dayFields(d *Day) []any {
	return []any{
		&d.Series, &d.Number, &d.Date, &d.ReleaseAt, &d.NextReleaseAt, &d.Released, &d.Imminent, &d.Held,
		&d.Approved, &d.Locked, (*zeronull.Timestamptz)(&d.OutAt), nullableDate{&d.MadeFor},
	}
}

// nullableDate scans a null date as the zero time.
type nullableDate struct{ into *time.Time }

func (n nullableDate) ScanDate(date pgtype.Date) error {
	*n.into = date.Time
	return nil
}

// dayRow is a day as selectDays gives it.
type dayRow struct {
	Day
	slots, puzzles, calibration []byte
	timezone                    string
	schema                      int64
}

func dayRowFields(r *dayRow) []any {
	return append(dayFields(&r.Day),
		&r.slots, &r.puzzles, &r.lastEvent, &r.UpdatedAt, &r.calibration, &r.timezone, &r.ReadAt, &r.schema)
}

// days reads the days that meet a condition, whose arguments count from $2.
func (l link) days(ctx context.Context, condition string, args ...any) ([]Day, error) {
	rows, err := pg.Collect(ctx, l.conn, dayRowFields, selectDays+condition, append([]any{l.series}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read days: %w", err)
	}
	days := make([]Day, len(rows))
	for i, row := range rows {
		days[i], err = row.decode()
		if err != nil {
			return nil, err
		}
	}
	return days, nil
}

func (r dayRow) decode() (Day, error) {
	if err := checkSchema(r.schema); err != nil {
		return Day{}, err
	}
	zone, err := loadZone(r.timezone)
	if err != nil {
		return Day{}, err
	}
	day := r.Day
	day.ReadAt = day.ReadAt.In(zone)
	for _, instant := range []*time.Time{&day.ReleaseAt, &day.NextReleaseAt, &day.OutAt, &day.UpdatedAt} {
		*instant = instant.UTC()
	}

	// One damaged day must not hide the others, nor its own puzzles from readers.
	if err := json.Unmarshal(r.slots, &day.Slots); err != nil {
		day.Damage = "its slots cannot be read: " + err.Error()
	}
	if err := json.Unmarshal(r.puzzles, &day.Puzzles); r.puzzles != nil && err != nil {
		day.Damage = "a puzzle's row cannot be read: " + err.Error()
	}
	var curves Calibration
	_ = json.Unmarshal(r.calibration, &curves) // with none, minutes are the effort
	for i, p := range day.Puzzles {
		day.Puzzles[i].curve = curves[Kind(p.Variant, p.Shape)]
	}
	return day, nil
}

// zones caches the series' zones by name, as loading one reads a file.
var zones sync.Map

func loadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, fmt.Errorf("the series' zone: %w", err)
	}
	zones.Store(name, zone)
	return zone, nil
}

// Day returns a day, released or not, or ErrNotFound.
func (s *Store) Day(ctx context.Context, number int) (Day, error) {
	return pg.First(s.days(ctx, `d.number = $2::bigint`, number))
}

// Days yields the stored days of a range in order, released or not. It reads them a page at a
// time, holding no connection in between, and ends after an error.
func (s *Store) Days(ctx context.Context, r Range) iter.Seq2[Day, error] {
	return func(yield func(Day, error) bool) {
		for from := r.From; ; {
			page, err := s.days(ctx, `d.number BETWEEN $2::bigint AND $3::bigint ORDER BY d.number LIMIT $4`, from,
				r.To, daysPerPage)
			if err != nil {
				yield(Day{}, err)
				return
			}
			for _, day := range page {
				if !yield(day, nil) {
					return
				}
				from = day.Number + 1
			}
			if len(page) < daysPerPage {
				return
			}
		}
	}
}

// Absent lists in order the numbers in a range that have no day.
func (s *Store) Absent(ctx context.Context, r Range) ([]int, error) {
	numbers, err := pg.Column[int](ctx, s.conn, `
		SELECT generate_series($2::integer, $3::integer)
		EXCEPT SELECT number FROM gridpress.days WHERE series = $1 AND number BETWEEN $2 AND $3 ORDER BY 1`,
		s.series, r.From, min(r.To, math.MaxInt32))
	if err != nil {
		return nil, fmt.Errorf("look for missing days: %w", err)
	}
	return numbers, nil
}

// Readiness says whether a stored day can go out.
type Readiness struct {
	Number int
	// Held means that it waits for a required approval, Incomplete that a slot has lost its puzzle.
	Held, Incomplete bool
	// FellBack means that it is not approved, and has a puzzle that was made to a looser recipe than its slot's.
	FellBack bool
	// Unsuited means that it is a draft that can still be remade, and was made for another date.
	Unsuited bool
}

// Readiness lists every stored day in order, without reading its puzzles.
func (s *Store) Readiness(ctx context.Context) ([]Readiness, error) {
	fields := func(r *Readiness) []any { return []any{&r.Number, &r.Held, &r.Incomplete, &r.FellBack, &r.Unsuited} }
	return pg.Collect(ctx, s.conn, fields, `
		SELECT d.number, d.visible_from IS NULL, count(p.slot) < jsonb_array_length(d.slots),
			NOT d.approved AND EXISTS (
				SELECT FROM gridpress.puzzles f WHERE (f.series, f.day_number) = (d.series, d.number)
					AND f.fallback <> ''),
			d.made_for IS NOT NULL AND NOT (d.approved OR d.locked OR `+isReleased+` OR `+isImminent+`)
		FROM gridpress.days d LEFT JOIN gridpress.puzzles p ON (p.series, p.day_number) = (d.series, d.number)
		WHERE d.series = $1 GROUP BY d.series, d.number ORDER BY d.number`, s.series)
}

// HasMade reports whether a puzzle was ever generated for a slot of that name.
func (l link) HasMade(ctx context.Context, slot string) (bool, error) {
	return pg.Value[bool](ctx, l.conn, `
		SELECT EXISTS (SELECT FROM gridpress.puzzles WHERE series = $1 AND slot = $2 AND recipe IS NOT NULL)`,
		l.series, slot)
}

// FirstUnsolved returns the lowest number of a day with an answer that comes out after an instant, by the stored
// rules, or ErrNotFound.
func (s *Store) FirstUnsolved(ctx context.Context, after time.Time) (int, error) {
	return pg.Value[int](ctx, s.conn, `
		SELECT d.number
		FROM gridpress.days d JOIN gridpress.calendar c USING (series)
		JOIN gridpress.puzzles p ON (p.series, p.day_number) = (d.series, d.number)
		WHERE d.series = $1 AND coalesce(d.visible_from, d.release_at) > $2::timestamptz - interval '2 years'
			AND gridpress.solution_at(p.solutions, d.release_at, d.next_release_at,
				coalesce(d.visible_from, d.release_at), c.timezone) > $2
		ORDER BY d.number LIMIT 1`, s.series, after)
}
