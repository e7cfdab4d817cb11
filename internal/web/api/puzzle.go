package api

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
)

// The width of a picture in pixels: by default, at least and at most.
const (
	defaultWidth = 600
	minWidth     = 100
	maxWidth     = 2000
)

// addPuzzleRoutes adds the routes that give hints and pictures.
func (s *server) addPuzzleRoutes(mux *web.Mux) {
	const puzzle = "/api/v1/series/{series}/days/{day}/{slot}/"
	mux.Handle(puzzle+"walkthrough", gzhttp.GzipHandler(s.ofPuzzle(s.walkthrough)))
	mux.Handle(puzzle+"picture.png", s.ofPuzzle(s.picture("image/png", print.Picture.WritePNG)))
	mux.Handle(puzzle+"picture.svg", s.ofPuzzle(s.picture("image/svg+xml", print.Picture.WriteSVG)))
	mux.Handle("/api/v1/hint", s.handleMethods(methods{http.MethodPost: s.hint}))
}

// puzzleRoute makes a document from a puzzle that has passed the gate.
type puzzleRoute func(source, http.ResponseWriter, *http.Request, public.Puzzle) (web.Document, error)

// ofPuzzle answers with a document that may be held for as long as its day.
func (s *server) ofPuzzle(create puzzleRoute) http.HandlerFunc {
	return s.handle(s.ofSeries(func(from source, w http.ResponseWriter, r *http.Request) error {
		found, err := from.Find(r.PathValue("day"), r.URL.Query().Get("tz"))
		if err != nil {
			return err
		}
		foundAt := time.Now()
		puzzle, has := found.Puzzle(r.PathValue("slot"))
		if !has {
			return web.Problem{Status: http.StatusNotFound, Detail: "the day has no such slot"}
		}
		document, err := create(from, w, r, puzzle)
		if err == nil {
			waited := time.Since(foundAt).Round(time.Second)
			document.Send(w, r, max(0, found.MaxAge-waited))
		}
		return err
	}))
}

func (s *server) hintsOf(from source) hints.Service {
	return hints.Service{Settings: from.Hints, Days: from.View, Limiter: s.Limiter}
}

func (s *server) walkthrough(
	from source, w http.ResponseWriter, r *http.Request, p public.Puzzle,
) (web.Document, error) {
	return s.hintsOf(from).Walkthrough(w, r, p)
}

func (s *server) hint(w http.ResponseWriter, r *http.Request) error {
	var body hints.Request
	if err := compute.ReadBody(w, r, &body); err != nil {
		return err
	}
	r.SetPathValue("series", body.Series)
	from, err := s.source(w, r)
	if err != nil {
		return err
	}
	answer, err := s.hintsOf(from).Hint(r, body)
	if err == nil {
		web.SendJSON(w, answer)
	}
	return err
}

func (s *server) picture(contentType string, write func(print.Picture, io.Writer) error) puzzleRoute {
	return func(_ source, _ http.ResponseWriter, r *http.Request, p public.Puzzle) (web.Document, error) {
		width, err := parseWidth(r.URL.Query())
		if err != nil {
			return web.Document{}, err
		}
		givens, err := p.Grid()
		if err != nil {
			return web.Document{}, err
		}
		picture := print.Picture{Title: fmt.Sprintf("Sudoku No. %d, %s", p.Day, p.Label), Givens: givens, Width: width}
		key := fmt.Sprint(contentType, " ", width, " ", p.Key())
		return s.Limiter.Document(r, key, func(context.Context) (web.Document, error) {
			var file bytes.Buffer
			err := write(picture, &file)
			return web.NewDocument(contentType, file.Bytes()), err
		})
	}
}

func parseWidth(query url.Values) (int, error) {
	if !query.Has("width") {
		return defaultWidth, nil
	}
	width, _ := cache.ParseNumber(query.Get("width"))
	if width < minWidth || width > maxWidth {
		return 0, cache.Mistake("width is %.40q: want %d to %d pixels", query.Get("width"), minWidth, maxWidth)
	}
	return width, nil
}
