package export

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// An export is stale when its files would now come out differently. The store compares every recorded puzzle and date
// with the present ones. The rest of a page, such as which solutions stand at its foot and which dates it promises,
// follows from the calendar and the rules. So pages that still matter are put together again, and compared whole.

// recentDays is how long a page still matters after its date, or after the last date that it promises.
const recentDays = 7

// Stale is one difference between an export and what it would be now.
type Stale struct{ store.Recorded }

// FindStale lists a series' stale exports by page.
func FindStale(ctx context.Context, db *store.Store, settings series.Settings) ([]Stale, error) {
	records, recent, err := db.RecordedExports(ctx, time.Now().AddDate(0, 0, -recentDays))
	if err != nil {
		return nil, err
	}
	replayed, err := replayAll(ctx, Source{Series: settings, Store: db}, recent)
	if err != nil {
		return nil, fmt.Errorf("look for stale exports: %w", err)
	}
	var stale []Stale
	for _, record := range append(records, replayed...) {
		if s := (Stale{record}); s.differs() {
			stale = append(stale, s)
		}
	}
	slices.SortStableFunc(stale, func(a, b Stale) int {
		return cmp.Or(
			cmp.Compare(a.Was.Page, b.Was.Page),
			cmp.Compare(a.Destination, b.Destination),
			cmp.Compare(a.Format, b.Format),
		)
	})
	return stale, nil
}

// onPage names a puzzle, or its solution, on a day's page.
type onPage struct {
	page int
	store.Place
}

// replayAll works out what recorded pages would show now. It adds a record for each thing that a page lacks.
func replayAll(ctx context.Context, from Source, records []store.Recorded) (all []store.Recorded, err error) {
	if len(records) == 0 {
		return nil, nil
	}
	cal, err := storedCalendar(ctx, from)
	if err != nil {
		return nil, err
	}
	// One destination may get a page's slots from several exports.
	type delivery struct {
		destination, format string
		onPage
	}
	delivered := map[delivery]bool{}
	alike := map[string][]store.Recorded{}
	for _, r := range records {
		delivered[delivery{r.Destination, r.Format, onPage{r.Was.Page, r.Was.Place}}] = true
		key := r.Destination + "\n" + string(r.Request)
		alike[key] = append(alike[key], r)
	}

	for _, key := range slices.Sorted(maps.Keys(alike)) {
		group := alike[key]
		job, err := Again(from, group[0].Export)
		if err != nil {
			return nil, err
		}
		pages := map[int]store.Recorded{}
		for _, r := range group {
			pages[r.Was.Page] = r
		}
		replay := newRun(job, cal)
		if err := replay.replay(ctx, slices.Sorted(maps.Keys(pages))); err != nil {
			return nil, err
		}
		all = append(all, replay.compare(group)...)
		for _, is := range replay.shown {
			r := pages[is.Page]
			key := delivery{r.Destination, r.Format, onPage{is.Page, is.Place}}
			if !delivered[key] {
				delivered[key] = true
				r.Was, r.Is = store.Shown{Place: is.Place, Page: is.Page, OnlySolved: is.OnlySolved}, is
				all = append(all, r)
			}
		}
	}
	return all, nil
}

// storedCalendar is the one that the days follow, even while the config asks for another.
func storedCalendar(ctx context.Context, from Source) (pipeline.Calendar, error) {
	plan := from.Series.Plan
	plan.Calendar = series.Calendar{}
	p, err := pipeline.New(from.Store, plan, pipeline.Options{})
	if err != nil {
		return pipeline.Calendar{}, err
	}
	return p.Calendar(ctx)
}

// replay notes what some days' pages would show, and writes nothing.
func (r *run) replay(ctx context.Context, pages []int) error {
	r.isReplay, r.dueOn = true, map[store.Place]string{}
	for _, span := range calendar.Spans(pages) {
		for day, err := range r.Store.Days(ctx, store.Range(span)) {
			if err != nil {
				return err
			}
			opened, err := r.jobGate().WithUnreleased().Open(day)
			if err != nil {
				return err
			}
			if _, err := r.compose(ctx, day, opened.Only(r.takes)); err != nil {
				return err
			}
		}
	}
	return nil
}

