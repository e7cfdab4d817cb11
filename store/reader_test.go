package store_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store"
)

// published stores two released days, a past one that waits for approval, today's and tomorrow's, and a series that has
// not launched.
func published(t *testing.T) (db *database, tomorrow store.Puzzle) {
	db = newDatabase(t)
	for number := today - 3; number <= today+1; number++ {
		day := db.day(number, gentle(t, 9, uint64(number)), gentle(t, 6, uint64(number)))
		day.Calendar.ReviewRequired, day.Approved = true, number != today-1
		day.Entries[0].Title, day.Entries[0].Author = fmt.Sprint("title ", number), fmt.Sprint("setter ", number)
		db.add(day)
	}
	require.NoError(t, db.Series("secret").AddDay(t.Context(), db.day(today+40, gentle(t, 9, 40))))
	day, err := db.Day(t.Context(), today+1)
	require.NoError(t, err)
	return db, day.Puzzles[0]
}

func TestTheReaderSeesReleasedDaysOnly(t *testing.T) {
	db, _ := published(t)
	ctx, reader := t.Context(), db.Reader()
	latest, err := reader.Latest(ctx)
	require.NoError(t, err)
	assert.Equal(t, today, latest.Number)
	assert.Len(t, latest.Puzzles, 2)

	for number, visible := range map[int]bool{today - 2: true, today - 1: false, today: true, today + 1: false, 1 << 40: false} {
		_, err := reader.Day(ctx, number)
		assert.Equal(t, visible, err == nil, number)
		assert.Equal(t, !visible, errors.Is(err, store.ErrNotFound), number)
	}
	lateInTheWest := time.Date(2022, 9, 26, 23, 0, 0, 0, time.FixedZone("", -8*3600))
	day, err := reader.DayOn(ctx, lateInTheWest)
	require.NoError(t, err)
	assert.Equal(t, today, day.Number)
	_, err = reader.DayOn(ctx, lateInTheWest.UTC())
	require.ErrorIs(t, err, store.ErrNotFound)
	day, err = reader.LatestOnOrBefore(ctx, lateInTheWest.AddDate(0, 0, -1))
	require.NoError(t, err)
	assert.Equal(t, today-2, day.Number)

	page, err := reader.Within(ctx, store.Bounds{Below: new(today + 9)}, 2)
	require.NoError(t, err)
	require.Len(t, page, 2)
	assert.Equal(t, []int{today, today - 2}, []int{page[0].Number, page[1].Number})

	outlook, err := reader.Outlook(ctx)
	require.NoError(t, err)
	assert.Equal(t, latest.NextReleaseAt, outlook.NextRelease)
	assert.True(t, outlook.Now.After(latest.ReleaseAt))
}

func TestTheReaderRoleHasTheViewAndNothingElse(t *testing.T) {
	db, _ := published(t)
	require.NoError(t, db.exec("SET ROLE gridpress_reader"))
	assert.Equal(t, 6, db.count("gridpress.published_puzzles"))
	assert.Equal(t, 3, db.count(`gridpress.published_puzzles WHERE (size, box_rows, box_cols, position) = (6, 2, 3, 2)
		AND clues = length(regexp_replace(givens, '\D', '', 'g'))`))
	assert.Zero(
		t,
		db.count(
			`pg_class WHERE relnamespace = 'gridpress'::regnamespace
				AND relname NOT IN ('published_puzzles', 'published')
		AND relkind IN ('r', 'v') AND has_table_privilege(oid, 'SELECT, INSERT, UPDATE, DELETE')`,
		),
	)
	assert.Zero(t, db.count("pg_stats WHERE schemaname = 'gridpress'"))
	assert.ErrorContains(t, db.exec("SELECT FROM gridpress.puzzles"), "permission denied")
	assert.ErrorContains(t,
		db.exec("SELECT gridpress.hold_calendar('main', now()::date, 1, 'UTC', '0', 'optional', '', '')"),
		"permission denied")
}

func TestAReadersFunctionSeesNoUnreleasedRow(t *testing.T) {
	db, tomorrow := published(t)
	config, err := pgx.ParseConfig(db.url)
	require.NoError(t, err)
	var seen []string
	config.OnNotice = func(_ *pgconn.PgConn, notice *pgconn.Notice) { seen = append(seen, notice.Message) }
	db.sql, err = pgx.ConnectConfig(t.Context(), config)
	require.NoError(t, err)
	defer func() { require.NoError(t, db.sql.Close(t.Context())) }()

	require.NoError(t, db.exec(`SET ROLE gridpress_reader;
		CREATE FUNCTION pg_temp.peek(text) RETURNS boolean COST 0.0000001 LANGUAGE plpgsql
		AS $$ BEGIN RAISE NOTICE '%', $1; RETURN true; END $$`))
	assert.Equal(t, 6, db.count("gridpress.published_puzzles WHERE pg_temp.peek(givens)"))
	assert.Equal(t, 6, db.count("gridpress.published WHERE pg_temp.peek(givens) AND pg_temp.peek(series)"))
	assert.Len(t, seen, 18)
	assert.NotContains(t, seen, "secret")
	assert.NotContains(t, seen, tomorrow.Givens)
}

func TestExplainCannotTellARightGuessFromAWrongOne(t *testing.T) {
	db, tomorrow := published(t)
	require.NoError(t, db.exec("ANALYZE; SET ROLE gridpress_reader"))
	literals := regexp.MustCompile(`'[^']*'|= 104\d\)|Planning.*|Execution.*`)
	view := "published_puzzles"
	explain := func(condition string) string {
		rows, _ := db.sql.Query(
			t.Context(),
			"EXPLAIN (ANALYZE, TIMING OFF, BUFFERS OFF) SELECT * FROM gridpress."+view+" WHERE "+condition,
		)
		lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(t, err)
		return literals.ReplaceAllString(strings.Join(lines, "\n"), "")
	}
	secrets := map[string]string{
		"givens":   tomorrow.Givens,
		"solution": tomorrow.Solution,
		"title":    tomorrow.Title,
		"author":   tomorrow.Author,
	}
	for _, plans := range []string{"SET jit = off", "SET enable_nestloop = off", "SET enable_hashjoin = off; " +
		"SET enable_seqscan = off"} {
		require.NoError(t, db.exec(plans))
		for _, view = range []string{"published", "published_puzzles"} {
			for column, secret := range secrets {
				for _, guess := range []string{column + " = '%s'", "day_number = 1001 AND " + column + " >= '%s'"} {
					assert.Equal(t, explain(fmt.Sprintf(guess, secret+"0")), explain(fmt.Sprintf(guess, secret)), guess)
				}
			}
		}
		view = "published"
		for right, wrong := range map[string]string{
			"series = 'secret'": "series = 'nosuch'", "day_number = '1040'": "day_number = '1041'", "date = '2022-11-05'": "date = '2022-11-06'",
			"series = 'secret' AND slot = 'a'": "series = 'nosuch' AND slot = 'z'", "series > 'r'": "series > 't'",
		} {
			assert.Equal(t, explain(wrong), explain(right), right)
		}
	}
	view = "published_puzzles"
	assert.Regexp(t, "Index Cond: .*number = 1000", explain("day_number = 1000"))
	assert.Regexp(t, "Index Cond: .*date =", explain("date = '2022-09-26'"))
}
