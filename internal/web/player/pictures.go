package player

import (
	"context"
	"net/http"
	"strconv"

	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// pictured serves something that is drawn from one revision of a daily puzzle.
func (s *site) pictured(draw func(*http.Request, store.Puzzle, puzzles.Grid) (web.Document, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var givens puzzles.Grid
		var document web.Document
		puzzle, err := request{Day: r.PathValue("day"), Slot: r.PathValue("slot"), days: s.daysFor(w, r)}.daily()
		if err == nil && strconv.Itoa(puzzle.Revision) != r.PathValue("revision") {
			err = compute.ErrCorrected
		}
		if err == nil {
			givens, err = puzzle.Grid()
		}
		if err == nil {
			document, err = draw(r, puzzle.Puzzle, givens)
		}
		switch {
		case err != nil:
			s.answer(w, nil, err)
		case s.mode == previewed: // which no cache may keep
			document.SendUnkept(w)
		default:
			document.Send(w, r, cache.MaxAge)
		}
	}
}

func boardPicture(_ *http.Request, _ store.Puzzle, givens puzzles.Grid) (web.Document, error) {
	return web.NewJSON(board.NewPicture(givens))
}

// ownPicture draws the reader's copy of a puzzle, for a game whose issue has closed since it was begun.
func ownPicture(r request) (compute.Job, error) {
	givens, err := r.grid(r.Givens)
	return func(context.Context) (any, error) { return board.NewPicture(givens), nil }, err
}
