package export

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// request is what is stored of a job, so that its files can be made again. Its JSON is a stored format, with that of
// Options: add to it, and rename nothing.
type request struct {
	Options
	Unreleased bool   `json:"unreleased,omitempty"`
	Client     string `json:"client,omitempty"`
	Path       string `json:"path,omitempty"`
}

// Again returns the job that made a recorded export, without its editor, its lock and a place to write to.
func Again(from Source, made store.Export) (Job, error) {
	var asked request
	if err := json.Unmarshal(made.Request, &asked); err != nil {
		return Job{}, fmt.Errorf("read how the export to %s was made: %w", made.Destination, err)
	}
	return Job{
		Source: from, Options: asked.Options, Span: calendar.Span(made.Days),
		Unreleased: asked.Unreleased, Client: asked.Client,
	}, nil
}

// CanBeDownloaded reports whether a download can stand for the job. It cannot mend files that are known by their path.
func (j Job) CanBeDownloaded() bool { return j.Client != "" && !j.Format.HoldsWholeDays() }

// RecordedPath names a path the same from any folder.
func RecordedPath(path string) string {
	switch path {
	case "":
		return ""
	case "-":
		return "standard output"
	}
	absolute, _ := filepath.Abs(path) // which fails only where nothing could be written
	return strings.ToValidUTF8(absolute, "?")
}

func (r *run) record(ctx context.Context) error {
	path := RecordedPath(r.Path)
	asked, err := json.Marshal(request{Options: r.Options, Unreleased: r.Unreleased, Client: r.Client, Path: path})
	if err != nil {
		return err
	}
	days := r.report.Days
	made := store.Export{
		Destination: cmp.Or(r.Client, path), Format: r.recordedFormat(), Editor: r.Edit.Editor,
		Days: store.Range{From: days[0], To: days[len(days)-1]}, Request: asked,
	}
	// A book that is written over another at one path does replace it, whatever their days.
	replaces := store.Replaces{Slots: r.Slots, Whole: r.Layout == BookLayout && r.Client != ""}
	return r.Store.RecordExport(ctx, made, r.shown, replaces)
}

func (o Options) recordedFormat() string {
	switch {
	case o.Layout == BookLayout:
		return "pdf book"
	case o.Format == PDF && o.Bare:
		return "bare pdf"
	}
	return string(o.Format)
}

// noteShown records the puzzles of a day that stand on a page: their own, or the later one that solves them.
func (r *run) noteShown(page int, day store.Day, opened public.Day) {
	spec := r.Format.spec()
	for _, p := range opened.Puzzles() {
		whole, _ := day.Puzzle(p.Slot)
		shown := store.NewShown(whole, page)
		shown.HasSolution = r.wantsSolutions() && !p.Withheld
		if r.Layout != BookLayout && !spec.undated {
			shown.Date = dateText(day.Date)
		}
		if r.showsPrizes() && !shown.OnlySolved {
			shown.Prize = whole.PrizeDigest()
		}
		if r.Layout == DayLayout && r.IsBooklet() && !shown.OnlySolved {
			shown.Promised = dateText(r.promise(p))
			r.noteDue(p)
		}
		r.shown = append(r.shown, shown)
	}
}

func (o Options) showsPrizes() bool {
	spec := o.Format.spec()
	return o.Layout != BookLayout && spec.ofAll == nil
}

// dateText is "" for the zero time.
func dateText(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.Format(time.DateOnly)
}
