package player

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/gridpress/gridpress/internal/export/print"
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

func (s *site) card(r *http.Request, puzzle store.Puzzle, givens puzzles.Grid) (web.Document, error) {
	card := s.cardOf(puzzle)
	card.Givens = givens
	key := fmt.Sprint("card ", s.Series, " ", puzzle.Day, " ", puzzle.Slot, " ", puzzle.Revision)
	return s.Limiter.Document(r, key, func(context.Context) (web.Document, error) {
		var file bytes.Buffer
		err := card.WritePNG(&file)
		return web.NewDocument("image/png", file.Bytes()), err
	})
}

// cardOf words a puzzle in English, which the card's font can always set.
func (s *site) cardOf(puzzle store.Puzzle) print.Card {
	level := s.frame.english.Text["level."+string(puzzle.Level)]
	if kind := s.frame.english.Text["kind."+string(puzzle.Variant)]; puzzle.Rules != "" && kind != "" {
		level = kind + ", " + level
	} else if puzzle.Shape == puzzles.Shape4 {
		level = "4×4 " + level
	} else if puzzle.Shape != puzzles.Shape9 {
		level = "Mini " + level
	}
	return print.Card{Name: s.frame.shell.Heading(), Number: fmt.Sprint("No. ", puzzle.Day), Level: level}
}

// linkPreview is what a site shows for a shared link.
type linkPreview struct{ Title, Image string }

// previewOf needs a whole address. Without a base URL it goes by the request, and takes a proxy for one with TLS.
func (s *site) previewOf(r *http.Request, puzzle store.Puzzle) *linkPreview {
	base := s.BaseURL
	if base == "" && r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Forwarded-Proto") != "" {
		base = "https://" + r.Host
	} else if base == "" {
		base = "http://" + r.Host
	}
	if s.frame.shell.Top != "" {
		base += "/series/" + s.Series
	}
	image := fmt.Sprintf("%s/player/cards/%d/%s/%d", base, puzzle.Day, url.PathEscape(puzzle.Slot), puzzle.Revision)
	return s.previewWith(image, puzzle)
}

func (s *site) previewWith(image string, puzzle store.Puzzle) *linkPreview {
	card := s.cardOf(puzzle)
	return &linkPreview{Title: card.Name + " " + card.Number + " · " + card.Level, Image: image}
}
