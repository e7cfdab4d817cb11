// Package hints answers for a series' hints: on the public API, and in an editor's test-solve.
package hints

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/store"
)

// Days is where the puzzles come from. A *cache.Days sees released days only.
type Days interface {
	// Find returns a day whose puzzles have no solution if their answers are withheld.
	Find(name, zone string) (cache.Found, error)
	// Withholds says how near a pasted puzzle is to one on which readers may have no hints.
	Withholds(givens, solution puzzles.Grid) (public.Likeness, error)
}

// Settings are what a series' hints go by.
type Settings struct {
	// Ladder is for puzzles that name none.
	Ladder puzzles.Ladder
	// Catalogues go by tag. Language is the tag for a request that names none of them.
	Catalogues map[string]i18n.Catalogue
	Language   string
}

// NewSettings takes the languages of a series' player.
func NewSettings(ladder puzzles.Ladder, player series.Player) Settings {
	return Settings{Ladder: ladder, Catalogues: player.Catalogues(), Language: player.FirstLanguage()}
}

// Service gives one series' hints. Its errors are a web.Problem, or those of Days.
type Service struct {
	Settings
	Days    Days
	Limiter *compute.Limiter
}

// Request is the body of a request for a hint.
type Request struct {
	// Series and ID name a day's puzzle. Givens and Rules, beside them, are the reader's copy of it.
	Series string      `json:"series"`
	ID     string      `json:"id"`
	Givens string      `json:"givens"`
	Rules  store.Rules `json:"rules"`
	// Code is that of a practice puzzle.
	Code string `json:"code"`
	// Grid is the reader's position.
	Grid string `json:"grid"`
}

// language returns the tag that suits the request, if the series has that language.
func (s Service) language(r *http.Request) string {
	if tag, found := i18n.Match(r.URL.Query().Get("lang"), slices.Collect(maps.Keys(s.Catalogues))); found {
		return tag
	}
	return s.Language
}

// Walkthrough returns the hints in order of a puzzle that has passed the gate.
func (s Service) Walkthrough(w http.ResponseWriter, r *http.Request, p public.Puzzle) (web.Document, error) {
	if !p.HasHints {
		return web.Document{}, compute.ErrWithheld
	}
	tag := s.language(r)
	key := fmt.Sprint("walkthrough ", tag, " ", p.Key())
	document, err := s.Limiter.Document(r, key, func(ctx context.Context) (web.Document, error) {
		walkthrough, err := p.Walkthrough(ctx, s.Catalogues[tag])
		if err != nil {
			return web.Document{}, err
		}
		return web.NewJSON(walkthrough)
	})
	if err == nil {
		w.Header().Set("Content-Language", tag)
	}
	return document, err
}

// Hint returns the steps to a reader's next digit, or else their wrong entries. A full grid has neither.
func (s Service) Hint(r *http.Request, body Request) (any, error) {
	hint, err := s.read(body)
	if err != nil {
		return nil, err
	}
	language := s.Catalogues[s.language(r)]
	return s.Limiter.Reasoning.Run(r, func(ctx context.Context) (any, error) {
		if body.ID == "" {
			solution, err := s.solvePasted(ctx, hint.Givens, body.Code)
			if err != nil {
				return nil, err
			}
			hint.Solution = solution
		}
		steps, err := logic.Hint(ctx, hint)
		answer := wire.NewSteps(hint.Givens, steps, language)
		wrong, isWrong := errors.AsType[*logic.WrongEntriesError](err)
		switch {
		case isWrong:
			answer.Wrong = wire.NewCandidates(hint.Givens.Shape(), wrong.Entries)
		case errors.Is(err, logic.ErrStuck):
			return nil, compute.Impossible("stuck", err.Error())
		case err != nil && !errors.Is(err, logic.ErrFinished):
			return nil, err
		}
		return answer, nil
	})
}

// read checks a request, and may ask the database, so that no slow query holds a worker. Only a day's puzzle comes
// with its solution.
func (s Service) read(body Request) (hint logic.HintRequest, err error) {
	hint = logic.HintRequest{Ladder: s.Ladder, GoFurther: true}
	if recipe, err := puzzles.ParseCode(body.Code); err == nil {
		hint.Ladder = recipe.Ladder
	}
	if body.ID != "" {
		puzzle, err := s.daily(body)
		if err != nil {
			return hint, err
		}
		body.Givens, body.Rules, hint.Ladder = puzzle.Givens, puzzle.Rules, puzzle.Ladder
		hint.Solution, err = puzzles.ParsePuzzle(puzzle.SolutionForHints(), string(puzzle.Rules))
		if err != nil {
			return hint, err
		}
	}
	hint.Givens, err = puzzles.ParsePuzzle(body.Givens, string(body.Rules))
	if err != nil {
		return hint, compute.Malformed("grid", fmt.Errorf("givens and rules: %w", err))
	}
	hint.Position, err = puzzles.ParseGrid(cmp.Or(body.Grid, body.Givens))
	if err != nil {
		return hint, compute.Malformed("grid", fmt.Errorf("grid: %w", err))
	}
	if hint.Position.Shape() != hint.Givens.Shape() {
		return hint, compute.ErrSizes
	}
	return hint, nil
}

func (s Service) daily(body Request) (public.Puzzle, error) {
	day, slot, _ := strings.Cut(body.ID, "-")
	if _, isNumber := cache.ParseNumber(day); !isNumber || slot == "" {
		return public.Puzzle{}, compute.Malformed("request",
			fmt.Errorf("id is %.40q: want one such as 41-hard", body.ID))
	}
	found, err := s.Days.Find(day, "")
	puzzle, has := found.Puzzle(slot)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return puzzle, err
	case !has:
		return puzzle, compute.ErrMissing
	case body.Givens != "" && (body.Givens != puzzle.Givens || body.Rules != puzzle.Rules):
		return puzzle, compute.ErrCorrected
	case !puzzle.HasHints:
		return puzzle, compute.ErrWithheld
	}
	return puzzle, nil
}
