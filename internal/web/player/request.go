package player

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

const maxBody = 16 << 10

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
	// Language is the tag of the one to answer in.
	Language string `json:"lang"`
	// Text is what was pasted.
	Text string `json:"text"`
}

// refusal is a problem that the catalogues word for readers, as "error." and its reason.
func refusal(status int, reason, detail string) web.Problem {
	problem := web.Problem{Status: status, Reason: reason, Detail: detail}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		problem.RetryAfter = 1
	}
	return problem
}

var (
	errBusy  = refusal(http.StatusTooManyRequests, "busy", "too many requests are computing: try again shortly")
	errLarge = refusal(http.StatusRequestEntityTooLarge, "large", "the request is over 16 KiB: send one puzzle")
	errSlow  = refusal(http.StatusUnprocessableEntity, "slow", "that takes too long here: "+
		"use the gridpress command")
	errMissing   = refusal(http.StatusNotFound, "missing", "no such puzzle is released")
	errWithheld  = refusal(http.StatusForbidden, "withheld", "this puzzle's hints and its replay are withheld")
	errCorrected = refusal(http.StatusConflict, "corrected", "this puzzle has been corrected: load it again")
	errSizes     = refusal(http.StatusBadRequest, "grid", "the position and the givens differ in size")
	errDown      = refusal(http.StatusServiceUnavailable, "down", "that cannot be done just now: try again shortly")
)

func malformed(reason string, err error) web.Problem {
	return refusal(http.StatusBadRequest, reason, err.Error())
}

func impossible(reason, detail string) web.Problem {
	return refusal(http.StatusUnprocessableEntity, reason, detail)
}

// computing serves a route in two parts. prepare checks the request and may read the database, so
// that neither a slow sender nor a slow query holds a worker. The job that it returns waits its turn.
func (s *site) computing(lane *lane, prepare func(request) (job, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var work job
		var value any
		body, err := readRequest(w, r)
		if err == nil {
			work, err = prepare(body)
		}
		if err == nil {
			value, err = lane.run(r.Context(), web.Client(r, s.Limiter.trusted), work)
		}
		s.answer(w, value, err)
	}
}

func readRequest(w http.ResponseWriter, r *http.Request) (body request, err error) {
	if r.ContentLength > maxBody {
		return body, errLarge
	}
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return body, errLarge
	}
	if err != nil || json.Unmarshal(text, &body) != nil {
		return body, malformed("request", errors.New("want a JSON object of strings"))
	}
	return body, nil
}

func (s *site) answer(w http.ResponseWriter, value any, err error) {
	problem, isProblem := errors.AsType[web.Problem](err)
	switch {
	case err == nil:
		web.SendJSON(w, value)
	case problem.Reason != "":
		problem.Send(w)
	case isProblem || errors.Is(err, store.ErrNotFound): // a day that cannot be read, or is not there
		errMissing.Send(w)
	default:
		s.logFailure(err)
		errDown.Send(w)
	}
}

// daily finds the puzzle of a day.
func (s *site) daily(r request) (public.Puzzle, error) {
	found, err := s.Days.Find(r.Day, "")
	puzzle, ok := found.Puzzle(r.Slot)
	switch {
	case err != nil:
	case !ok:
		err = errMissing
	case r.Givens != "" && (r.Givens != puzzle.Givens || r.Rules != puzzle.Rules):
		err = errCorrected
	}
	return puzzle, err
}

// grid reads cells under the request's rules.
func (r request) grid(cells string) (puzzles.Grid, error) {
	grid, err := puzzles.ParsePuzzle(cells, string(r.Rules))
	if err != nil {
		return grid, malformed("grid", err)
	}
	return grid, nil
}