// compare fills in, for each record, what the replay shows in its place.
func (r *run) compare(records []store.Recorded) []store.Recorded {
	now := map[onPage]store.Shown{}
	for _, is := range r.shown {
		now[onPage{is.Page, is.Place}] = is
	}
	for i, record := range records {
		is, found := now[onPage{record.Was.Page, record.Was.Place}]
		if !found {
			is = store.Shown{Place: record.Was.Place, Page: record.Was.Page, Revision: record.Is.Revision}
		}
		// A page that would now have the solution itself has still kept its promise.
		if found && is.Promised == "" && r.dueOn[is.Place] == record.Was.Promised {
			is.Promised = record.Was.Promised
		}
		records[i].Is = is
	}
	return records
}

// noteDue remembers when a solution is due, for compare.
func (r *run) noteDue(p public.Puzzle) {
	if r.isReplay {
		r.dueOn[store.Place{Day: p.Day, Slot: p.Slot}] = dateText(p.Due.Date)
	}
}

func (s Stale) differs() bool {
	was, is := s.Was, s.Is
	was.Revision = is.Revision                         // a restored puzzle has a new one
	is.HasSolution = is.HasSolution && was.HasSolution // a solution that has come due makes nothing wrong
	return was != is
}

func (s Stale) givesAwaySolution() bool { return s.Was.HasSolution && !s.Is.HasSolution }

// Reason says in one word why an export is stale: changed, moved or removed.
func (s Stale) Reason() string {
	switch {
	case s.Is.Revision == 0:
		return "removed"
	case s.Was.Content == "" || s.Is.Content == "":
		if s.Was.OnlySolved { // to or from another page
			return "moved"
		}
		return "changed"
	case s.Was.Content != s.Is.Content || s.Was.Prize != s.Is.Prize || s.givesAwaySolution():
		return "changed"
	}
	return "moved"
}

// Describe words a stale export for an editor.
func (s Stale) Describe() string {
	what := s.Was.String()
	if s.Was.Page != s.Was.Day {
		what = fmt.Sprintf("the solution of %v, at the foot of day %d,", s.Was.Place, s.Was.Page)
	}
	return fmt.Sprintf("%s %s since it went as %s to %s", what, s.why(), s.Format, s.Destination)
}

func (s Stale) why() string {
	switch {
	case s.Is.Revision == 0:
		return "has been removed"
	case s.Was.Content == "":
		return "has been added"
	case s.Is.Content == "":
		return "has left that page"
	case s.Was.Content != s.Is.Content:
		return "has changed"
	case s.givesAwaySolution():
		return "has had its solution withheld"
	case s.Was.Date != s.Is.Date:
		return "has moved to another date"
	case s.Was.Prize != s.Is.Prize:
		return "has had other entry cells or instructions"
	case s.Is.Promised == "":
		return fmt.Sprintf("has had its solution of %s called off", s.Was.Promised)
	case s.Was.Promised == "":
		return fmt.Sprintf("has had its solution put off to %s", s.Is.Promised)
	}
	return fmt.Sprintf("has had its solution moved from %s to %s", s.Was.Promised, s.Is.Promised)
}

// Stamp is a short name for exactly this export against exactly this change.
func (s Stale) Stamp() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %#v", s.Job, s.Destination, s.Format, s.Is))
	return hex.EncodeToString(sum[:6])
}

// Path is where the files were written or, failing that, for whom.
func (s Stale) Path() string { return cmp.Or(s.request().Path, s.Destination) }

// CanDownloadAgain reports whether a download can take the export's place.
func (s Stale) CanDownloadAgain() bool {
	made := s.request()
	return Job{Options: made.Options, Client: made.Client}.CanBeDownloaded()
}

func (s Stale) request() (made request) {
	_ = json.Unmarshal(s.Request, &made) // an export from before requests were recorded has none
	return made
}

// StaleDays returns the day of each stale page once.
func StaleDays(stale []Stale) (numbers []int) {
	for _, s := range stale {
		numbers = append(numbers, s.Was.Page)
	}
	return slices.Compact(numbers)
}

// Dismiss stops listing stale exports, until they change again.
func Dismiss(ctx context.Context, db *store.Store, stale []Stale) error {
	// Additions go first, as a page that has lost all its records takes no more.
	for _, additions := range []bool{true, false} {
		for _, s := range stale {
			if (s.Was.Content == "") != additions {
				continue
			}
			if err := db.AcceptExport(ctx, s.Recorded); err != nil {
				return err
			}
		}
	}
	return nil
}
