package store_test

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/dbclock"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// today is the number of the day that went out an hour ago in the tests' series.
const today = 1000

type database struct {
	*store.Store
	t     *testing.T
	url   string
	sql   *pgx.Conn
	start time.Time
	clock *dbclock.Clock
}

func open(t *testing.T, url string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func newDatabase(t *testing.T) *database {
	t.Helper()
	return migrated(t, storetest.NewDatabase(t), nil)
}

// stoppedDatabase is newDatabase with a clock that only the test moves.
func stoppedDatabase(t *testing.T) *database {
	t.Helper()
	url := storetest.NewDatabase(t)
	return migrated(t, url, dbclock.New(t, url, time.Now()))
}

func migrated(t *testing.T, url string, clock *dbclock.Clock) *database {
	t.Helper()
	db := &database{Store: open(t, url), t: t, url: url, sql: connect(t, url), clock: clock}
	db.start = time.Now().UTC().Truncate(time.Second).Add(-time.Hour)
	_, err := db.Migrate(t.Context())
	require.NoError(t, err)
	return db
}

func (db *database) exec(sql string, args ...any) error {
	_, err := db.sql.Exec(db.t.Context(), sql, args...)
	return err
}

func (db *database) count(from string) (count int) {
	db.t.Helper()
	require.NoError(db.t, db.sql.QueryRow(db.t.Context(), "SELECT count(*) FROM "+from).Scan(&count))
	return count
}

// day returns a day with a slot for each grid, named a, b and so on.
func (db *database) day(number int, grids ...puzzles.Grid) store.NewDay {
	db.t.Helper()
	releaseAt := db.start.AddDate(0, 0, number-today)
	day := store.NewDay{
		Calendar: store.Calendar{
			FirstDay:      time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC),
			FirstNumber:   1,
			Timezone:      "UTC",
			ReleaseOffset: -30 * time.Hour,
		},
		Number:        number,
		ReleaseAt:     releaseAt,
		NextReleaseAt: releaseAt.AddDate(0, 0, 1),
	}
	for i, grid := range grids {
		day.Slots = append(day.Slots, store.Slot{
			Name: string(rune('a' + i)), Label: "A label",
			Recipe: puzzles.Recipe{Shape: grid.Shape(), Ladder: puzzles.Classic, Level: puzzles.Gentle},
		})
		day.Entries = append(day.Entries, entry(db.t, grid))
	}
	return day
}

func (db *database) add(day store.NewDay) {
	db.t.Helper()
	require.NoError(db.t, db.AddDay(db.t.Context(), day))
}

func entry(t *testing.T, grid puzzles.Grid) store.Entry {
	t.Helper()
	puzzle, err := verify.Verify(verify.Claim{Givens: grid.String()})
	require.NoError(t, err)
	return store.NewEntry(puzzle)
}

func gentle(t *testing.T, shape puzzles.Shape, seed uint64) puzzles.Grid {
	t.Helper()
	puzzle, err := generate.Generate(t.Context(), puzzles.Recipe{Shape: shape, Level: puzzles.Gentle, Seed: seed})
	require.NoError(t, err)
	return puzzle.Givens
}

// disguised relabels the digits and turns the grid upside down.
func disguised(grid puzzles.Grid) puzzles.Grid {
	shape := grid.Shape()
	other := puzzles.NewGrid(shape)
	for cell := range shape.Cells() {
		if digit := grid.At(cell); digit != 0 {
			other.Set(shape.Cells()-1-cell, digit%shape.Size()+1)
		}
	}
	return other
}
