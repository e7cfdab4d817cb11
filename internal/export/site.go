package export

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gridpress/gridpress/internal/export/site"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// Publish writes every released day of some series as a site. The first stands at its top. It is not recorded as an
// export, since each run mends whatever has changed.
func Publish(ctx context.Context, dir, baseURL string, sources []Source) ([]site.Report, error) {
	whole := site.Site{Dir: dir, BaseURL: baseURL}
	for _, source := range sources {
		r, err := begin(ctx, Job{Source: source, Options: Options{Format: Site}})
		if err != nil {
			return nil, err
		}
		one, err := r.siteSeries(ctx)
		if err != nil {
			return nil, err
		}
		whole.Series = append(whole.Series, one)
	}
	return whole.Write(ctx)
}

// writeSite adds the span's days to a site of this series alone, and brings its other days up to date.
func writeSite(ctx context.Context, r *run) error {
	if err := r.checkSite(ctx); err != nil {
		return err
	}
	if err := r.eachDay(ctx, func(public.Day, []public.Day) error { return nil }); err != nil {
		return err
	}
	one, err := r.siteSeries(ctx)
	if err != nil {
		return err
	}
	one.Adds = func(number int) bool { return r.stamps[number] != "" }
	one.OnDay = func(day store.Day, opened public.Day) {
		if !one.Adds(day.Number) {
			r.noteShown(day.Number, day, opened)
			r.report.Updated = append(r.report.Updated, day.Number)
		}
	}
	alone := site.Site{Dir: r.Path, BaseURL: cmp.Or(r.BaseURL, r.Series.API.BaseURL), Series: []site.Series{one}}
	reports, err := alone.Write(ctx)
	if err == nil {
		r.report.Dropped = reports[0].Dropped
	}
	return err
}

// checkSite refuses a site that has more than this series' database knows of, which would be lost.
func (r *run) checkSite(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(r.Path, site.SeriesFolder)); err == nil {
		return fmt.Errorf("%s has several series: run `gridpress publish` on it, or export to another folder", r.Path)
	}
	held, err := site.HeldDays(r.Path)
	if err != nil {
		return err
	}
	for _, span := range calendar.Spans(held) {
		absent, err := r.Store.Absent(ctx, store.Range(span))
		if err != nil {
			return err
		}
		if len(absent) > 0 {
			const advice = "run `gridpress publish` on it, which takes them in, or export to another folder"
			return fmt.Errorf("%s has %s, and the database does not: %s", r.Path, calendar.NameDays(absent), advice)
		}
	}
	return nil
}

func (r *run) siteSeries(ctx context.Context) (site.Series, error) {
	described, err := r.describeSeries(ctx)
	return site.Series{Settings: r.Series, Reader: r.Store.Reader(), Record: described}, err
}
