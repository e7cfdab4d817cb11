package player

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// NewPreview returns the solving screen alone, at days/NUMBER/SLOT, for an editor's test-solve.
// It checks no sign-in, so put it behind one. Its pages cannot be cached or framed, and keep
// progress in memory only.
func NewPreview(opts Options) http.Handler {
	s := newSite(opts, previewed)
	mux := s.solvingRoutes()
	hinting := hints.Service{Settings: hints.NewSettings(s.Ladder, s.Settings), Days: s.Days, Limiter: s.Limiter}
	mux.Handle("POST /api/v1/hint", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body hints.Request
		var hint any
		err := compute.ReadBody(w, r, &body)
		if err == nil {
			hint, err = hinting.Hint(r, body)
		}
		s.answer(w, hint, err)
	}))
	mux.Handle("GET /api/v1/days/{day}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, err := s.Days.Find(r.PathValue("day"), "")
		s.answer(w, found.JSON(), err)
	}))
	return Handler{mux}
}

// StoredDays are the Days of a preview: whatever the function reads, by number, with all answers.
type StoredDays func(ctx context.Context, number int) (store.Day, error)

// Find reads the day of that number.
func (read StoredDays) Find(name, _ string) (cache.Found, error) {
	number, err := strconv.ParseUint(name, 10, 31)
	if err != nil {
		return cache.Found{}, store.ErrNotFound
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	day, err := read(ctx, int(number))
	if err != nil {
		return cache.Found{}, err
	}
	opened, err := public.Gate{}.WithUnreleased().ForStaff().Open(day)
	return cache.Found{Day: opened}, err
}

// Withholds finds no likeness for an editor.
func (StoredDays) Withholds(_, _ puzzles.Grid) (public.Likeness, error) { return public.Unlike, nil }
