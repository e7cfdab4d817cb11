package results

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/store"
)

// The limits of one file.
const (
	MaxBytes = 64 << 20
	maxRows  = 1_000_000
)

var columns = table.Columns{
	Names: map[string][]string{
		"day":     {"day", "number", "issue", "date"},
		"slot":    {"slot"},
		"seconds": {"seconds", "secs", "time"},
	},
	Needed: []string{"day", "slot", "seconds"},
}

// Solves are a publisher's own times, by puzzle.
type Solves map[PuzzleKey][]int

// ReadSolves reads a table with a row for each solve. find returns the released puzzle that a row names. A row that cannot
// be read, or whose time is implausible, goes to skip; only the first kind is a fault.
func ReadSolves(
	in io.Reader,
	find func(day, slot string) (store.Puzzle, error),
	skip func(line int, why error, fault bool),
) (Solves, error) {
	limited := &io.LimitedReader{R: in, N: MaxBytes + 1}
	rows, err := table.Open(text.NewReader(limited), columns)
	if errors.Is(err, table.ErrNoHeader) {
		return nil, fmt.Errorf("%w: want a row that names the columns day, slot and seconds", err)
	} else if err != nil {
		return nil, err
	}
	if _, err := rows.Unused(); err != nil {
		return nil, err
	}
	solves := Solves{}
	for count := 0; ; count++ {
		cells, err := rows.Next()
		switch {
		case limited.N == 0 || count > maxRows:
			return nil, errors.New("the file has over 64 MiB or a million rows: split it by days")
		case errors.Is(err, io.EOF):
			return solves, nil
		case err != nil:
			return nil, err
		}
		puzzle, findErr := find(rows.Cell(cells, "day"), rows.Cell(cells, "slot"))
		seconds, err := parseSeconds(rows.Cell(cells, "seconds"))
		switch {
		case len(cells) > len(rows.Header):
			skip(rows.Line, fmt.Errorf("it has %d cells, and the header %d", len(cells), len(rows.Header)), true)
		case findErr != nil || err != nil:
			skip(rows.Line, errors.Join(findErr, err), true)
		case seconds < MinSeconds(puzzle) || seconds > MaxSeconds:
			skip(
				rows.Line,
				fmt.Errorf("%g seconds is implausible: want %g to %d", seconds, MinSeconds(puzzle), MaxSeconds),
				false,
			)
		default:
			solves[KeyOf(puzzle)] = append(solves[KeyOf(puzzle)], int(seconds+0.5))
		}
	}
}

var plainSeconds = regexp.MustCompile(`^-?\d+(\.\d+|,\d\d?)?$`)

// parseSeconds refuses 1,234 and 5:30, each of which can be read in two ways.
func parseSeconds(cell string) (float64, error) {
	if !plainSeconds.MatchString(cell) {
		return 0, fmt.Errorf("%.40q is not a plain number of seconds, such as 1234 or 95.5", cell)
	}
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// Import stores solves as ranked. They replace those imported earlier for the same puzzles, so that
// a file counts once however often it is given. It returns how many it replaced.
func (s *Store) Import(ctx context.Context, solves Solves) (replaced int64, err error) {
	const (
		lock   = `SET LOCAL lock_timeout = '25s'; SELECT pg_advisory_xact_lock(hashtext('gridpress times'))`
		remove = `DELETE FROM gridpress.results
			WHERE player IS NULL AND (series, day_number, slot, revision) = ($1, $2, $3, $4)`
		insert = `INSERT INTO gridpress.results (series, day_number, slot, revision, standing, seconds)
			SELECT $1, $2, $3, $4, 'ranked', unnest($5::integer[])`
	)
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lock); err != nil {
			return err
		}
		for puzzle, seconds := range solves {
			old, err := tx.Exec(ctx, remove, puzzle.queryArgs()...)
			if err != nil {
				return err
			}
			replaced += old.RowsAffected()
			if _, err := tx.Exec(ctx, insert, puzzle.queryArgs(seconds)...); err != nil {
				return err
			}
		}
		return nil
	})
	return replaced, err
}
