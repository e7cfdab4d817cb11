package export

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/export/archive"
	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// writeJSON writes the span's days, and then brings up to date the others that the folder has.
func writeJSON(ctx context.Context, r *run) error {
	described, err := r.describeSeries(ctx)
	if err != nil {
		return err
	}
	update := func(folder *archive.Folder) error {
		earlier := folder.Numbers()
		put := func(day public.Day, _ []public.Day) error { return r.putDay(ctx, folder, day, r.Walkthroughs) }
		if err := r.eachDay(ctx, put); err != nil {
			return err
		}
		earlier = slices.DeleteFunc(earlier, func(number int) bool { return r.stamps[number] != "" })
		for _, span := range calendar.Spans(earlier) {
			for day, err := range r.Store.Days(ctx, store.Range(span)) {
				if err == nil {
					err = r.updateHeldDay(ctx, folder, day)
				}
				if err != nil {
					return err
				}
			}
		}
		return nil
	}
	return files.WriteFolder(ctx, r.Path, func(staged *files.Folder) error {
		return archive.Update(staged, described, update)
	})
}

func (r *run) putDay(ctx context.Context, folder *archive.Folder, day public.Day, withWalkthroughs bool) error {
	if !withWalkthroughs {
		return folder.Put(day, day.JSON())
	}
	language, err := r.hintLanguage()
	if err != nil {
		return r.fail(err)
	}
	walked, err := day.JSONWithWalkthroughs(ctx, language)
	if err != nil {
		return r.fail(err)
	}
	return folder.Put(day, walked)
}

// updateHeldDay writes a day of the folder again if it has moved, or if one of its answers has come due, or an
// answer or a walkthrough is now withheld. It gives what readers may have, whatever the job asks for its own days.
func (r *run) updateHeldDay(ctx context.Context, folder *archive.Folder, day store.Day) error {
	held, err := folder.Held(day.Number)
	if err != nil || len(held.Puzzles) == 0 || day.Incomplete() {
		return err
	}
	opened, err := r.gate.WithUnreleased().Open(day)
	if err != nil {
		return err
	}
	outdated := held.Date != day.Date.Format(time.DateOnly)
	withWalkthroughs := r.Walkthroughs
	for _, was := range held.Puzzles {
		is, ok := opened.Puzzle(was.Slot)
		cameDue := !was.SolutionAt.IsZero() && !is.Withheld && r.Solutions != NoSolutions
		nowWithheld := was.Solution != "" && is.Withheld && r.Solutions != AllSolutions
		lostHints := was.Walkthrough != nil && !is.HasHints && r.Solutions != AllSolutions
		outdated = outdated || (ok && (cameDue || nowWithheld || lostHints))
		withWalkthroughs = withWalkthroughs || was.Walkthrough != nil
	}
	if !outdated {
		return nil
	}

	opened, err = r.gate.Open(day)
	if errors.Is(err, public.ErrUnreleased) {
		folder.Drop(day.Number)
		r.report.Dropped = append(r.report.Dropped, day.Number)
		return nil
	}
	if err != nil {
		return err
	}
	if err := r.putDay(ctx, folder, opened, withWalkthroughs); err != nil {
		return err
	}
	r.noteShown(day.Number, day, opened)
	r.report.Updated = append(r.report.Updated, day.Number)
	return nil
}

// describeSeries returns what an import needs to go on with the series.
func (r *run) describeSeries(ctx context.Context) (archive.SeriesRecord, error) {
	settings := r.Series
	// The folder may be served, and a coming special would give its day away.
	settings.Plan.Specials = slices.DeleteFunc(slices.Clone(settings.Plan.Specials), func(special series.Special) bool {
		date, err := calendar.ParseDate(special.Date)
		return !r.Unreleased && err == nil &&
			r.calendar.ReleaseAt(r.calendar.Between(date, date).From).After(time.Now())
	})
	settings.Print.Fonts = nil // nor is a path on this machine for the public

	spoilers, err := r.Store.Spoilers(ctx)
	if err != nil {
		return archive.SeriesRecord{}, err
	}
	if both := settings.Plan.Spoilers.Stricter(spoilers); !both.Equal(settings.Plan.Spoilers) {
		settings.Plan.Spoilers = both
	}
	described := archive.SeriesRecord{Calendar: r.calendar, Name: settings.Name}
	described.Settings, err = settings.Encode()
	if err != nil {
		return archive.SeriesRecord{}, err
	}
	described.Calibration, err = r.Store.Calibration(ctx)
	return described, err
}
