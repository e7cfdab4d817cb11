package player

import (
	"errors"
	"net/http"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// request is the body of every route that computes. Each reads the fields that it needs.
type request struct {
	// Day and Slot name a daily puzzle. Givens and Rules, beside them, are the reader's copy of it.
	Day    string      `json:"day"`
	Slot   string      `json:"slot"`
	Givens string      `json:"givens"`
	Rules  store.Rules `json:"rules"`
	Code   string      `json:"code"`
	// Position is the givens with the reader's entries.
	Position string `json:"position"`
	// Text is what was pasted.
	Text string `json:"text"`

	// days are as its sender may have them.
	days hints.Days
}

var errDown = compute.Refusal(http.StatusServiceUnavailable, "down", "that cannot be done just now: try again shortly")

// computing serves a route in two parts. prepare checks the request and may read the database, so
// that neither a slow sender nor a slow query holds a worker. The job that it returns waits its turn.
func (s *site) computing(lane *compute.Lane, prepare func(request) (compute.Job, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var work compute.Job
		var value any
		body := request{days: s.daysFor(w, r)}
		err := compute.ReadBody(w, r, &body)
		if err == nil {
			work, err = prepare(body)
		}
		if err == nil {
			value, err = lane.Run(r, work)
		}
		s.answer(w, value, err)
	}
}

func (s *site) answer(w http.ResponseWriter, value any, err error) {
	problem, isProblem := errors.AsType[web.Problem](err)
	switch {
	case err == nil:
		web.SendJSON(w, value)
	case problem.Reason != "":
		problem.Send(w)
	case isProblem || errors.Is(err, store.ErrNotFound): // a day that cannot be read, or is not there
		compute.ErrMissing.Send(w)
	default:
		s.logFailure(err)
		errDown.Send(w)
	}
}

// daily finds the puzzle of a day.
func (r request) daily() (public.Puzzle, error) {
	found, err := r.days.Find(r.Day, "")
	puzzle, ok := found.Puzzle(r.Slot)
	switch {
	case err != nil:
	case !ok:
		err = compute.ErrMissing
	case r.Givens != "" && (r.Givens != puzzle.Givens || r.Rules != puzzle.Rules):
		err = compute.ErrCorrected
	}
	return puzzle, err
}

// grid reads cells under the request's rules.
func (r request) grid(cells string) (puzzles.Grid, error) {
	grid, err := puzzles.ParsePuzzle(cells, string(r.Rules))
	if err != nil {
		return grid, compute.Malformed("grid", err)
	}
	return grid, nil
}
