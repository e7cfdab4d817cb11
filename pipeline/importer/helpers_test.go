package importer_test

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// paper is a database, and the settings and options of the next pipeline opened on it.
type paper struct {
	pipeline.Settings
	pipeline.Options
	t   testing.TB
	url string
	db  *store.Store
	sql *pgx.Conn
}

// newPaper has two quick slots, and a release offset that keeps every release twelve hours from
// now: days up to 10 are out, and day 11 is the first that is not.
func newPaper(t testing.TB) *paper {
	t.Helper()
	p := &paper{t: t, url: storetest.NewDatabase(t)}
	var err error
	p.db, err = store.Open(t.Context(), p.url)
	require.NoError(t, err)
	t.Cleanup(p.db.Close)
	p.sql, err = pgx.Connect(t.Context(), p.url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = p.sql.Close(context.Background()) })

	now := time.Now().UTC().Truncate(time.Second)
	p.Now = func() time.Time { return now }
	p.Seed = rand.New(rand.NewPCG(1, 2)).Uint64
	p.Calendar.FirstDay = new(calendar.DateOf(now).Add(-9))
	p.Calendar.ReleaseOffset = new(now.Sub(calendar.DateOf(now).Time()) - 12*time.Hour)
	p.DaysAhead = 4
	p.Slots = []pipeline.Slot{slot("big", 9, puzzles.Easy), slot("mini", 6, puzzles.Gentle)}
	return p
}

func slot(name string, shape puzzles.Shape, level puzzles.Level) pipeline.Slot {
	return pipeline.Slot{Name: name, Recipe: puzzles.Recipe{Shape: shape, Level: level}}
}

func (p *paper) open() *pipeline.Pipeline {
	p.t.Helper()
	opened, err := pipeline.New(p.db, p.Settings, p.Options)
	require.NoError(p.t, err)
	return opened
}

func (p *paper) fill() pipeline.Report {
	p.t.Helper()
	report, err := p.open().Fill(p.t.Context(), pipeline.RunOptions{})
	require.NoError(p.t, err)
	return report
}

func (p *paper) day(number int) store.Day {
	p.t.Helper()
	day, err := p.db.Day(p.t.Context(), number)
	require.NoError(p.t, err)
	day.ReadAt = time.Time{} // so that two readings are equal
	return day
}

func (p *paper) days() (days []store.Day) {
	p.t.Helper()
	for day, err := range p.db.Days(p.t.Context(), store.Range(everything())) {
		require.NoError(p.t, err)
		day.ReadAt = time.Time{}
		days = append(days, day)
	}
	return days
}

func (p *paper) count(from string) (count int) {
	p.t.Helper()
	require.NoError(p.t, p.sql.QueryRow(p.t.Context(), "SELECT count(*) FROM "+from).Scan(&count))
	return count
}

func (p *paper) findings() []pipeline.Finding {
	p.t.Helper()
	audited, err := p.open().Audit(p.t.Context(), everything())
	require.NoError(p.t, err)
	return audited.Findings
}

func span(from, to int) calendar.Span { return calendar.Span{From: from, To: to} }
func everything() calendar.Span       { return span(0, calendar.MaxNumber) }
func byEditor() pipeline.Edit         { return pipeline.Edit{Editor: "the editor"} }

func givens(t testing.TB, shape puzzles.Shape, level puzzles.Level, seed uint64) string {
	t.Helper()
	puzzle, err := generate.Generate(t.Context(), puzzles.Recipe{Shape: shape, Level: level, Seed: seed})
	require.NoError(t, err)
	return puzzle.Givens.String()
}
